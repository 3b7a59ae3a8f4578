package racefort.dataflow.races;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.effects.Access;
import racefort.dataflow.symbolic.Extent;
import racefort.dataflow.symbolic.Step;
import racefort.dataflow.symbolic.Term;
import racefort.ir.Overlay;
import racefort.ir.Seq;
import racefort.ir.Type;
import racefort.ir.Variable;

/**
 * The paths of two accesses to one root, laid side by side.
 *
 * @param axes the dimensions that both subscript
 * @param exact false if they may miss each other in a way that the axes do not show
 */
record Shapes(List<Axis> axes, boolean exact) {
  /** One dimension; unless {@code binding}, a difference in it does not keep the two apart. */
  record Axis(Extent first, Extent second, boolean binding) {}

  /** Null if the two cannot touch the same storage, whatever their subscripts. */
  static @Nullable Shapes of(Access first, Access second) {
    Seq<Step> one = first.location().steps();
    Seq<Step> other = second.location().steps();
    List<Axis> axes = new ArrayList<>();
    boolean exact = first.exact() && second.exact();
    int left = 0;
    int right = 0;
    while (left < one.size() && right < other.size()) {
      Step mine = one.get(left);
      Step theirs = other.get(right);
      if (mine instanceof Step.Section section && theirs instanceof Step.Section otherSection) {
        exact &= pair(section, otherSection, axes);
      } else if (mine instanceof Step.Section || theirs instanceof Step.Section) {
        left += mine instanceof Step.Section ? 1 : 0;
        right += theirs instanceof Step.Section ? 1 : 0;
        continue;
      } else if (!mine.equals(theirs)) {
        if (!(mine instanceof Step.Field field
            && theirs instanceof Step.Field otherField
            && field.overlaps(otherField))) {
          return null;
        }
        return overlaid(
            field.variable(),
            one.subList(left + 1, one.size()),
            otherField.variable(),
            other.subList(right + 1, other.size()),
            exact);
      }
      left++;
      right++;
    }
    return reaches(first, second, other.subList(right, other.size()))
            && reaches(second, first, one.subList(left, one.size()))
        ? new Shapes(axes, exact)
        : null;
  }

  /** Whether an access can matter to another, of whose path {@code beyond} goes past its own. */
  private static boolean reaches(Access access, Access other, Seq<Step> beyond) {
    if (access.mode() == Access.Mode.INQUIRE) {
      int depth = access.location().slot().size();
      int otherDepth = other.location().slot().size();
      return otherDepth < depth || (otherDepth == depth && other.mode().rebinds());
    }
    // Whoever goes through a pointer variable inquires of it; its old target is left as it was.
    boolean onlyMoves = access.movesPointer() && access.location().steps().isEmpty();
    return (access.writes() && !onlyMoves)
        || access.is(Access.Manner.MERGED)
        || !beyond.contains(Step.Deref.TARGET);
  }

  private static boolean pair(Step.Section first, Step.Section second, List<Axis> axes) {
    boolean sameOrigin = true;
    for (int at = 0; at < Math.min(first.extents().size(), second.extents().size()); at++) {
      Extent one = first.extents().get(at);
      Extent other = second.extents().get(at);
      axes.add(new Axis(one, other, true));
      sameOrigin &=
          one.kind() == other.kind()
              && (one.kind() == Extent.Kind.POINT || one.kind() == Extent.Kind.FULL);
    }
    if (first.reshaped().size() == second.reshaped().size()) {
      for (int at = 0; at < first.reshaped().size(); at++) {
        axes.add(new Axis(first.reshaped().get(at), second.reshaped().get(at), sameOrigin));
      }
      return true;
    }
    return coversAll(first) || coversAll(second);
  }

  private static boolean coversAll(Step.Section section) {
    for (Extent extent : section.reshaped().isEmpty() ? section.extents() : section.reshaped()) {
      if (extent.kind() != Extent.Kind.FULL) {
        return false;
      }
    }
    return true;
  }

  /** Two names for overlapping storage: scalars and vectors are compared byte by byte. */
  private static Shapes overlaid(
      Variable first, Seq<Step> firstRest, Variable second, Seq<Step> secondRest, boolean exact) {
    Extent one = bytes(first, firstRest);
    Extent other = bytes(second, secondRest);
    if (one == null || other == null) {
      return new Shapes(Seq.of(), exact && firstRest.isEmpty() && secondRest.isEmpty());
    }
    return new Shapes(Seq.of(new Axis(one, other, true)), exact);
  }

  private static @Nullable Extent bytes(Variable member, Seq<Step> rest) {
    Overlay overlay = member.overlay();
    if (overlay == null || overlay.offset() < 0 || overlay.size() < 0) {
      return null;
    }
    Term start = Term.of(overlay.offset());
    if (rest.isEmpty() || (rest.get(0) instanceof Step.Section whole && coversAll(whole))) {
      return Extent.range(start, start.plus(overlay.size() - 1), Term.ONE);
    }
    if (member.rank() != 1
        || member.shape().get(0).lower() != null
        || !(member.type() instanceof Type.Intrinsic type)
        || type.kind() == 0
        || !(rest.get(0) instanceof Step.Section section)) {
      return null;
    }
    Extent extent = section.extents().get(0);
    long size = type.is(Type.Category.COMPLEX) ? 2L * type.kind() : type.kind();
    boolean solid =
        extent.kind() == Extent.Kind.POINT
            || (extent.kind() == Extent.Kind.RANGE && extent.stride().is(1));
    if (!solid || extent.lower() == null || extent.upper() == null) {
      return null;
    }
    return Extent.range(
        start.plus(extent.lower().plus(-1), size),
        start.plus(extent.upper(), size).plus(-1),
        Term.ONE);
  }
}
