package racefort.dataflow.locality;

import static racefort.dataflow.locality.Formulas.FALSE;
import static racefort.dataflow.locality.Formulas.TRUE;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import racefort.ir.Callee;
import racefort.ir.Expr;
import racefort.ir.Operator;
import racefort.ir.Stmt;
import racefort.ir.Subscript;
import racefort.ir.Type;

/**
 * What a test or an assignment tells of the values in one frame. Whatever is not understood tells
 * nothing, so a path whose premises are false cannot be taken.
 */
final class Premises {
  private final Formulas formulas;
  private final Frame frame;

  Premises(Formulas formulas, Frame frame) {
    this.formulas = formulas;
    this.frame = frame;
  }

  /** What holds when a condition has a value. */
  int of(Expr condition, boolean value) {
    Frame.Bound meaning = frame.meaning(condition);
    if (meaning != null) {
      return new Premises(formulas, meaning.frame()).of(meaning.expr(), value);
    } else if (condition instanceof Expr.Operation test) {
      return of(test, value);
    }
    Boolean constant =
        (isIntrinsic(condition, "present") && argument(condition, 0) instanceof Expr.Ref dummy)
            ? frame.isPresent(dummy.base())
            : Conditions.constant(condition);
    if (constant != null) {
      return constant == value ? TRUE : FALSE;
    }
    int quantity = frame.quantity(condition);
    return quantity < 0 ? TRUE : formulas.atMost(quantity, 0, !value);
  }

  private int of(Expr.Operation test, boolean value) {
    Expr left = test.operands().get(0);
    Expr right = test.operands().get(test.operands().size() - 1);
    return switch (test.operator()) {
      case NOT -> of(left, !value);
      case AND, OR ->
          value == (test.operator() == Operator.AND)
              ? formulas.and(of(left, value), of(right, value))
              : formulas.or(of(left, value), of(right, value));
      case EQUAL, EQUIVALENT -> equal(left, right, value);
      case NOT_EQUAL, NOT_EQUIVALENT -> equal(left, right, !value);
      case LESS_EQUAL -> atMost(left, right, value);
      case GREATER -> atMost(left, right, !value);
      case GREATER_EQUAL -> atMost(right, left, value);
      case LESS -> atMost(right, left, !value);
      default -> TRUE;
    };
  }

  /** What holds when the selector matches an arm, or when it does not. */
  int of(Expr selector, Stmt.Arm arm, boolean matches) {
    int formula = matches && !arm.values().isEmpty() ? FALSE : TRUE;
    for (Subscript value : arm.values()) {
      int one;
      if (value instanceof Subscript.Triplet range) {
        int open = matches ? TRUE : FALSE;
        int lower = range.lower() == null ? open : atMost(range.lower(), selector, matches);
        int upper = range.upper() == null ? open : atMost(selector, range.upper(), matches);
        one = matches ? formulas.and(lower, upper) : formulas.or(lower, upper);
      } else {
        one = equal(selector, ((Subscript.Index) value).value(), matches);
      }
      formula = matches ? formulas.or(formula, one) : formulas.and(formula, one);
    }
    return formula;
  }

  int equal(Expr left, Expr right, boolean holds) {
    if (left.type().is(Type.Category.LOGICAL)) {
      return formulas.or(
          formulas.and(of(left, true), of(right, holds)),
          formulas.and(of(left, false), of(right, !holds)));
    }
    int below = compare(left, right, holds);
    int above = compare(right, left, holds);
    return holds ? formulas.and(below, above) : formulas.or(below, above);
  }

  int atMost(Expr left, Expr right, boolean holds) {
    return left.type() instanceof Type.Text || right.type() instanceof Type.Text
        ? TRUE
        : compare(left, right, holds);
  }

  /** When the value of an expression depends on its references to a place. */
  int needs(Expr expr, Quantities.Place subject) {
    if (expr instanceof Expr.Operation test
        && (test.operator() == Operator.AND || test.operator() == Operator.OR)) {
      boolean open = test.operator() == Operator.AND;
      Expr left = test.operands().get(0);
      Expr right = test.operands().get(1);
      return formulas.or(
          formulas.and(needs(left, subject), of(right, open)),
          formulas.and(needs(right, subject), of(left, open)));
    }
    int quantity = frame.quantity(expr);
    if (quantity < 0) {
      return TRUE;
    }
    for (Quantities.Place place : frame.quantities.places(quantity)) {
      if (place.overlaps(subject)) {
        return TRUE;
      }
    }
    return FALSE;
  }

