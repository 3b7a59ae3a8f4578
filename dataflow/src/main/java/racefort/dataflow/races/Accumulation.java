package racefort.dataflow.races;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.effects.Access;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Callee;
import racefort.ir.Clause;
import racefort.ir.Expr;
import racefort.ir.Exprs;
import racefort.ir.Operator;
import racefort.ir.Stmt;

/** Recognizes the statements that fold a value into a variable. */
public final class Accumulation {
  private static final Set<String> FOLDING_INTRINSICS = Set.of("max", "min", "iand", "ior", "ieor");

  private Accumulation() {}

  /**
   * The reduction operator that a write applies to its target, or null if it is no accumulation.
   */
  public static @Nullable String operatorOf(Access write) {
    if (write.is(Access.Manner.CLAUSE)) {
      for (Clause clause : DataSharing.clausesOf(write.origin().stmt())) {
        if (clause.kind() == Clause.Kind.REDUCTION
            && !clause.words().isEmpty()
            && clause.items().stream().anyMatch(item -> item == write.origin().ref())) {
          return clause.words().get(clause.words().size() - 1);
        }
      }
    } else if (write.is(Access.Manner.UPDATE)) {
      return write.origin().stmt() instanceof Stmt.Invoke invoke
              && invoke.call().callee().name().endsWith("axpy")
          ? "+"
          : null;
    }
    return write.origin().stmt() instanceof Stmt.Assign assign
            && assign.target() == write.origin().ref()
        ? operatorIn(assign.value(), write.origin().ref())
        : null;
  }

  /** For {@code if (d > worst) worst = d} and its like, {@code max} or {@code min}. */
  public static @Nullable String comparisonIn(Stmt.If test, Access write) {
    if (!(write.origin().stmt() instanceof Stmt.Assign assign)
        || test.then().stream().noneMatch(stmt -> stmt == assign)
        || !(test.condition() instanceof Expr.Operation comparison)
        || comparison.operands().size() != 2) {
      return null;
    }
    boolean greater =
        comparison.operator() == Operator.GREATER
            || comparison.operator() == Operator.GREATER_EQUAL;
    boolean less =
        comparison.operator() == Operator.LESS || comparison.operator() == Operator.LESS_EQUAL;
    int side = Exprs.same(comparison.operands().get(0), assign.target()) ? 0 : 1;
    if ((!greater && !less)
        || !Exprs.same(comparison.operands().get(side), assign.target())
        || !Exprs.same(comparison.operands().get(1 - side), assign.value())) {
      return null;
    }
    return greater == (side == 1) ? "max" : "min";
  }

  /** The operator with which a value folds something into {@code target}, or null. */
  public static @Nullable String operatorIn(Expr value, Expr.Ref target) {
    if (value instanceof Expr.Call call
        && call.callee() instanceof Callee.Intrinsic
        && FOLDING_INTRINSICS.contains(call.callee().name())) {
      return call.arguments().stream().anyMatch(argument -> Exprs.same(argument.value(), target))
          ? call.callee().name()
          : null;
    }
    String symbol =
        value instanceof Expr.Operation operation ? symbolOf(operation.operator()) : null;
    return symbol != null && folds(value, symbol, target) ? symbol : null;
  }

  private static boolean folds(Expr value, String symbol, Expr.Ref target) {
    Expr rest = value;
    // Long sums lean to the left, so that side is a loop.
    while (rest instanceof Expr.Operation operation
        && symbol.equals(symbolOf(operation.operator()))) {
      if (operation.operator() != Operator.SUBTRACT
          && folds(operation.operands().get(1), symbol, target)) {
        return true;
      }
      rest = operation.operands().get(0);
    }
    return Exprs.same(rest, target);
  }

  private static @Nullable String symbolOf(Operator operator) {
    return switch (operator) {
      case ADD, SUBTRACT -> "+";
      case MULTIPLY -> "*";
      case AND -> ".and.";
      case OR -> ".or.";
      case EQUIVALENT -> ".eqv.";
      case NOT_EQUIVALENT -> ".neqv.";
      default -> null;
    };
  }
}
