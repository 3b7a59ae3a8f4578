package racefort.ir;

/** The intrinsic operators. Unary plus is dropped. */
public enum Operator {
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  POWER,
  NEGATE,
  CONCATENATE,
  EQUAL,
  NOT_EQUAL,
  LESS,
  LESS_EQUAL,
  GREATER,
  GREATER_EQUAL,
  NOT,
  AND,
  OR,
  EQUIVALENT,
  NOT_EQUIVALENT,
  /** Kept only around a variable, which it turns into a value. */
  PARENTHESES,
  /** {@code (condition ? first : second)}. */
  CONDITIONAL
}
