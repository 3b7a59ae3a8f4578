package racefort.ir;

import org.jspecify.annotations.Nullable;

/** One step of a designator after its base name. */
public sealed interface Part {
  /** {@code %name}. A parent component is no step: {@code x%parent%c} is {@code x%c}. */
  record Component(Variable variable) implements Part {}

  /** {@code (i, 1:n)}. */
  record Subscripts(Seq<Subscript> subscripts) implements Part {}

  /** {@code (first:last)} of a string. */
  record Substring(@Nullable Expr first, @Nullable Expr last) implements Part {}

  /** {@code [image]}: another image's copy. */
  record Coindex(Seq<Expr> cosubscripts) implements Part {}
}
