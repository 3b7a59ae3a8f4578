package racefort.cli.fix;

import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.ir.Attribute;
import racefort.ir.Dimension;
import racefort.ir.Expr;
import racefort.ir.Type;
import racefort.ir.Variable;

/** Whether each thread can afford a copy of a variable. Sizes are NaN where they are not known. */
final class StackUse {
  /** Small against the few megabytes that OpenMP runtimes give a thread's stack by default. */
  private static final int MOST_BYTES = 32 * 1024;

  private static final int DESCRIPTOR_BYTES = 64;
  private static final int WIDEST_KIND = 16;

  private StackUse() {}

  /** Empty if there is none. */
  static String risk(Variable variable) {
    double bytes = bytes(variable);
    if (Double.isNaN(bytes)) {
      return "its size is not known, so a copy for each thread may overflow the stack";
    }
    return bytes > MOST_BYTES
        ? "it is large, so a copy for each thread may overflow the stack"
        : "";
  }

  private static double bytes(Variable variable) {
    if (variable.has(Attribute.POINTER)) {
      return DESCRIPTOR_BYTES;
    }
    // A type can hold itself only through such a component, so this also ends the recursion.
    if (variable.has(Attribute.ALLOCATABLE)) {
      return Double.NaN;
    }
    double bytes = bytes(variable.type());
    for (Dimension dimension : variable.shape()) {
      bytes *=
          value(dimension.upper()) - (dimension.lower() == null ? 1 : value(dimension.lower())) + 1;
    }
    return bytes;
  }

  private static double bytes(Type type) {
    if (type instanceof Type.Intrinsic intrinsic) {
      int parts = intrinsic.category() == Type.Category.COMPLEX ? 2 : 1;
      return parts * (intrinsic.kind() > 0 ? intrinsic.kind() : WIDEST_KIND);
    } else if (type instanceof Type.Text text) {
      return value(text.length());
    } else if (type instanceof Type.Derived derived && !derived.polymorphic()) {
      return derived.definition().components().stream().mapToDouble(StackUse::bytes).sum();
    }
    return Double.NaN;
  }

  /** The value of a constant expression. */
  static double value(@Nullable Expr expr) {
    if (expr instanceof Expr.Int literal) {
      return (double) literal.value();
    } else if (expr instanceof Expr.Ref ref && ref.base().has(Attribute.PARAMETER)) {
      return ref.parts().isEmpty() ? value(ref.base().initializer()) : Double.NaN;
    } else if (expr instanceof Expr.Operation operation) {
      List<Expr> operands = operation.operands();
      double first = value(operands.get(0));
      double last = value(operands.get(operands.size() - 1));
      return switch (operation.operator()) {
        case ADD -> first + last;
        case SUBTRACT -> first - last;
        case MULTIPLY -> first * last;
        case DIVIDE -> first / last < 0 ? Math.ceil(first / last) : Math.floor(first / last);
        case POWER -> Math.pow(first, last);
        case NEGATE -> -first;
        default -> Double.NaN;
      };
    }
    return Double.NaN;
  }
}
