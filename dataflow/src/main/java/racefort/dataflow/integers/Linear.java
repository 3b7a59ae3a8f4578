package racefort.dataflow.integers;

/**
 * {@code constant + coefficients[0] * variables[0] + ...}. A variable may appear more than once. It
 * takes over the arrays, which nobody may change afterwards.
 */
@SuppressWarnings("ArrayRecordComponent") // Tens of thousands are made in a run: no boxing.
public record Linear(long constant, int[] variables, long[] coefficients) {
  /** {@code constant + coefficient * variable}. */
  public static Linear of(long constant, long coefficient, int variable) {
    return new Linear(constant, new int[] {variable}, new long[] {coefficient});
  }
}
