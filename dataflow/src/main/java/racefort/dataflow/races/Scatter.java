package racefort.dataflow.races;

import java.util.List;
import racefort.dataflow.effects.Access;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Extent;
import racefort.dataflow.symbolic.Term;
import racefort.ir.Type;

/** The accumulations through unknown indices that are all but sure to collide. */
final class Scatter {
  private Scatter() {}

  /** A histogram, or both ends of a bond. */
  static boolean isLikely(Access first, Access second, Shapes shapes, Pairing pairing) {
    if (!second.writes()
        || !shapes.exact()
        || pairing.doubt != null
        || Accumulation.operatorOf(first) == null
        || Accumulation.operatorOf(second) == null) {
      return false;
    }
    boolean likely = false;
    for (Shapes.Axis axis : shapes.axes()) {
      for (Extent extent : List.of(axis.first(), axis.second())) {
        if (extent.terms().stream().anyMatch(term -> term.has(Atom.THREAD))) {
          return false;
        }
      }
      Term one = axis.first().kind() == Extent.Kind.POINT ? axis.first().lower() : null;
      Term other = axis.second().kind() == Extent.Kind.POINT ? axis.second().lower() : null;
      if (one == null || other == null) {
        continue;
      }
      if ((isBinned(one, pairing) && isBinned(other, pairing))
          || (!likely && areTwoEntries(one, other, pairing))) {
        likely = true;
      } else if (!one.equals(other) || one.mentions(pairing.dividing::contains)) {
        // Another subscript may keep the iterations apart.
        return false;
      }
    }
    return likely && !isColoured(pairing);
  }

  private static boolean isBinned(Term subscript, Pairing pairing) {
    return subscript.has(Atom.DATA)
        && subscript.mentions(
            atom ->
                atom instanceof Atom.Load load
                    && pairing.varies(load)
                    && load.location().last().type().is(Type.Category.REAL));
  }

  private static boolean areTwoEntries(Term one, Term other, Pairing pairing) {
    Term distance = one.minus(other);
    int entries = 0;
    for (int at = 0; at < distance.size(); at++) {
      entries +=
          distance.atom(at) instanceof Atom.Load load
                  && load.location().hasSubscripts()
                  && pairing.varies(load)
                  && pairing.isFunction(load)
              ? 1
              : 0;
    }
    return entries == 2;
  }

  /** A loop over one colour of a mesh takes its bounds from a table, by an outer loop's index. */
  private static boolean isColoured(Pairing pairing) {
    for (Atom.Index index : pairing.dividing) {
      if (index
          .range()
          .last()
          .mentions(
              atom ->
                  atom instanceof Atom.Load load
                      && load.operands().stream()
                          .anyMatch(
                              subscript ->
                                  subscript.mentions(
                                      outer ->
                                          outer instanceof Atom.Index
                                              && !pairing.varies(outer))))) {
        return true;
      }
    }
    return false;
  }
}
