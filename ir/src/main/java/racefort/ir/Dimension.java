package racefort.ir;

import org.jspecify.annotations.Nullable;

/**
 * One dimension of a declared shape.
 *
 * @param lower null when left out: 1, or whatever an allocatable or pointer is given
 * @param upper null when assumed or deferred
 */
public record Dimension(@Nullable Expr lower, @Nullable Expr upper) {}
