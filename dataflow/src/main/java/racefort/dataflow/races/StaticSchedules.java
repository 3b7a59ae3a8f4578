package racefort.dataflow.races;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import racefort.dataflow.effects.Access;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Term;
import racefort.ir.Clause;
import racefort.ir.Leaf;
import racefort.ir.Stmt;

/** Two static loops with equal trip counts give each logical iteration to the same thread. */
final class StaticSchedules {
  private StaticSchedules() {}

  /** Adds that the two accesses are in different logical iterations, where that is promised. */
  static void relate(
      Pairing pairing, Scope firstLoop, Access first, Scope secondLoop, Access second) {
    Clause.Kind kind =
        firstLoop.is(Leaf.DISTRIBUTE) ? Clause.Kind.DIST_SCHEDULE : Clause.Kind.SCHEDULE;
    if (!mayBeStatic(firstLoop, kind)
        || !mayBeStatic(secondLoop, kind)
        || !Objects.equals(firstLoop.details().parameter(), secondLoop.details().parameter())) {
      return;
    }
    List<Atom.Index> one = Worksharing.indices(firstLoop, first.scope());
    List<Atom.Index> other = Worksharing.indices(secondLoop, second.scope());
    if (one.isEmpty() || one.size() != other.size()) {
      return;
    }
    List<Term> firstOffsets = new ArrayList<>();
    List<Term> secondOffsets = new ArrayList<>();
    for (int at = 0; at < one.size(); at++) {
      Atom.Range mine = one.get(at).range();
      Atom.Range theirs = other.get(at).range();
      Term length = mine.last().minus(mine.first());
      if (!length.equals(theirs.last().minus(theirs.first()))
          || !mine.step().equals(theirs.step())
          || length.mentions(atom -> atom instanceof Atom.Index && pairing.varies(atom))) {
        return;
      }
      firstOffsets.add(one.get(at).term().minus(mine.first()));
      secondOffsets.add(other.get(at).term().minus(theirs.first()));
    }
    Pairing.Condition differ = Pairing.differ(firstOffsets, secondOffsets);
    if (firstLoop.has(kind) && secondLoop.has(kind)) {
      pairing.conditions.add(differ);
    } else {
      pairing.ifStatic = differ;
    }
  }

  private static boolean mayBeStatic(Scope loop, Clause.Kind kind) {
    Stmt.Omp omp = loop.omp();
    if (omp == null || !omp.leaf().isLoopAssociated()) {
      return false;
    }
    Clause schedule = omp.directive().clause(kind);
    return schedule == null || schedule.words().contains("static");
  }
}
