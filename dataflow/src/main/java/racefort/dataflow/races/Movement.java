package racefort.dataflow.races;

import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.effects.Access;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Extent;
import racefort.dataflow.symbolic.Step;
import racefort.dataflow.symbolic.Term;
import racefort.ir.Seq;

/** How the part that an access touches changes with the indices of a loop nest. */
final class Movement {
  private Movement() {}

  /** Whether a conflict is one of elements that vary with the iteration, and not of scratch. */
  @SuppressWarnings("ReferenceEquality") // An access is known by identity.
  static boolean varies(
      Access write, Access other, List<Access> related, List<Atom.Index> indices) {
    if (write == other) {
      return related.stream().anyMatch(each -> each.writes() && movesWith(each, indices));
    }
    return dependsOn(write, indices) || dependsOn(other, indices) || movesWith(write, indices);
  }

  static boolean dependsOn(Access access, List<Atom.Index> indices) {
    return access.location().terms(null).stream()
        .anyMatch(term -> term.mentions(indices::contains));
  }

  /** Whether the part moves, and does not merely grow or shrink. */
  private static boolean movesWith(Access access, List<Atom.Index> indices) {
    for (Step step : access.location().steps()) {
      if (step instanceof Step.Section section
          && (anyMoves(section.extents(), indices) || anyMoves(section.reshaped(), indices))) {
        return true;
      }
    }
    return false;
  }

  private static boolean anyMoves(Seq<Extent> extents, List<Atom.Index> indices) {
    return extents.stream()
        .anyMatch(
            extent ->
                extent.kind() != Extent.Kind.FULL
                    && moves(extent.lower(), indices)
                    && (extent.kind() == Extent.Kind.OPEN || moves(extent.upper(), indices)));
  }

  private static boolean moves(@Nullable Term end, List<Atom.Index> indices) {
    return end != null
        && end.mentions(
            atom ->
                indices.contains(atom)
                    || (atom instanceof Atom.Unknown carried
                        && indices.stream().anyMatch(index -> index.loop() == carried.scope())
                        && carried.initial() != null)
                    || (atom instanceof Atom.Index inner
                        && moves(inner.range().first(), indices)
                        && moves(inner.range().last(), indices)));
  }
}
