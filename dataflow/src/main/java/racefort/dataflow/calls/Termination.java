package racefort.dataflow.calls;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import racefort.dataflow.library.Trait;
import racefort.ir.Callee;
import racefort.ir.Expr;
import racefort.ir.Leaf;
import racefort.ir.Procedure;
import racefort.ir.Stmt;

/**
 * Tells the routines that end the program from the shape of their bodies. Only a procedure's last
 * calls are followed into other bodies, so asking about an ordinary routine lowers few others.
 */
final class Termination {
  private static final int MAX_DEPTH = 4;

  private final Calls calls;
  private final Map<Procedure, Boolean> known = new ConcurrentHashMap<>();

  Termination(Calls calls) {
    this.calls = calls;
  }

  boolean neverReturns(Expr.Call call) {
    return stops(call, MAX_DEPTH);
  }

  private boolean stops(Expr.Call call, int depth) {
    if (call.callee() instanceof Callee.Indirect
        || (depth == 0 && call.callee() instanceof Callee.Declared)) {
      return false;
    }
    for (Target target : calls.targets(call)) {
      boolean stops =
          target instanceof Target.Defined defined
              ? stops(defined.procedure(), depth)
              : target instanceof Target.Modelled modelled && modelled.model().has(Trait.NO_RETURN);
      if (!stops) {
        return false;
      }
    }
    return true;
  }

  private boolean stops(Procedure procedure, int depth) {
    // An answer from deeper down had less depth to spend, so keeping it would depend on order.
    Boolean stops = depth == MAX_DEPTH ? known.get(procedure) : null;
    if (stops == null) {
      Walk walk = new Walk();
      stops = !walk.completes(procedure.body(), true, depth - 1) && !walk.returns;
      if (depth == MAX_DEPTH) {
        known.put(procedure, stops);
      }
    }
    return stops;
  }

  /** One pass over a body, in which every label is taken to be reachable. */
  private final class Walk {
    private boolean returns;

    boolean completes(List<Stmt> block, boolean reached, int depth) {
      int last = block.size() - 1;
      if (last > 0 && block.get(last) instanceof Stmt.Return) {
        last--;
      }
      for (int at = 0; at < block.size() && !returns; at++) {
        reached = completes(block.get(at), reached, at == last ? depth : 0);
      }
      return reached;
    }

    private boolean completes(Stmt stmt, boolean reached, int depth) {
      if (stmt instanceof Stmt.Label) {
        return true;
      } else if (stmt instanceof Stmt.Stop) {
        return false;
      } else if (stmt instanceof Stmt.Return || stmt instanceof Stmt.Opaque) {
        returns |= reached;
        return false;
      } else if (stmt instanceof Stmt.Invoke invoke) {
        return reached && !stops(invoke.call(), depth);
      }
      boolean completes = reached && !runsOneBlock(stmt);
      for (List<Stmt> nested : stmt.blocks()) {
        completes |= completes(nested, reached, completes ? 0 : depth);
      }
      return completes;
    }

    private static boolean runsOneBlock(Stmt stmt) {
      if (stmt instanceof Stmt.Select select) {
        return select.arms().stream().anyMatch(Stmt.Arm::isDefault);
      } else if (stmt instanceof Stmt.If branch) {
        return !branch.otherwise().isEmpty();
      }
      return stmt instanceof Stmt.Block
          || stmt instanceof Stmt.Associate
          || (stmt instanceof Stmt.Omp omp && omp.leaf() == Leaf.CRITICAL);
    }
  }
}
