package racefort.dataflow.locality;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.Calls;
import racefort.dataflow.calls.Site;
import racefort.dataflow.flow.ControlFlow;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Expr;
import racefort.ir.Leaf;
import racefort.ir.Procedure;
import racefort.ir.Span;
import racefort.ir.Stmt;
import racefort.ir.Type;
import racefort.ir.Variable;

/** Finds the barriers and worksharing constructs that only some threads of a team reach. */
public final class Divergences {
  /** What keeps the other threads away. */
  public enum Cause {
    /** A construct whose block is not run by all the threads together. */
    CONSTRUCT,
    BRANCH,
    /** A loop whose trip count differs. */
    LOOP,
    /** A branch that leaves a loop or the procedure. */
    JUMP
  }

  /**
   * One cause, and the first directive that it affects.
   *
   * @param table the leaf from which it was found
   * @param at the construct, branch or loop
   * @param source where the value that it tests comes to differ
   * @param meeting the directive, as seen from the procedure that holds {@code at}
   * @param calls the way from the leaf to that procedure
   */
  public record Divergence(
      DataSharing table,
      Procedure procedure,
      Cause cause,
      Stmt at,
      @Nullable Span source,
      Access meeting,
      List<Site> calls) {}

  private final Locality locality;
  private final Reachability leadsToMeeting;
  private final DirectiveSearch meetings;

  public Divergences(Locality locality) {
    this.locality = locality;
    leadsToMeeting = new Reachability(locality, outline -> outline.meetsTeam);
    meetings =
        new DirectiveSearch(locality, omp -> Outline.isMeeting(omp.leaf()), leadsToMeeting, false);
  }

  public List<Divergence> in(Procedure procedure) {
    Body body = locality.body(procedure);
    List<Divergence> found = new ArrayList<>();
    DataSharing orphan = null;
    for (DataSharing table : body.tables) {
      Leaf leaf = Body.leafOf(table.construct());
      if (excludesMeetings(leaf) && !isExclusive(table.enclosing())) {
        Access meeting = meetings.between(body, body.start(table), body.end(table));
        if (meeting != null) {
          found.add(
              new Divergence(
                  table, procedure, Cause.CONSTRUCT, table.construct(), null, meeting, List.of()));
        }
      } else if (leaf == Leaf.PARALLEL
          && ((Stmt.Omp) table.construct()).directive().leaves().size() == 1) {
        new Search(table, found).run(body, table, Map.of(), List.of());
      }
      if (orphan == null && Outline.isMeeting(leaf) && body.team(body.start(table)) == null) {
        orphan = table;
      }
    }
    if (orphan != null && procedure.kind() != Procedure.Kind.PROGRAM) {
      new Search(orphan, found).run(body, null, Map.of(), List.of());
    }
    return found;
  }

  private static boolean excludesMeetings(@Nullable Leaf leaf) {
    return leaf != null
        && switch (leaf) {
          case DO, SECTIONS, SINGLE, WORKSHARE, MASKED, CRITICAL, ORDERED, TASK, TASKLOOP -> true;
          default -> false;
        };
  }

  /** Whether a context is inside a construct that excludes meetings of its team. */
  private static boolean isExclusive(@Nullable DataSharing context) {
    for (DataSharing at = context;
        at != null && !Body.startsTeam(at.construct());
        at = at.enclosing()) {
      if (excludesMeetings(Body.leafOf(at.construct()))) {
        return true;
      }
    }
    return false;
  }

  /** Follows the code that all the threads of one team run. */
  private final class Search {
    private final DataSharing table;
    private final List<Divergence> found;
    private final Set<List<Object>> seen = new HashSet<>();

    Search(DataSharing table, List<Divergence> found) {
      this.table = table;
      this.found = found;
    }

