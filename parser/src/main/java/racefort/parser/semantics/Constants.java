package racefort.parser.semantics;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.ir.Attribute;
import racefort.ir.Callee;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.Seq;
import racefort.ir.Type;

/** Evaluates integer constant expressions, as far as kinds and storage layout need. */
final class Constants {
  static final long UNKNOWN = Long.MIN_VALUE;

  /** Each real kind with its decimal precision and exponent range. */
  private static final int[][] REAL_KINDS = {
    {4, 6, 37}, {8, 15, 307}, {10, 18, 4931}, {16, 33, 4931}
  };

  /** Each integer kind, as for the real ones. */
  private static final int[][] INTEGER_KINDS = {
    {1, 0, 2}, {2, 0, 4}, {4, 0, 9}, {8, 0, 18}, {16, 0, 38}
  };

  private static final int PRECISION = 1;
  private static final int RANGE = 2;

  private Constants() {}

  static long valueOf(@Nullable Expr expr) {
    if (expr instanceof Expr.Int literal) {
      return literal.value();
    } else if (expr instanceof Expr.Ref ref) {
      // A constant's value is folded where it is declared.
      boolean constant = ref.base().has(Attribute.PARAMETER) && ref.parts().isEmpty();
      return constant && ref.base().initializer() instanceof Expr.Int value
          ? value.value()
          : UNKNOWN;
    } else if (expr instanceof Expr.Operation operation) {
      return chain(operation);
    } else if (expr instanceof Expr.Call call && call.callee() instanceof Callee.Intrinsic name) {
      return call(name.name(), call.arguments());
    }
    return UNKNOWN;
  }

  static long difference(long left, long right) {
    return left == UNKNOWN || right == UNKNOWN ? UNKNOWN : left - right;
  }

  /** Walks down the first operands in a loop, since a sum may have thousands of terms. */
  private static long chain(Expr.Operation last) {
    Deque<Expr.Operation> operations = new ArrayDeque<>(4);
    Expr first = last;
    while (first instanceof Expr.Operation operation) {
      operations.push(operation);
      first = operation.operands().get(0);
    }
    long value = valueOf(first);
    while (!operations.isEmpty()) {
      value = operate(operations.pop(), value);
    }
    return value;
  }

  private static long operate(Expr.Operation operation, long left) {
    List<Expr> operands = operation.operands();

    long right = operands.size() > 1 && left != UNKNOWN ? valueOf(operands.get(1)) : 0;
    if (left == UNKNOWN || right == UNKNOWN) {
      return UNKNOWN;
    }
    try {
      return switch (operation.operator()) {
        case PARENTHESES -> left;
        case NEGATE -> -left;
        case ADD -> Math.addExact(left, right);
        case SUBTRACT -> Math.subtractExact(left, right);
        case MULTIPLY -> Math.multiplyExact(left, right);
        case DIVIDE -> left / right;
        case POWER -> power(left, right);
        default -> UNKNOWN;
      };
    } catch (ArithmeticException overflowOrZeroDivisor) {
      return UNKNOWN;
    }
  }

  private static long power(long base, long exponent) {
    if (exponent < 0 || exponent > Long.SIZE) {
      return UNKNOWN;
    }
    long result = 1;
    for (int count = 0; count < exponent; count++) {
      result = Math.multiplyExact(result, base);
    }
    return result;
  }

  private static long call(String name, Seq<Expr.Argument> arguments) {
    if (arguments.isEmpty()) {
      return UNKNOWN;
    }
    Type type = arguments.get(0).value().type();
    return switch (name) {
      case "kind" -> Types.kindOf(type) == 0 ? UNKNOWN : Types.kindOf(type);
      case "precision" -> property(type, PRECISION);
      case "range" -> property(type, RANGE);
      case "selected_real_kind", "ieee_selected_real_kind" ->
          select(REAL_KINDS, valueOr0(arguments, 0, "p"), valueOr0(arguments, 1, "r"));
      case "selected_int_kind" -> select(INTEGER_KINDS, 0, valueOr0(arguments, 0, "r"));
      case "int" -> valueOf(arguments.get(0).value());
      case "max", "min" -> extreme(arguments, name.equals("max"));
      default -> UNKNOWN;
    };
  }

  private static long valueOr0(Seq<Expr.Argument> arguments, int position, String keyword) {
    Expr argument = Intrinsics.argument(arguments, position, keyword);
    return argument == null ? 0 : valueOf(argument);
  }

  private static long property(Type type, int column) {
    for (int[] row : type.is(Type.Category.INTEGER) ? INTEGER_KINDS : REAL_KINDS) {
      if (row[0] == Types.kindOf(type)) {
        return row[column];
      }
    }
    return UNKNOWN;
  }

  private static long select(int[][] kinds, long precision, long range) {
    for (int[] row : kinds) {
      if (precision <= row[PRECISION] && range <= row[RANGE]) {
        return precision == UNKNOWN || range == UNKNOWN ? UNKNOWN : row[0];
      }
    }
    return UNKNOWN;
  }

  private static long extreme(Seq<Expr.Argument> arguments, boolean greatest) {
    long result = greatest ? -Long.MAX_VALUE : Long.MAX_VALUE;
    for (Expr.Argument argument : arguments) {
      long value = valueOf(argument.value());
      if (value == UNKNOWN) {
        return UNKNOWN;
      }
      result = greatest ? Math.max(result, value) : Math.min(result, value);
    }
    return result;
  }

  /** Whether a bound or length is seen to depend on a variable. */
  static boolean varies(@Nullable Expr bound) {
    Expr expr = bound;
    while (expr instanceof Expr.Operation operation) {
      for (Expr operand : operation.operands().subList(1, operation.operands().size())) {
        if (varies(operand)) {
          return true;
        }
      }
      expr = operation.operands().get(0);
    }
    if (expr instanceof Expr.Ref ref) {
      return !ref.base().has(Attribute.PARAMETER)
          && !(ref.base().home() instanceof Home.Unresolved);

    } else if (expr instanceof Expr.Call call) {
      for (Expr.Argument argument : call.arguments()) {
        if (varies(argument.value())) {
          return true;
        }
      }
    }
    return false;
  }
}
