package racefort.dataflow.locality;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.Calls;
import racefort.ir.Attribute;
import racefort.ir.Callee;
import racefort.ir.Expr;
import racefort.ir.Leaf;
import racefort.ir.Procedure;
import racefort.ir.Stmt;
import racefort.ir.Uses;
import racefort.ir.Variable;

/** What a procedure calls and names, found without building its graph. */
final class Outline extends Uses {
  /** The procedures with a body that it may call. */
  final Set<Procedure> callees = new LinkedHashSet<>();

  /** The keys of the static and host variables that it names. */
  final Set<Object> outer = new HashSet<>();

  final List<Variable> threadprivates = new ArrayList<>(0);

  /** The names of its critical sections. */
  final List<String> criticals = new ArrayList<>(0);

  /** Whether it holds a barrier or worksharing construct that binds to its caller's team. */
  boolean meetsTeam;

  boolean usesLocks;

  private final Procedure procedure;
  private final Calls calls;

  Outline(Procedure procedure, List<Stmt> block, Calls calls) {
    this.procedure = procedure;
    this.calls = calls;
    walk(block, false);
  }

  /** Whether all the threads of a team have to reach it. */
  static boolean isMeeting(@Nullable Leaf leaf) {
    return leaf != null && (leaf == Leaf.BARRIER || leaf.isWorksharing());
  }

  @Override
  public void use(Expr.Ref ref, Mode mode) {
    Variable variable = ref.base();
    if ((variable.owner() != procedure || variable.isStatic())
        && !variable.has(Attribute.PARAMETER)
        && outer.add(Storage.key(variable))
        && variable.has(Attribute.THREADPRIVATE)) {
      threadprivates.add(variable);
    }
  }

  @Override
  public void call(Expr.Call call) {
    List<Expr.Argument> arguments = call.arguments();
    for (int at = 0; at < arguments.size(); at++) {
      if (arguments.get(at).value() instanceof Expr.Ref ref) {
        use(ref, Mode.READ);
      }
    }
    if (!(call.callee() instanceof Callee.Intrinsic)) {
      usesLocks |= LockCall.of(call) != null;
      callees.addAll(calls.definitions(call));
    }
  }

  private void walk(List<Stmt> block, boolean inOwnTeam) {
    for (int at = 0; at < block.size(); at++) {
      Stmt stmt = block.get(at);
      visit(stmt);
      if (stmt instanceof Stmt.Do loop) {
        use(loop.control().index(), Mode.WRITE);
      } else if (stmt instanceof Stmt.Omp omp) {
        meetsTeam |= !inOwnTeam && isMeeting(omp.leaf());
        if (omp.leaf() == Leaf.CRITICAL) {
          criticals.add(omp.directive().name());
        }
      }
      if (!(stmt instanceof Stmt.Assign)) {
        for (List<Stmt> nested : stmt.blocks()) {
          walk(nested, inOwnTeam || Body.startsTeam(stmt));
        }
      }
    }
  }
}