    void run(Body body, @Nullable DataSharing team, Map<Variable, Span> given, List<Site> calls) {
      int start = body.start(team);
      int end = body.end(team);
      if (!meetings.mayBeBetween(body, start, end)) {
        return;
      }
      ThreadValues values = new ThreadValues(locality, body, team, given);
      for (int node = start + 1; node < end; node++) {
        if (body.graph.role(node) == ControlFlow.Role.HEAD && isCommon(body, team, node)) {
          judge(body, node, values, calls);
        }
      }
      for (Body.Call call : body.calls(start, end)) {
        if (isCommon(body, team, call.node()) && leadsToMeeting.from(call.site().call())) {
          descend(call, values, calls);
        }
      }
    }

    private boolean isCommon(Body body, @Nullable DataSharing team, int node) {
      return body.team(node) == team && !isExclusive(body.context(node));
    }

    private void descend(Body.Call call, ThreadValues values, List<Site> calls) {
      for (Procedure callee : locality.calls().definitions(call.site().call())) {
        Map<Variable, Span> given = new HashMap<>();
        @Nullable Expr[] actuals = Calls.bind(call.site().call(), callee);
        for (int at = 0; at < actuals.length; at++) {
          Expr actual = actuals[at];
          Variable dummy = callee.dummies().get(at);
          Span source =
              actual == null || dummy.rank() > 0 || !(dummy.type() instanceof Type.Intrinsic)
                  ? null
                  : values.source(actual, call.node());
          if (source != null) {
            given.put(dummy, source);
          }
        }
        if (seen.add(List.of(callee, given.keySet()))) {
          List<Site> longer = new ArrayList<>(calls);
          longer.add(call.site());
          run(locality.body(callee), null, given, longer);
        }
      }
    }

    private void judge(Body body, int head, ThreadValues values, List<Site> calls) {
      Stmt stmt = body.stmt(head);
      if (Conditions.of(stmt).isEmpty()) {
        return;
      }
      Cause cause = ControlFlow.isLoop(stmt) ? Cause.LOOP : Cause.BRANCH;
      Access meeting = meetings.between(body, head, body.graph.end(stmt));
      if (cause == Cause.BRANCH && meeting == null) {
        cause = Cause.JUMP;
        meeting = jumpedOver(body, stmt);
      }
      if (meeting == null || (cause == Cause.BRANCH && !hasWayRound(body, stmt))) {
        return;
      }
      Span source = null;
      int differing = 0;
      for (Expr condition : Conditions.of(stmt)) {
        Span one = values.source(condition, head);
        source = one != null ? one : source;
        differing += one != null ? 1 : 0;
      }
      // Two bounds that both differ may still give equal trip counts.
      if (differing == 1 && !CyclicLoop.isEven(body, stmt)) {
        found.add(new Divergence(table, body.procedure, cause, stmt, source, meeting, calls));
      }
    }

    private boolean hasWayRound(Body body, Stmt branch) {
      for (List<Stmt> arm : branch.blocks()) {
        if (arm.isEmpty()) {
          return true;
        }
        Stmt last = arm.get(arm.size() - 1);
        boolean stops =
            last instanceof Stmt.Stop
                || (last instanceof Stmt.Invoke invoke
                    && locality.calls().neverReturns(invoke.call()));
        if (!stops
            && !meetings.mayBeBetween(
                body, body.graph.start(arm.get(0)) - 1, body.graph.end(last) + 1)) {
          return true;
        }
      }
      return false;
    }

    private @Nullable Access jumpedOver(Body body, Stmt branch) {
      int end = body.graph.end(branch);
      for (List<Stmt> arm : branch.blocks()) {
        Stmt last = arm.isEmpty() ? null : arm.get(arm.size() - 1);
        if ((last instanceof Stmt.Jump || last instanceof Stmt.Return)
            && !(arm.size() > 1 && Conditions.complains(arm.get(arm.size() - 2)))) {
          int landing = new Guards(body, null).landing(body.graph.start(last));
          int after = Math.min(end, landing);
          for (Stmt holder : body.ancestors(body.graph.start(branch), body.graph.entry())) {
            after =
                ControlFlow.isLoop(holder) && body.graph.end(holder) < landing
                    ? body.graph.start(holder)
                    : after;
          }
          return meetings.between(body, after, Math.max(end, landing));
        }
      }
      return null;
    }
  }
}
