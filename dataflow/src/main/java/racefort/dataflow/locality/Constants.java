package racefort.dataflow.locality;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import racefort.ir.Expr;
import racefort.ir.Type;

/** The values of numeric constants, which their kinds round. */
final class Constants {
  private Constants() {}

  /** Null unless it is a real whose value, in its own kind, is known. */
  static @Nullable Double valueOf(Expr.Literal literal) {
    if (!(literal.type() instanceof Type.Intrinsic type)) {
      return null;
    }
    String text = literal.text().toLowerCase(Locale.ROOT).replace('d', 'e');

    try {
      double value = Double.parseDouble(text);
      if (type.kind() == Float.BYTES) {
        return (double) (float) value;
      }
      return type.kind() == Double.BYTES || isSingle(value) ? value : null;
    } catch (NumberFormatException notANumber) {
      return null;
    }
  }

  /** Whether a variable of a type holds a value unchanged. */
  static boolean fits(double value, Type type) {
    if (type instanceof Type.Intrinsic real && real.is(Type.Category.REAL)) {
      return real.kind() >= Double.BYTES || isSingle(value);
    }
    return value == Math.rint(value);
  }

  private static boolean isSingle(double value) {
    return (double) (float) value == value;
  }
}
