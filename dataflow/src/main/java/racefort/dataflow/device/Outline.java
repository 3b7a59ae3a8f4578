package racefort.dataflow.device;

import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.Calls;
import racefort.dataflow.calls.Target;
import racefort.dataflow.flow.ControlFlow;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Attribute;
import racefort.ir.Callee;
import racefort.ir.Expr;
import racefort.ir.Leaf;
import racefort.ir.Procedure;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Uses;
import racefort.ir.Variable;

/** What is true of one procedure's text whichever item is followed through it. */
final class Outline {
  private final ControlFlow graph;
  private final IdentityHashMap<Stmt, DataSharing> tables = new IdentityHashMap<>();
  private final Map<Variable, Expr> definitions = new HashMap<>();
  private final Set<Variable> assigned = new HashSet<>();
  private final Set<Variable> changed = new HashSet<>();
  private final Set<Variable> unsteady = new HashSet<>();
  private final Calls calls;
  private final Mentions mentions;

  Outline(Procedure procedure, Calls calls) {
    this.calls = calls;
    graph = ControlFlow.of(procedure.body());
    scan(procedure.body(), null, false);
    mentions = new Mentions(graph, tables);
  }

  ControlFlow graph() {
    return graph;
  }

  Mentions mentions() {
    return mentions;
  }

  /** The table of an OpenMP leaf or a DO CONCURRENT. */
  @Nullable DataSharing sharing(Stmt stmt) {
    return tables.get(stmt);
  }

  /** The value that a scalar is given, if one assignment is all that sets it. */
  @Nullable Expr definition(Variable variable) {
    return changed.contains(variable) ? null : definitions.get(variable);
  }

  boolean sets(Variable variable) {
    return assigned.contains(variable) || changed.contains(variable);
  }

  /** Whether a scalar is set in a loop or by several assignments. */
  boolean isUnsteady(Variable variable) {
    return unsteady.contains(variable);
  }

  static boolean holdsTarget(List<Stmt> block) {
    return Stmts.any(block, stmt -> stmt instanceof Stmt.Omp omp && omp.leaf() == Leaf.TARGET);
  }

  private void scan(List<Stmt> block, @Nullable DataSharing enclosing, boolean inLoop) {
    for (Stmt stmt : block) {
      DataSharing sharing = enclosing;
      if (stmt instanceof Stmt.Omp || stmt instanceof Stmt.Concurrent) {
        sharing = DataSharing.of(stmt, enclosing);
        tables.put(stmt, sharing);
      } else if (stmt instanceof Stmt.Do loop) {
        change(loop.control().index(), true);
      }
      noteChanges(stmt, inLoop);
      for (List<Stmt> nested : stmt.blocks()) {
        scan(nested, sharing, inLoop || ControlFlow.isLoop(stmt));
      }
    }
  }

  private void noteChanges(Stmt stmt, boolean inLoop) {
    new Uses() {
      @Override
      public void use(Expr.Ref ref, Mode mode) {
        if (mode != Mode.WRITE) {
          return;
        } else if (!(stmt instanceof Stmt.Assign assign)) {
          change(ref, inLoop);
        } else if (assigned.add(ref.last())) {
          definitions.put(ref.last(), assign.value());
          if (inLoop) {
            unsteady.add(ref.last());
          }
        } else {
          change(ref, true);
        }
      }

      @Override
      public void call(Expr.Call call) {
        for (int at = 0; at < call.arguments().size(); at++) {
          if (call.arguments().get(at).value() instanceof Expr.Ref ref && mayChange(call, at)) {
            change(ref, inLoop);
          }
        }
      }
    }.visit(stmt);
  }

  @SuppressWarnings("ReferenceEquality") // Finds this very argument among the actuals.
  private boolean mayChange(Expr.Call call, int position) {
    Expr.Argument argument = call.arguments().get(position);
    if (argument.value().rank() > 0) {
      return false;
    } else if (call.callee() instanceof Callee.Declared declared) {
      Procedure callee = declared.candidates().get(0);
      @Nullable Expr[] actuals = Calls.bind(call, callee);
      for (int at = 0; at < actuals.length; at++) {
        Variable dummy = callee.dummies().get(at);
        if (actuals[at] == argument.value()) {
          return !dummy.has(Attribute.INTENT_IN) && !dummy.has(Attribute.VALUE);
        }
      }
    }
    return !(calls.targets(call).get(0) instanceof Target.Modelled modelled)
        || modelled.model().parameterFor(position, argument.keyword()).effect().writesValue();
  }

  private void change(Expr.Ref ref, boolean repeatedly) {
    changed.add(ref.last());
    if (repeatedly) {
      unsteady.add(ref.last());
    }
  }
}
