package racefort.ir;

import org.jspecify.annotations.Nullable;

/** What selects along one dimension. */
public sealed interface Subscript {
  /** One index, or a vector of them when the expression has rank 1. */
  record Index(Expr value) implements Subscript {}

  /** {@code lower:upper:stride}, each optional. */
  record Triplet(@Nullable Expr lower, @Nullable Expr upper, @Nullable Expr stride)
      implements Subscript {}
}
