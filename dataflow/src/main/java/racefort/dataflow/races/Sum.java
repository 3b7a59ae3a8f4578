package racefort.dataflow.races;

import java.util.Arrays;
import racefort.dataflow.integers.Linear;

/** A linear form over the variables of an {@link IntegerSystem}. */
final class Sum {
  private final long constant;
  private final int[] variables;
  private final long[] coefficients;

  private Sum(long constant, int[] variables, long[] coefficients) {
    this.constant = constant;
    this.variables = variables;
    this.coefficients = coefficients;
  }

  static Sum of(long constant) {
    return new Sum(constant, new int[0], new long[0]);
  }

  static Sum variable(int variable) {
    return new Sum(0, new int[] {variable}, new long[] {1});
  }

  Sum plus(long amount) {
    return new Sum(constant + amount, variables, coefficients);
  }

  Sum plus(Sum other, long factor) {
    int[] allVariables = Arrays.copyOf(variables, variables.length + other.variables.length);
    long[] allCoefficients = Arrays.copyOf(coefficients, allVariables.length);
    for (int at = 0; at < other.variables.length; at++) {
      allVariables[variables.length + at] = other.variables[at];
      allCoefficients[variables.length + at] = factor * other.coefficients[at];
    }
    return new Sum(constant + factor * other.constant, allVariables, allCoefficients);
  }

  Sum minus(Sum other) {
    return plus(other, -1);
  }

  Formula atMost(Sum other) {
    return new Formula.Constraint(other.minus(this).linear(), false);
  }

  Formula below(Sum other) {
    return plus(1).atMost(other);
  }

  Formula equalTo(Sum other) {
    return new Formula.Constraint(minus(other).linear(), true);
  }

  Formula differentFrom(Sum other) {
    return Formula.any(below(other), other.below(this));
  }

  long valueIn(long[] solution) {
    long value = constant;
    for (int at = 0; at < variables.length; at++) {
      value += coefficients[at] * solution[variables[at]];
    }
    return value;
  }

  private Linear linear() {
    return new Linear(constant, variables, coefficients);
  }
}
