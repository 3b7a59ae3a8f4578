package racefort.dataflow.locality;

import java.util.List;
import racefort.ir.Callee;
import racefort.ir.Expr;
import racefort.ir.Operator;
import racefort.ir.Stmt;
import racefort.ir.Variable;

/** Tells a variable that is only ever added to, or the like, from one that is used. */
final class Accumulation {
  private Accumulation() {}

  /** The reduction operator that all the mentions fit, or an empty string. */
  static String operator(Body body, List<Mention> mentions) {
    String common = "";
    for (Mention mention : mentions) {
      String operator =
          body.stmt(mention.node()) instanceof Stmt.Assign assign
                  && assign.target() instanceof Expr.Ref target
                  && target.base().equals(mention.ref().base())
              ? operator(assign.value(), target.base())
              : "";
      if (operator.isEmpty() || !(common.isEmpty() || common.equals(operator))) {
        return "";
      }
      common = operator;
    }
    return common;
  }

  private static String operator(Expr value, Variable variable) {
    if (value instanceof Expr.Call call && call.callee() instanceof Callee.Intrinsic intrinsic) {
      for (Expr.Argument argument : call.arguments()) {
        if (is(argument.value(), variable)
            && List.of("max", "min", "iand", "ior", "ieor").contains(intrinsic.name())) {
          return intrinsic.name();
        }
      }
    }
    if (!(value instanceof Expr.Operation operation) || operation.operands().size() != 2) {
      return "";
    }
    String symbol =
        switch (operation.operator()) {
          case ADD, SUBTRACT -> "+";
          case MULTIPLY -> "*";
          case AND -> ".and.";
          case OR -> ".or.";
          default -> "";
        };
    Expr left = operation.operands().get(0);
    boolean fits =
        is(left, variable)
            || (operation.operator() != Operator.SUBTRACT
                && is(operation.operands().get(1), variable))
            || operator(left, variable).equals(symbol);
    return fits ? symbol : "";
  }

  private static boolean is(Expr expr, Variable variable) {
    return expr instanceof Expr.Ref ref && ref.base().equals(variable);
  }
}
