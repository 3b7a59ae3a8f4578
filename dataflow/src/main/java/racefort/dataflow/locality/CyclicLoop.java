package racefort.dataflow.locality;

import org.jspecify.annotations.Nullable;
import racefort.ir.Attribute;
import racefort.ir.Expr;
import racefort.ir.Operator;
import racefort.ir.Stmt;
import racefort.ir.Variable;

/** A loop that deals its iterations out by thread number, with the team's size for its step. */
final class CyclicLoop {
  private CyclicLoop() {}

  /** Whether it is one, and its constant bounds give every thread as many iterations. */
  static boolean isEven(Body body, Stmt stmt) {
    if (!(stmt instanceof Stmt.Do loop)) {
      return false;
    }
    Long first = offset(body, loop.control().first(), true);
    Long last = constant(loop.control().last());
    Long step = constant(loop.control().step());
    return first != null
        && last != null
        && step != null
        && step > 1
        && (last - first + 1) % step == 0;
  }

  /** What an expression adds to the thread's number, or null if it is no such sum. */
  private static @Nullable Long offset(Body body, Expr expr, boolean followsNames) {
    if (ThreadValues.isThreadNumber(expr)) {
      return 0L;
    } else if (expr instanceof Expr.Operation sum && sum.operator() == Operator.ADD) {
      int named = constant(sum.operands().get(0)) == null ? 0 : 1;
      Long base = offset(body, sum.operands().get(named), followsNames);
      Long added = constant(sum.operands().get(1 - named));
      return base == null || added == null ? null : base + added;
    }
    Expr value = followsNames && expr instanceof Expr.Ref ref ? soleValue(body, ref.base()) : null;
    return value == null ? null : offset(body, value, false);
  }

  private static @Nullable Expr soleValue(Body body, Variable variable) {
    Expr value = null;
    for (Mention mention : body.mentions(variable)) {
      if (mention.how() == Mention.How.WRITE) {
        if (value != null || !(body.stmt(mention.node()) instanceof Stmt.Assign assign)) {
          return null;
        }
        value = assign.value();
      }
    }
    return value;
  }

  private static @Nullable Long constant(@Nullable Expr expr) {
    if (expr instanceof Expr.Ref ref && ref.base().has(Attribute.PARAMETER)) {
      return constant(ref.base().initializer());
    }
    return expr instanceof Expr.Int literal ? literal.value() : null;
  }
}
