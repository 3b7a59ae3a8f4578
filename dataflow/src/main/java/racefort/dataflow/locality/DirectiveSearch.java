package racefort.dataflow.locality;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.Target;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Attribute;
import racefort.ir.Expr;
import racefort.ir.Procedure;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Type;
import racefort.ir.Variable;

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
    return search(body, after, before, new HashSet<>(), List.of());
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

  private @Nullable Access search(
      Body body, int after, int before, Set<Procedure> seen, List<Body> callers) {
    for (DataSharing table : body.tables) {
      if (isWanted(body, table, after, before)
          && (seen.isEmpty() || !isSwitched(body, body.start(table), after, callers))) {
        return Access.at(table.construct().span(), Stmts.describe(table.construct()));
      }
    }
    for (Body.Call call : body.calls(after, before)) {
      Expr.Call made = call.site().call();
      if (!isInScope(body, call.node(), after)
          || !leads.from(made)
          || isSwitched(body, call.node(), after, callers)) {
        continue;
      }
      List<Target> targets = locality.calls().targets(made);
      if (targets.size() == 1
          && targets.get(0) instanceof Target.Defined defined
          && seen.add(defined.procedure())) {
        Body callee = locality.body(defined.procedure());
        List<Body> above = new ArrayList<>(callers);
        above.add(body);
        Access found = search(callee, callee.graph.entry(), callee.graph.exit(), seen, above);
        if (found != null) {
          return found.through(call.site());
        }
      }
    }
    return null;
  }

  private static boolean isSwitched(Body body, int node, int after, List<Body> callers) {
    for (Stmt guard : new Guards(body, null).around(node, after)) {
      if (Guards.isSwitch(guard) && !testsSetting(guard, callers)) {
        return true;
      }
    }
    return false;
  }

  /** Whether it tests only global settings that no caller on the way knows of. */
  private static boolean testsSetting(Stmt guard, List<Body> callers) {
    return !callers.isEmpty()
        && Conditions.any(
            guard, part -> part instanceof Expr.Ref ref && !ref.base().has(Attribute.PARAMETER))
        && !Conditions.any(guard, part -> mayBeSteered(part, callers));
  }

  private static boolean mayBeSteered(Expr part, List<Body> callers) {
    if (!(part instanceof Expr.Ref ref)) {
      return part instanceof Expr.Call;
    } else if (ref.base().has(Attribute.PARAMETER)) {
      return ref.type().is(Type.Category.LOGICAL);
    }
    Variable variable = ref.base();
    boolean steered =
        !Storage.isGlobal(variable)
            || !Storage.isPlain(variable)
            || variable.has(Attribute.THREADPRIVATE)
            || ref.type().is(Type.Category.LOGICAL);
    for (Body caller : callers) {
      steered |= !caller.mentions(variable).isEmpty();
    }
    return steered;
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