  /** What holds after a scalar assignment, which changes the {@code stale} quantities. */
  int assign(int before, Expr.Ref target, Expr value, BitSet stale) {
    int quantity = frame.quantity(target);
    if (quantity < 0) {
      return formulas.forget(before, stale);
    } else if (target.type().is(Type.Category.LOGICAL)) {
      return formulas.or(
          shift(before, of(value, true), stale, of(target, true)),
          shift(before, of(value, false), stale, of(target, false)));
    }
    Frame.Sum sum = new Frame.Sum();
    if (!frame.add(value, 1, sum) || !Constants.fits(sum.constant, target.type())) {
      return formulas.forget(before, stale);
    } else if (sum.factors.isEmpty()) {
      // A text may be cut to the length of its variable.
      return shift(
          before,
          TRUE,
          stale,
          target.type() instanceof Type.Text ? TRUE : equal(target, value, true));
    }
    int source = sum.factors.firstKey();
    if (sum.factors.size() > 1
        || sum.factors.getOrDefault(source, 0.0) != 1
        || stale.get(source)
        || !isInteger(value)
        || !isInteger(target)) {
      return formulas.forget(before, stale);
    }
    return copy(formulas.forget(before, stale), source, quantity, sum.constant);
  }

  /** Hands on what is known of one integer to another that is a constant away from it. */
  private int copy(int formula, int source, int target, double offset) {
    int after = formula;
    for (double bound : formulas.bounds(formula, source)) {
      int within =
          formulas.and(
              formulas.atMost(source, bound, true), formulas.atMost(target, bound + offset, true));
      int above =
          formulas.and(
              formulas.atMost(source, bound, false),
              formulas.atMost(target, bound + offset, false));
      after = formulas.and(after, formulas.or(within, above));
    }
    return after;
  }

  private int shift(int before, int condition, BitSet stale, int outcome) {
    return formulas.and(formulas.forget(formulas.and(before, condition), stale), outcome);
  }

  /** Whether {@code left <= right}. */
  private int compare(Expr left, Expr right, boolean holds) {
    Frame.Sum sum = new Frame.Sum();
    if (!frame.add(left, 1, sum) || !frame.add(right, -1, sum)) {
      return TRUE;
    } else if (sum.factors.isEmpty()) {
      return (sum.constant <= 0) == holds ? TRUE : FALSE;
    }
    // A sum and its negative are one quantity, whose first factor is positive.
    double sign = Math.signum(sum.factors.firstEntry().getValue());
    int quantity = quantity(sum, sign);
    double below =
        isInteger(left) && isInteger(right) ? sum.constant - 1 : Math.nextDown(sum.constant);
    int test =
        sign > 0
            ? formulas.atMost(quantity, -sum.constant, holds)
            : formulas.atMost(quantity, below, !holds);
    return formulas.and(test, formulas.and(range(left), range(right)));
  }

  private int quantity(Frame.Sum sum, double sign) {
    if (sum.factors.size() == 1 && sum.factors.firstEntry().getValue() == sign) {
      return sum.factors.firstKey();
    }
    StringBuilder text = new StringBuilder();
    List<Quantities.Place> places = new ArrayList<>();
    for (Map.Entry<Integer, Double> term : sum.factors.entrySet()) {
      text.append((long) (sign * term.getValue())).append('*').append(term.getKey()).append('+');
      places.addAll(frame.quantities.places(term.getKey()));
    }
    return frame.quantities.number(text.toString(), places);
  }

  /** The values that a remainder by a constant can have. */
  private int range(Expr expr) {
    boolean floored = isIntrinsic(expr, "modulo");
    if (!(floored || isIntrinsic(expr, "mod"))
        || !isInteger(expr)
        || !(argument(expr, 1) instanceof Expr.Int divisor)
        || frame.quantity(expr) < 0) {
      return TRUE;
    }
    int quantity = frame.quantity(expr);
    Expr zero = new Expr.Int(0, expr.type(), expr.span());
    int negative = floored ? FALSE : compare(zero, argument(expr, 0), false);
    return formulas.and(
        formulas.and(
            formulas.atMost(quantity, (double) -divisor.value(), false),
            formulas.atMost(quantity, divisor.value() - 1.0, true)),
        formulas.or(negative, formulas.atMost(quantity, -1, false)));
  }

  private static boolean isInteger(Expr expr) {
    return expr.type().is(Type.Category.INTEGER);
  }

  private static boolean isIntrinsic(Expr expr, String name) {
    return expr instanceof Expr.Call call
        && call.callee() instanceof Callee.Intrinsic
        && call.callee().name().equals(name);
  }

  /** Itself, if a faulty call lacks the argument. */
  private static Expr argument(Expr call, int position) {
    List<Expr.Argument> arguments = ((Expr.Call) call).arguments();
    return position < arguments.size() ? arguments.get(position).value() : call;
  }
}
