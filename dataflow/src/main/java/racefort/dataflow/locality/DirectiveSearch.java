package racefort.dataflow.locality;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.Target;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Expr;
import racefort.ir.Procedure;
import racefort.ir.Stmt;
import racefort.ir.Stmts;

/**
 * Looks for a directive in some statements or below their calls. A way that depends on a switch is
 * not followed, since callers use switches to keep off just such directives.
 */
final class DirectiveSearch {
  private final Locality locality;
  private final Predicate<Stmt.Omp> wanted;
  private final Reachability leads;
  private final boolean entersTeams;

  /**
   * @param leads true at least of the procedures from which such a directive is reached
   * @param entersTeams whether to look inside the constructs that start a team of their own
   */
  DirectiveSearch(
      Locality locality, Predicate<Stmt.Omp> wanted, Reachability leads, boolean entersTeams) {
    this.locality = locality;
    this.wanted = wanted;
    this.leads = leads;
    this.entersTeams = entersTeams;
  }

  /** The first one strictly between two nodes; its name is that of the directive. */
  @Nullable Access between(Body body, int after, int before) {
    return search(body, after, before, new HashSet<>());
  }

  /** Whether one may be reached between two nodes, on any way at all. */
  boolean mayBeBetween(Body body, int after, int before) {
    for (DataSharing table : body.tables) {
      if (isWanted(body, table, after, before)) {
        return true;
      }
    }
    for (Body.Call call : body.calls(after, before)) {
      if (isInScope(body, call.node(), after) && leads.from(call.site().call())) {
        return true;
      }
    }
    return false;
  }

  private @Nullable Access search(Body body, int after, int before, Set<Procedure> seen) {
    for (DataSharing table : body.tables) {
      if (isWanted(body, table, after, before)
          && (seen.isEmpty() || !Guards.isSwitched(body, body.start(table), after))) {
        return Access.at(table.construct().span(), Stmts.describe(table.construct()));
      }
    }
    for (Body.Call call : body.calls(after, before)) {
      Expr.Call made = call.site().call();
      if (!isInScope(body, call.node(), after)
          || !leads.from(made)
          || Guards.isSwitched(body, call.node(), after)) {
        continue;
      }
      List<Target> targets = locality.calls().targets(made);
      if (targets.size() == 1
          && targets.get(0) instanceof Target.Defined defined
          && seen.add(defined.procedure())) {
        Body callee = locality.body(defined.procedure());
        Access found = search(callee, callee.graph.entry(), callee.graph.exit(), seen);
        if (found != null) {
          return found.through(call.site());
        }
      }
    }
    return null;
  }

  private boolean isWanted(Body body, DataSharing table, int after, int before) {
    int head = body.start(table);
    return head > after
        && head < before
        && table.construct() instanceof Stmt.Omp omp
        && wanted.test(omp)
        && isInScope(body, head, after);
  }

  private boolean isInScope(Body body, int node, int after) {
    return entersTeams || body.start(body.team(node)) <= after;
  }
}
