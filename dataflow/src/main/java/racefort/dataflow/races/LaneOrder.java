package racefort.dataflow.races;

import java.util.ArrayList;
import java.util.List;
import racefort.dataflow.effects.Access;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Term;
import racefort.ir.Clause;
import racefort.ir.Seq;

/** SIMD keeps the dependences that run forward through the text, and those past its safe length. */
final class LaneOrder {
  private LaneOrder() {}

  static Pairing restrict(Pairing pairing, Access first, Access second) {
    if (pairing.dividing.size() != 1 || !pairing.dividing.get(0).range().step().isConstant()) {
      return pairing;
    }
    Atom.Index index = pairing.dividing.get(0);
    long step = index.range().step().constant();
    Term progress = index.term().times(Long.signum(step));
    Scope simd = pairing.region.scope();
    Term safeLength = simd.details().parameter();
    // In an inner loop each access also comes before the other.
    boolean ordered =
        first.order() != second.order()
            && Worksharing.common(first.scope(), second.scope()) == index.loop()
            && !simd.has(Clause.Kind.ORDER);
    pairing.conditions.add(
        encoding -> {
          Sum one = encoding.sum(progress, 1);
          Sum other = encoding.sum(progress, 2);
          List<Formula> all = new ArrayList<>();
          if (ordered) {
            all.add(first.order() < second.order() ? other.below(one) : one.below(other));
          }
          if (safeLength != null) {
            Sum reach = encoding.sum(safeLength.times(Math.abs(step)), 1);
            all.add(one.minus(other).below(reach));
            all.add(other.minus(one).below(reach));
          }
          return new Formula.All(Seq.copyOf(all));
        });
    return pairing;
  }
}
