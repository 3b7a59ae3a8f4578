package racefort.dataflow.locality;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.flow.ControlFlow;
import racefort.dataflow.flow.Solver;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Attribute;
import racefort.ir.Callee;
import racefort.ir.Clause;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.Leaf;
import racefort.ir.Span;
import racefort.ir.Stmt;
import racefort.ir.Variable;

/**
 * The scalars whose value is known to differ between the threads of a team, each with the place
 * where the difference arises. Any other value is taken to be one that all threads agree on.
 */
final class ThreadValues implements Solver.Problem<Map<Variable, Span>> {
  private final Locality locality;
  private final Body body;
  private final @Nullable DataSharing team;
  private final Map<Variable, Span> given;
  private final Solver<Map<Variable, Span>> solution;

  /**
   * @param team a parallel leaf, or null for a procedure that all the threads call
   * @param given the dummy arguments that differ
   */
  ThreadValues(
      Locality locality, Body body, @Nullable DataSharing team, Map<Variable, Span> given) {
    this.locality = locality;
    this.body = body;
    this.team = team;
    this.given = given;
    solution = Solver.solveFrom(body.graph, body.start(team), this);
  }

  /** Why an expression differs between threads at a node, or null if it is not known to. */
  @Nullable Span source(Expr expr, int node) {
    Map<Variable, Span> fact = solution.before(node);
    return fact == null ? null : source(expr, fact);
  }

  @Override
  public Solver.Direction direction() {
    return Solver.Direction.FORWARD;
  }

  @Override
  public Map<Variable, Span> boundary() {
    return given;
  }

  @Override
  public Map<Variable, Span> meet(Map<Variable, Span> first, Map<Variable, Span> second) {
    if (first.keySet().containsAll(second.keySet())) {
      return first;
    }
    Map<Variable, Span> both = new HashMap<>(second);
    both.putAll(first);
    return both;
  }

  @Override
  public @Nullable Map<Variable, Span> transfer(int node, Map<Variable, Span> fact) {
    if (node >= body.end(team) || node < body.start(team)) {
      return null;
    }
    Stmt stmt = body.graph.stmt(node);
    if (stmt instanceof Stmt.Assign assign
        && assign.target() instanceof Expr.Ref target
        && target.parts().isEmpty()) {
      return assign(node, target.base(), assign.value(), fact);
    } else if (stmt instanceof Stmt.Do loop && body.graph.evaluates(node)) {
      return with(
          fact,
          loop.control().index().base(),
          body.divider(loop) < 0 ? source(loop.control().first(), fact) : null);
    } else if (stmt instanceof Stmt.Invoke invoke) {
      return afterCall(invoke.call(), fact);
    } else if (stmt instanceof Stmt.Omp omp && body.graph.role(node) == ControlFlow.Role.END) {
      for (Clause clause : omp.directive().clauses()) {
        for (Expr item :
            clause.kind() == Clause.Kind.COPYPRIVATE ? clause.items() : List.<Expr>of()) {
          fact = item instanceof Expr.Ref ref ? with(fact, ref.base(), null) : fact;
        }
      }
    }
    return fact;
  }

  private Map<Variable, Span> assign(
      int node, Variable variable, Expr value, Map<Variable, Span> fact) {
    DataSharing owner = Body.owner(body.context(node), variable);
    boolean ownCopy =
        variable.has(Attribute.THREADPRIVATE)
            || (team != null
                ? owner == team
                : owner == null
                    && variable.owner() == body.procedure
                    && !variable.isStatic()
                    && !(variable.home() instanceof Home.Dummy));
    if (!ownCopy || variable.rank() > 0 || variable.has(Attribute.POINTER)) {
      return owner == null ? with(fact, variable, null) : fact;
    }
    Span source = source(value, fact);
    for (Stmt holder : body.ancestors(node, body.start(team))) {
      if (source == null && givesOwnValue(holder)) {
        source = body.stmt(node).span();
      }
      for (Expr condition :
          source == null && Conditions.isBranch(holder) ? Conditions.of(holder) : List.<Expr>of()) {
        source = source(condition, fact);
      }
    }
    return with(fact, variable, source);
  }

  private static boolean givesOwnValue(Stmt holder) {
    return Guards.isForOneThread(holder) || Body.leafOf(holder) == Leaf.DO;
  }

  private Map<Variable, Span> afterCall(Expr.Call call, Map<Variable, Span> fact) {
    for (int at = 0; at < call.arguments().size(); at++) {
      if (call.arguments().get(at).value() instanceof Expr.Ref ref
          && fact.containsKey(ref.base())) {
        Variable dummy = Arguments.dummy(locality.calls().targets(call).get(0), call, at);
        if (dummy == null || dummy.has(Attribute.INTENT_OUT) || dummy.has(Attribute.INTENT_INOUT)) {
          fact = with(fact, ref.base(), null);
        }
      }
    }
    return fact;
  }

  private static Map<Variable, Span> with(
      Map<Variable, Span> fact, Variable variable, @Nullable Span source) {
    if (fact.containsKey(variable) == (source != null)) {
      return fact;
    }
    Map<Variable, Span> changed = new HashMap<>(fact);
    if (source == null) {
      changed.remove(variable);
    } else {
      changed.put(variable, source);
    }
    return changed;
  }

  private static @Nullable Span source(Expr expr, Map<Variable, Span> fact) {
    List<Expr> operands = List.of();
    if (expr instanceof Expr.Ref ref) {
      if (ref.parts().isEmpty() || fact.isEmpty()) {
        return fact.get(ref.base());
      }
      operands = Storage.indices(ref);
    } else if (expr instanceof Expr.Operation operation) {
      operands = operation.operands();
    } else if (expr instanceof Expr.Call call) {
      if (call.callee().name().equals("omp_get_thread_num")) {
        return call.span();
      }
      if (call.callee() instanceof Callee.Intrinsic && !call.callee().name().equals("present")) {
        operands = new ArrayList<>();
        for (Expr.Argument argument : call.arguments()) {
          operands.add(argument.value());
        }
      }
    }
    for (Expr operand : operands) {
      Span source = source(operand, fact);
      if (source != null) {
        return source;
      }
    }
    return null;
  }
}
