package racefort.dataflow.races;

import racefort.dataflow.integers.Linear;
import racefort.ir.Seq;

/** Linear constraints joined by "and" and "or". */
sealed interface Formula {
  /** {@code form = 0}, or {@code form >= 0}. */
  record Constraint(Linear form, boolean equality) implements Formula {}

  /** True when it has no parts. */
  record All(Seq<Formula> parts) implements Formula {}

  /** False when it has no parts. */
  record Any(Seq<Formula> parts) implements Formula {}

  static Formula all(Formula... parts) {
    return new All(Seq.of(parts));
  }

  static Formula any(Formula... parts) {
    return new Any(Seq.of(parts));
  }
}
