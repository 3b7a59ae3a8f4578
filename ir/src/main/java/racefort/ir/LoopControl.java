package racefort.ir;

import org.jspecify.annotations.Nullable;

/** {@code index = first, last, step}. */
public record LoopControl(Expr.Ref index, Expr first, Expr last, @Nullable Expr step) {}
