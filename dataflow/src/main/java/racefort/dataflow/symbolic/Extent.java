package racefort.dataflow.symbolic;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The indices that an access covers along one dimension.
 *
 * @param lower null where the array's own lower bound is not known
 * @param upper null where the array's own upper bound is not known
 */
public record Extent(Kind kind, @Nullable Term lower, @Nullable Term upper, Term stride) {
  public static final Extent SOMEWHERE = new Extent(Kind.VAGUE, null, null, Term.ONE);

  /** How much is known. */
  public enum Kind {
    /** Just the lower index. */
    POINT,
    /** All from lower to upper. */
    RANGE,
    /** The whole dimension. */
    FULL,
    /** The lower index, and an unknown number of those above. */
    OPEN,
    /** Widened: some of those from lower to upper. */
    VAGUE
  }

  public static Extent point(Term index) {
    return new Extent(Kind.POINT, index, index, Term.ONE);
  }

  public static Extent range(@Nullable Term lower, @Nullable Term upper, Term stride) {
    return new Extent(Kind.RANGE, lower, upper, stride);
  }

  public static Extent full(@Nullable Term lower, @Nullable Term upper) {
    return new Extent(Kind.FULL, lower, upper, Term.ONE);
  }

  public Extent as(Kind otherKind) {
    return new Extent(otherKind, lower, upper, stride);
  }

  public Extent map(UnaryOperator<Term> change) {
    if (kind == Kind.POINT && lower != null) {
      return point(change.apply(lower));
    }
    return new Extent(
        kind,
        lower == null ? null : change.apply(lower),
        upper == null ? null : change.apply(upper),
        change.apply(stride));
  }

  /** The terms that restrict it. */
  public List<Term> terms() {
    List<Term> terms = new ArrayList<>(3);
    addTerms(terms);
    return terms;
  }

  void addTerms(List<Term> terms) {
    if (kind != Kind.FULL) {
      if (lower != null) {
        terms.add(lower);
      }
      if (upper != null && kind != Kind.POINT) {
        terms.add(upper);
      }
      if (!stride.isConstant()) {
        terms.add(stride);
      }
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Extent extent
        && kind == extent.kind
        && Objects.equals(lower, extent.lower)
        && Objects.equals(upper, extent.upper)
        && stride.equals(extent.stride);
  }

  @Override
  public int hashCode() {
    return kind.name().hashCode() + 31 * Objects.hashCode(lower) + 7 * Objects.hashCode(upper);
  }

  @Override
  public String toString() {
    return kind == Kind.POINT ? String.valueOf(lower) : kind + " " + lower + ":" + upper;
  }
}
