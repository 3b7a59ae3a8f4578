package racefort.dataflow.locality;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.library.Model;
import racefort.ir.Attribute;
import racefort.ir.Callee;
import racefort.ir.Expr;
import racefort.ir.Operator;
import racefort.ir.Part;
import racefort.ir.Stmt;
import racefort.ir.Type;
import racefort.ir.Variable;

/** Looks at the expressions that decide whether a statement runs. */
final class Conditions {
  private Conditions() {}

  /** What the head of a branch or loop tests. */
  static List<Expr> of(Stmt stmt) {
    if (stmt instanceof Stmt.If branch) {
      return List.of(branch.condition());
    } else if (stmt instanceof Stmt.Select select) {
      return List.of(select.selector());
    } else if (stmt instanceof Stmt.Do loop) {
      return List.of(loop.control().first(), loop.control().last());
    } else if (stmt instanceof Stmt.While loop && loop.condition() != null) {
      return List.of(loop.condition());
    }
    return stmt instanceof Stmt.Where where && where.mask() != null
        ? List.of(where.mask())
        : List.of();
  }

  static boolean isBranch(Stmt stmt) {
    return stmt instanceof Stmt.If || stmt instanceof Stmt.Select;
  }

  /** Whether the head, or any operand or argument in it, passes a test. Subscripts are left out. */
  static boolean any(Stmt stmt, Predicate<Expr> test) {
    for (Expr expr : of(stmt)) {
      if (any(expr, test)) {
        return true;
      }
    }
    return false;
  }

  static boolean any(Expr expr, Predicate<Expr> test) {
    if (test.test(expr)) {
      return true;
    }
    if (expr instanceof Expr.Operation operation) {
      for (Expr operand : operation.operands()) {
        if (any(operand, test)) {
          return true;
        }
      }
    } else if (expr instanceof Expr.Call call) {
      for (Expr.Argument argument : call.arguments()) {
        if (any(argument.value(), test)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether two heads test some of the same data, so that one may imply something of the other. */
  static boolean related(Stmt first, Stmt second) {
    return any(
        first,
        one ->
            one instanceof Expr.Ref ref
                && !ref.base().has(Attribute.PARAMETER)
                && any(
                    second,
                    other -> other instanceof Expr.Ref same && same.last().equals(ref.last())));
  }

  /** The value of a logical constant. */
  static @Nullable Boolean constant(@Nullable Expr expr) {
    return constant(expr, new HashMap<>());
  }

  /** Each named constant may use the one before twice, so {@code named} keeps their values. */
  private static @Nullable Boolean constant(
      @Nullable Expr expr, Map<Variable, @Nullable Boolean> named) {
    if (expr instanceof Expr.Literal literal && literal.type().is(Type.Category.LOGICAL)) {
      return literal.text().equals(".true.");
    } else if (expr instanceof Expr.Ref ref
        && ref.base().has(Attribute.PARAMETER)
        && ref.parts().isEmpty()) {
      if (!named.containsKey(ref.base())) {
        named.put(ref.base(), constant(ref.base().initializer(), named));
      }
      return named.get(ref.base());
    } else if (expr instanceof Expr.Operation operation) {
      Boolean first = constant(operation.operands().get(0), named);
      Boolean last =
          operation.operands().size() == 1
              ? first
              : constant(operation.operands().get(operation.operands().size() - 1), named);
      return switch (operation.operator()) {
        case PARENTHESES -> first;
        case NOT -> first == null ? null : !first;
        case AND, OR -> {
          Boolean decisive = operation.operator() == Operator.OR;
          if (decisive.equals(first) || decisive.equals(last)) {
            yield decisive;
          }
          yield first == null ? null : last;
        }
        default -> null;
      };
    }
    return null;
  }

  static boolean isConstant(Expr expr) {
    return !any(
        expr,
        part ->
            part instanceof Expr.Ref ref
                ? !ref.base().has(Attribute.PARAMETER)
                : part instanceof Expr.Call call && !(call.callee() instanceof Callee.Intrinsic));
  }

  /** Whether two constants are spelled alike, or are both zero. */
  static boolean areEqualConstants(Expr first, Expr second) {
    return spelling(first).equals(spelling(second))
        || (Model.isZero(first) && Model.isZero(second));
  }

  /** Whether it is zero, minus one or false: a value that stands for nothing yet. */
  static boolean isBlank(Expr value) {
    if (value instanceof Expr.Operation minus && minus.operator() == Operator.NEGATE) {
      return minus.operands().get(0) instanceof Expr.Int one && one.value() == 1;
    }
    return Model.isZero(value)
        || Boolean.FALSE.equals(constant(value))
        || (value instanceof Expr.Int number && number.value() == -1);
  }

  static boolean isSubscripted(Expr expr) {
    if (expr instanceof Expr.Ref ref) {
      for (Part part : ref.parts()) {
        if (part instanceof Part.Subscripts) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether a statement ends the program or, by the look of it, reports an error. */
  static boolean complains(@Nullable Stmt stmt) {
    if (stmt instanceof Stmt.Invoke invoke) {
      return any(
          invoke.call(), part -> part instanceof Expr.Literal && part.type() instanceof Type.Text);
    }
    return stmt instanceof Stmt.Stop;
  }

  /** An expression's text, without the blanks and case that do not change its meaning. */
  static String spelling(Expr expr) {
    return expr.span().text().replace(" ", "").toLowerCase(Locale.ROOT);
  }
}
