package racefort.dataflow.symbolic;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import racefort.ir.Overlay;
import racefort.ir.Seq;
import racefort.ir.Variable;

/** One step from a piece of storage to a part of it, or to what it points at. */
public sealed interface Step {
  /** A component, or a member of a COMMON block or equivalence set. */
  record Field(Variable variable) implements Step {
    /** Whether two fields of one object share any storage. */
    public boolean overlaps(Field other) {
      Overlay mine = variable.overlay();
      Overlay theirs = other.variable.overlay();
      if (equals(other) || mine == null || theirs == null) {
        return equals(other);
      } else if (mine.offset() < 0 || theirs.offset() < 0 || mine.size() < 0 || theirs.size() < 0) {
        return !mine.isCommon() || mine.position() == theirs.position();
      }
      return mine.offset() < theirs.offset() + theirs.size()
          && theirs.offset() < mine.offset() + mine.size();
    }

    /** Equal fields lie at the same place and are subscripted alike. */
    @Override
    public boolean equals(@Nullable Object other) {
      if (!(other instanceof Field field)) {
        return false;
      } else if (variable.equals(field.variable)) {
        return true;
      }
      Overlay mine = variable.overlay();
      Overlay theirs = field.variable.overlay();
      if (mine == null || theirs == null) {
        return variable.name().equals(field.variable.name());
      }
      return mine.offset() == theirs.offset()
          && mine.size() == theirs.size()
          && variable.rank() == field.variable.rank()
          && (mine.offset() >= 0 || (mine.isCommon() && mine.position() == theirs.position()));
    }

    @Override
    public int hashCode() {
      Overlay overlay = variable.overlay();
      return overlay == null ? variable.name().hashCode() : (int) overlay.offset();
    }
  }

  /** From a pointer to its target. */
  enum Deref implements Step {
    TARGET
  }

  /**
   * Subscripts, or a substring.
   *
   * @param reshaped subscripts into the selected elements, as a dummy of another shape sees them
   */
  record Section(Seq<Extent> extents, Seq<Extent> reshaped) implements Step {
    public Section(Seq<Extent> extents) {
      this(extents, Seq.of());
    }

    public Section map(UnaryOperator<Extent> change) {
      return new Section(Seq.map(extents, change), Seq.map(reshaped, change));
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Section section
          && extents.equals(section.extents)
          && reshaped.equals(section.reshaped);
    }

    @Override
    public int hashCode() {
      return extents.hashCode() + reshaped.hashCode();
    }
  }
}
