package racefort.dataflow.locality;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.Site;
import racefort.dataflow.flow.ControlFlow;
import racefort.dataflow.flow.Solver;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Callee;
import racefort.ir.Clause;
import racefort.ir.Directive;
import racefort.ir.Expr;
import racefort.ir.Leaf;
import racefort.ir.Procedure;
import racefort.ir.Stmt;

/**
 * Who last set a threadprivate variable before a parallel region: searched backward through the
 * serial code, into the calls that may set it and out to the callers.
 */
final class History {
  /** A store by one thread, or a region in which every thread stores. */
  record Setter(Body body, Access store, int node, Stmt.@Nullable Omp region) {}

  /** The most serial procedures that are searched on behalf of one region and variable. */
  private static final int MAX_PROCEDURES = 40;

  /** The stores by one thread alone. */
  final List<Setter> alone = new ArrayList<>();

  final List<Setter> teams = new ArrayList<>();

  /** The calls on the way that change the size of later teams. */
  final List<Expr.Call> resizes = new ArrayList<>();

  /** Whether something on the way may have set every thread's copy. */
  boolean doubtful;

  private final Locality locality;
  private final Arguments arguments;
  final Subject subject;
  private final Stmt region;
  private final boolean readOnly;

  /** Whether nothing keeps the region from starting a team when threads call it. */
  private final boolean isUnconditional;

  private final Predicate<Procedure> setting;
  private final Set<Procedure> concurrent;
  private final Map<Procedure, Boolean> entered = new HashMap<>();
  private final Set<Site> left = new HashSet<>();

  /**
   * @param setting the procedures from which a store may be reached
   * @param concurrent those that the region itself reaches
   */
  History(
      Touches touches, DataSharing table, Predicate<Procedure> setting, Set<Procedure> concurrent) {
    locality = touches.locality();
    arguments = new Arguments(locality);
    subject = touches.subject;
    region = table.construct();
    readOnly = !touches.maySet(touches.body.start(table), touches.body.end(table));
    Directive directive = ((Stmt.Omp) region).directive();
    isUnconditional =
        !directive.has(Clause.Kind.IF)
            && !directive.has(Clause.Kind.NUM_THREADS)
            && !Guards.isSwitched(
                touches.body, touches.body.start(table), touches.body.graph.entry());
    this.setting = setting;
    this.concurrent = concurrent;
    climb(touches.body, touches.body.start(table));
  }

  /** A serial store in a loop around the region, which nothing in that loop hands to the team. */
  @Nullable Setter betweenRounds(Body body) {
    for (Stmt loop : body.ancestors(body.graph.start(region), body.graph.entry())) {
      boolean stale = readOnly && ControlFlow.isLoop(loop);
      for (Setter team : teams) {
        stale &= team.body() == body && !body.holds(loop, team.node());
      }
      for (Setter setter : stale ? alone : List.<Setter>of()) {
        if (setter.body() == body && body.holds(loop, setter.node())) {
          return setter;
        }
      }
    }
    return null;
  }

  private void climb(Body body, int node) {
    if (!new Search(body, body.team(node)).from(body.graph, node).get(body.graph.entry())
        || doubtful) {
      return;
    }
    doubtful = locality.program().possibleCallers(body.procedure).size() > MAX_PROCEDURES;
    for (Site site : doubtful ? List.<Site>of() : locality.calls().callers(body.procedure)) {
      if (left.add(site) && !doubtful) {
        Body caller = locality.body(site.caller());
        int at = caller.graph.start(site.stmt());
        doubtful |= caller.team(at) != null && !isUnconditional;
        climb(caller, at);
      }
    }
  }

  /** Whether a call can return without having set it. */
  private boolean passesThrough(Procedure callee) {
    Boolean passes = entered.putIfAbsent(callee, true);
    if (passes == null) {
      Body body = locality.body(callee);
      passes = new Search(body, null).from(body.graph, body.graph.exit()).get(body.graph.entry());
      entered.put(callee, passes);
    }
    return passes;
  }

  private final class Search extends Walk {
    private final Body body;
    private final @Nullable DataSharing outerTeam;
    private final Touches touches;
    private final BitSet judged = new BitSet();
    private final BitSet stops = new BitSet();

    /** {@code outerTeam} is the team that runs the code where the search begins. */
    Search(Body body, @Nullable DataSharing outerTeam) {
      super(Solver.Direction.BACKWARD);
      this.outerTeam = outerTeam;
      this.body = body;
      touches = new Touches(arguments, body, subject, true);
      doubtful |= left.size() + entered.size() > MAX_PROCEDURES;
    }

    @Override
    boolean passes(int node) {
      if (!doubtful && !judged.get(node) && node != body.graph.entry()) {
        judged.set(node);
        stops.set(node, sets(node));
      }
      return !stops.get(node) && !doubtful;
    }

    private boolean sets(int node) {
      Stmt stmt = body.stmt(node);
      doubtful |= body.opaque.get(node);
      DataSharing team = body.team(node);
      if (team != null && team != outerTeam) {
        return false;
      }
      if (Body.leafOf(stmt) == Leaf.PARALLEL) {
        return stmt != region
            && body.graph.role(node) == ControlFlow.Role.END
            && setsInTeam((Stmt.Omp) stmt);
      }
      // Where the threads update their copies too, as with a random seed, each has its own course.
      Touch named = touches.byName(node);
      if (named.write() != null && (named.read() == null || readOnly)) {
        alone.add(new Setter(body, named.write(), node, null));
        return true;
      }
      boolean stopped = false;
      for (Body.Call call :
          body.calling.get(node) ? body.calls(node - 1, node + 1) : List.<Body.Call>of()) {
        stopped |= setsBelow(call.site().call());
      }
      return stopped;
    }

    private boolean setsBelow(Expr.Call call) {
      String name = call.callee().name();
      if (!call.arguments().isEmpty()
          && (name.equals("omp_set_num_threads")
              || (name.equals("omp_set_dynamic")
                  && Boolean.TRUE.equals(Conditions.constant(call.arguments().get(0).value()))))) {
        resizes.add(call);
      }
      boolean stopped = false;
      for (Procedure callee :
          call.callee() instanceof Callee.Declared declared
              ? declared.candidates()
              : List.<Procedure>of()) {
        // What the region's own callees store when called serially is their own business.
        stopped |=
            !doubtful
                && callee.hasBody()
                && setting.test(callee)
                && !concurrent.contains(callee)
                && !passesThrough(callee);
      }
      return stopped;
    }

    private boolean setsInTeam(Stmt.Omp parallel) {
      int start = body.graph.start(parallel);
      Access whole = Access.at(parallel.span(), subject.designator());
      if (ThreadCopies.copiesIn(parallel, subject.variable())) {
        teams.add(new Setter(body, whole, start, parallel));
        return true;
      }
      Setter one = null;
      for (int node = touches.next(start + 1);
          node < body.graph.end(parallel);
          node = touches.next(node + 1)) {
        Touch touch = touches.at(node);
        if (!touch.sets()) {
          continue;
        }
        boolean oneThread = false;
        for (Stmt holder : body.ancestors(node, start)) {
          oneThread |= Guards.isForOneThread(holder) && Body.leafOf(holder) != Leaf.SECTION;
        }
        if (!oneThread || touch.write() == null) {
          teams.add(
              new Setter(body, touch.write() != null ? touch.write() : whole, node, parallel));
          return true;
        }
        one = one != null ? one : new Setter(body, touch.write(), node, null);
      }
      if (one != null) {
        alone.add(one);
      }
      return one != null;
    }
  }
}
