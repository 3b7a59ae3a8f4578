package racefort.dataflow.locality;

import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.library.Model;
import racefort.ir.Expr;
import racefort.ir.Stmt;
import racefort.ir.Stmts;

/** The branches and loops that take a lock with {@code omp_test_lock}. */
final class LockTest {
  private LockTest() {}

  /**
   * The node at which a thread goes on when the test at a head has taken the lock. It is negative
   * if there is no such test, or if threads that failed it get there too and must be told apart.
   */
  static int success(Body body, int head) {
    Stmt stmt = body.stmt(head);
    List<Expr> conditions = Conditions.of(stmt);
    Boolean sense = conditions.size() == 1 ? sense(conditions.get(0)) : null;
    if (sense == null) {
      return -1;
    }
    boolean apart = false;
    if (stmt instanceof Stmt.If branch) {
      apart = sense ? Stmts.any(branch.then(), LockTest::releases) : leaves(branch.then());
    } else if (stmt instanceof Stmt.While spin) {
      apart = !sense && !Stmts.any(spin.body(), LockTest::jumps);
    }
    return apart ? body.graph.successors(head)[sense ? 0 : 1] : -1;
  }

  /** The value that a condition has when its test takes the lock. */
  private static @Nullable Boolean sense(Expr condition) {
    if (condition instanceof Expr.Operation operation) {
      List<Expr> operands = operation.operands();
      Boolean first = sense(operands.get(0));
      boolean withZero = operands.size() == 2 && Model.isZero(operands.get(1));
      return first == null
          ? null
          : switch (operation.operator()) {
            case PARENTHESES -> first;
            case NOT -> Boolean.valueOf(!first);
            case GREATER, NOT_EQUAL -> withZero ? first : null;
            case EQUAL -> withZero ? Boolean.valueOf(!first) : null;
            default -> null;
          };
    }
    boolean tests = condition instanceof Expr.Call call && LockCall.of(call) == LockCall.TEST;
    return tests ? Boolean.TRUE : null;
  }

  private static boolean releases(Stmt stmt) {
    return stmt instanceof Stmt.Invoke invoke && LockCall.of(invoke.call()) == LockCall.UNSET;
  }

  private static boolean leaves(List<Stmt> block) {
    return !block.isEmpty() && jumps(block.get(block.size() - 1));
  }

  private static boolean jumps(Stmt stmt) {
    return stmt instanceof Stmt.Jump || stmt instanceof Stmt.Return;
  }
}
