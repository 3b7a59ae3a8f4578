package racefort.checkers.races;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.effects.Access;
import racefort.dataflow.races.Accumulation;
import racefort.ir.Attribute;
import racefort.ir.Expr;
import racefort.ir.Stmt;
import racefort.ir.Stmts;

/** What an assignment stores, as far as the choice of a repair depends on it. */
final class Folds {
  private Folds() {}

  /**
   * The reduction that a write amounts to: an accumulation, a guarded extreme, or a raised flag.
   */
  static @Nullable String operatorOf(Access write) {
    String operator = Accumulation.operatorOf(write);
    String constant = constantStoredBy(write);
    if (operator != null || constant.equals(".true.") || constant.equals(".false.")) {
      return operator != null ? operator : constant.equals(".true.") ? ".or." : ".and.";
    }
    List<String> found = new ArrayList<>();
    Stmts.forEach(
        write.scope().procedure().body(),
        stmt -> {
          String extreme =
              stmt instanceof Stmt.If test ? Accumulation.comparisonIn(test, write) : null;
          if (extreme != null) {
            found.add(extreme);
          }
        });
    return found.isEmpty() ? null : found.get(0);
  }

  /** The constant that a write stores, or empty if it stores something else. */
  static String constantStoredBy(Access write) {
    Expr value =
        write.origin().stmt() instanceof Stmt.Assign assign
                && assign.target() == write.origin().ref()
            ? assign.value()
            : null;
    if (value instanceof Expr.Int number) {
      return Long.toString(number.value());
    } else if (value instanceof Expr.Literal literal) {
      return literal.text();
    } else if (value instanceof Expr.Call call
        && call.callee().name().equals("omp_get_num_threads")) {
      return call.callee().name();
    }
    return value instanceof Expr.Ref ref
            && ref.parts().isEmpty()
            && ref.base().has(Attribute.PARAMETER)
        ? ref.designator()
        : "";
  }
}
