package racefort.dataflow.races;

import java.util.List;
import java.util.function.Predicate;
import racefort.dataflow.effects.Access;
import racefort.dataflow.locality.Locality;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Extent;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Step;
import racefort.dataflow.symbolic.Term;
import racefort.dataflow.symbolic.Terms;
import racefort.ir.Home;
import racefort.ir.Seq;
import racefort.ir.Type;
import racefort.ir.Variable;

/** The writes at unknown indices that are all but sure to collide. */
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
      for (Extent extent : Seq.of(axis.first(), axis.second())) {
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
          || (one.equals(other) && isListed(one, pairing))
          || (!likely && areTwoEntries(one, other, pairing))) {
        likely = true;
      } else if (!one.equals(other) || one.mentions(pairing.dividing::contains)) {
        // Another subscript may keep the iterations apart.
        return false;
      }
    }
    return likely && !isColoured(pairing);
  }

  /** An entry of a list that an inner loop walks, such as the column of a sparse row. */
  private static boolean isListed(Term subscript, Pairing pairing) {
    return subscript.size() == 1
        && subscript.atom(0) instanceof Atom.Load entry
        && pairing.isFunction(entry)
        && entry.operands().size() == 1
        && entry.operands().get(0).soleAtom() instanceof Atom.Index inner
        && pairing.varies(inner)
        && !pairing.dividing.isEmpty()
        && !pairing.dividing.contains(inner)
        && pairing.varies(inner.range().first());
  }

  /**
   * An atomic write says that threads meet on those elements, so a plain access to them is a slip.
   */
  static boolean isHalfAtomic(Access write, Access other, Shapes shapes, Pairing pairing) {
    Access atomic = write.is(Access.Manner.ATOMIC) ? write : other;
    Access plain = write.is(Access.Manner.ATOMIC) ? other : write;
    // Code that tells its own elements from shared ones does so on purpose.
    boolean alternatives =
        atomic.guard().conditions().stream()
            .anyMatch(
                condition ->
                    plain.guard().conditions().contains(Terms.not(condition))
                        && condition.mentions(
                            atom ->
                                atomic.location().terms(null).stream()
                                    .anyMatch(term -> term.mentions(atom::equals))));
    return atomic.is(Access.Manner.ATOMIC)
        && atomic.writes()
        && !Protection.isProtected(plain, pairing.region)
        && shapes.exact()
        && !alternatives
        && pairing.relation != Conflict.Relation.PHASES
        && write.location().slot().equals(other.location().slot())
        && shapes.axes().stream()
            .allMatch(
                axis ->
                    axis.first().equals(axis.second())
                        || (isUnknown(axis.first(), pairing) && isUnknown(axis.second(), pairing)));
  }

  private static boolean isUnknown(Extent extent, Pairing pairing) {
    return extent.terms().stream().anyMatch(term -> !new Certainty(pairing).isFollowed(term));
  }

  /** An array that is set and used inside one iteration, and never looked at afterwards. */
  static boolean isScratch(Access write, List<Access> related, Pairing pairing, Locality locality) {
    Variable variable = write.location().variable();
    if (pairing.dividing.isEmpty()
        || pairing.relation != Conflict.Relation.ITERATIONS
        || !write.exact()
        || !write.location().slot().isEmpty()
        || !(variable.home() instanceof Home.Local local)
        || local.owner() != pairing.region.scope().procedure()
        || variable.isStatic()) {
      return false;
    }
    Scope loop = pairing.dividing.get(0).loop();
    Predicate<Atom> partitions =
        atom -> pairing.dividing.contains(atom) || atom.term().has(Atom.THREAD);
    List<Access> used =
        related.stream().filter(access -> access.mode() != Access.Mode.INQUIRE).toList();
    boolean sliced =
        write.location().steps().stream()
            .anyMatch(
                step ->
                    step instanceof Step.Section section
                        && section.extents().stream()
                            .anyMatch(
                                extent ->
                                    extent.kind() == Extent.Kind.POINT
                                        && extent.terms().get(0).mentions(partitions)));
    return !sliced
        && loop.procedure() == local.owner()
        && used.get(0).writes()
        && Accumulation.operatorOf(used.get(0)) == null
        && used.stream().anyMatch(access -> !access.writes())
        && used.stream().allMatch(access -> access.scope().isIn(loop))
        && !locality.mayBeReadAfter(local.owner(), loop.stmt(), variable);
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
