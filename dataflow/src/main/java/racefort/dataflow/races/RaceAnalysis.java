package racefort.dataflow.races;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.Facts;
import racefort.dataflow.calls.Calls;
import racefort.dataflow.effects.Access;
import racefort.dataflow.effects.Doubt;
import racefort.dataflow.effects.Effects;
import racefort.dataflow.effects.Footprint;
import racefort.dataflow.effects.Summary;
import racefort.dataflow.symbolic.Root;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Step;
import racefort.ir.Clause;
import racefort.ir.Leaf;
import racefort.ir.Procedure;
import racefort.ir.Seq;
import racefort.ir.Stmt;
import racefort.ir.Stmts;

/** The conflict engine's entry point. One thread uses it at a time. */
public final class RaceAnalysis {
  private static final int MOST_CALLER_LEVELS = 3;

  /** A task that may still use a variable when the scope that owns the variable ends. */
  public record Escape(Scope task, Access access, Scope owner) {}

  /** A doubt about some outermost constructs; {@code variable} is empty if it concerns any. */
  public record Unsure(List<Stmt> constructs, Doubt doubt, String variable) {}

  /** What was found from one procedure. */
  public record Outcome(List<Conflict> conflicts, List<Escape> escapes, List<Unsure> doubts) {
    Outcome() {
      this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }
  }

  private final Effects effects;
  private final Graphs graphs;
  private final Paths barrierFree;
  private final Paths surelyBarrierFree;
  private final Answers answers = new Answers();

  public RaceAnalysis(Facts facts) {
    effects = new Effects(facts);
    graphs = new Graphs(effects);
    barrierFree = new Paths(graphs, Graphs::isBarrier);
    surelyBarrierFree = new Paths(graphs, Graphs::isBarrier, stmt -> true);
  }

  /** Looks at the constructs that a procedure holds. */
  public Outcome ofConstructs(Procedure procedure) {
    Outcome outcome = new Outcome();
    if (!Stmts.any(
        procedure.body(),
        stmt ->
            Stmts.isConstruct(stmt) || (stmt instanceof Stmt.Omp omp && omp.leaf() == Leaf.LOOP))) {
      return outcome;
    }
    if (procedure.body().get(0) instanceof Stmt.Opaque declaration) {
      // It may have declared any variable saved, private to a thread, or an array.
      Doubt doubt =
          new Doubt(Doubt.Kind.UNPARSED_STATEMENT, declaration.reason(), declaration.span());
      outcome.doubts.add(new Unsure(Stmts.outermostConstructs(procedure.body()), doubt, ""));
    }
    Summary summary = effects.own(procedure, false);
    for (Scope construct : summary.constructs()) {
      Region.Kind kind = kindOf(construct);
      if (kind != null) {
        search(kind, construct, summary, outcome);
      } else if (Stmts.isConstruct(construct.stmt())
          && outermost(Objects.requireNonNull(construct.parent())).isEmpty()) {
        boolean concurrent = construct.isDeferred();
        for (Doubt doubt : new Footprint(effects, summary, construct).doubts()) {
          if (concurrent || doubt.kind() == Doubt.Kind.UNPARSED_DIRECTIVE) {
            outcome.doubts.add(new Unsure(Seq.of(construct.stmt()), doubt, ""));
          }
        }
      }
    }
    return outcome;
  }

  /**
   * Looks at the tasks and worksharing directives that lie outside a procedure's own teams. It
   * comes after {@link #ofConstructs} for all procedures, which shows what the teams in sight
   * reach.
   */
  public Outcome ofOrphans(Procedure procedure, Set<Procedure> reachedByConstructs) {
    Outcome outcome = new Outcome();
    boolean reached = reachedByConstructs.contains(procedure);
    boolean offloads =
        hasOrphan(
            procedure.body(),
            omp -> omp.leaf() == Leaf.TARGET && omp.directive().has(Clause.Kind.NOWAIT));
    boolean spawns =
        hasOrphan(
            procedure.body(),
            omp ->
                omp.leaf() == Leaf.TASK
                    || (omp.leaf() == Leaf.TASKLOOP && omp.directive().has(Clause.Kind.NOGROUP)));
    boolean shares = !reached && hasOrphan(procedure.body(), omp -> omp.leaf().isWorksharing());
    boolean unseen =
        !reached && (spawns || shares) && mayBeCalledUnseen(procedure, MOST_CALLER_LEVELS, spawns);
    boolean passesOn = effects.isSummarized(procedure) && effects.callee(procedure).spawns();
    if (offloads || passesOn || (spawns && (reached || unseen))) {
      search(Region.Kind.TASKS, procedure, outcome);
    }
    if (shares && unseen) {
      search(Region.Kind.UNSEEN_TEAM, procedure, outcome);
    }
    return outcome;
  }

  /** The procedures that the constructs looked at so far may call. */
  public Set<Procedure> reached() {
    return effects.summarized();
  }

  /** The procedures called so far that make tasks, themselves or through their own callees. */
  public List<Procedure> spawning() {
    return effects.spawning();
  }

  /** Looks at a procedure that threads call from outside, each with its own arguments. */
  public Outcome ofCallsByThreads(Procedure procedure) {
    Outcome outcome = new Outcome();
    search(Region.Kind.UNSEEN_CALLERS, procedure, outcome);
    return outcome;
  }

  /** The outermost construct of each procedure on the way to a scope. */
  public static List<Stmt> outermost(Scope inner) {
    List<Stmt> found = new ArrayList<>();
    Stmt candidate = null;
    for (Scope scope = inner; scope != null; scope = scope.parent()) {
      if (scope.parent() != null && scope.call() == null) {
        candidate = Stmts.isConstruct(scope.stmt()) ? scope.stmt() : candidate;
      } else if (candidate != null) {
        found.add(candidate);
        candidate = null;
      }
    }
    return found;
  }

  /** The outermost constructs that trouble between accesses in these scopes counts against. */
  public static List<Stmt> affected(Region region, List<Scope> scopes, boolean withTasks) {
    List<Stmt> constructs = new ArrayList<>(outermost(region.scope()));
    for (Scope inner : withTasks ? scopes : Seq.<Scope>of()) {
      for (Scope scope : inner.below(region.scope())) {
        if (scope.isDeferred()) {
          constructs.addAll(outermost(scope));
        }
      }
    }
    return constructs;
  }

  private void search(Region.Kind kind, Procedure procedure, Outcome outcome) {
    Summary summary = effects.own(procedure, true);
    search(kind, summary.body(), summary, outcome);
  }

  private void search(Region.Kind kind, Scope scope, Summary summary, Outcome outcome) {
    Region region =
        new Region(kind, scope, summary, new Footprint(effects, summary, scope), answers);
    Tasks tasks =
        (kind == Region.Kind.TEAM || kind == Region.Kind.TASKS) && summary.spawnsIn(scope)
            ? new Tasks(region, graphs)
            : null;
    Threads threads = new Threads(region, graphs, barrierFree, surelyBarrierFree);
    ConflictSearch search =
        new ConflictSearch(region, new PairJudge(region, threads, tasks, graphs, effects.facts()));
    search.run();
    outcome.conflicts.addAll(search.conflicts());
    for (ConflictSearch.Unsettled unsettled : search.doubts()) {
      outcome.doubts.add(
          new Unsure(
              affected(region, unsettled.scopes(), true), unsettled.doubt(), unsettled.variable()));
    }
    List<Stmt> constructs = outermost(scope);
    for (Doubt doubt : region.footprint().doubts()) {
      outcome.doubts.add(new Unsure(constructs, doubt, ""));
    }
    if (tasks != null) {
      addEscapes(region, tasks, outcome);
    }
  }

  private static void addEscapes(Region region, Tasks tasks, Outcome outcome) {
    for (Root root : region.summary().roots()) {
      Scope owner = root.scope() != null ? root.scope() : region.scope();
      if (!root.isCreatedIn(region.scope())
          || (owner == region.scope() && region.kind() == Region.Kind.TEAM)
          || (owner.procedure().kind() == Procedure.Kind.PROGRAM && owner.parent() == null)) {
        continue;
      }
      List<Access> accesses = new ArrayList<>(region.footprint().writes(root));
      accesses.addAll(region.footprint().reads(root, Seq.of()));
      for (Access access : accesses) {
        List<Scope> inside = tasks.deferred(owner, access.scope());
        boolean waits =
            owner.omp() != null
                && owner.omp().leaf().isWorksharing()
                && !owner.has(Clause.Kind.NOWAIT);
        if (!waits
            && !inside.isEmpty()
            && !access.location().steps().contains(Step.Deref.TARGET)
            && tasks.outlives(inside.get(0), access.scope(), owner)) {
          outcome.escapes.add(new Escape(inside.get(0), access, owner));
          break;
        }
      }
    }
  }

  private static Region.@Nullable Kind kindOf(Scope construct) {
    Stmt.Omp omp = construct.omp();
    if (omp == null) {
      return Region.Kind.CONCURRENT;
    }
    return switch (omp.leaf()) {
      case PARALLEL -> Region.Kind.TEAM;
      case TEAMS -> Region.Kind.LEAGUE;
      case SIMD -> Region.Kind.LANES;
      case TASKLOOP -> Region.Kind.ITERATIONS;
      case LOOP -> isDividedByTeam(construct, omp) ? null : Region.Kind.ITERATIONS;
      default -> null;
    };
  }

  private static boolean isDividedByTeam(Scope loop, Stmt.Omp omp) {
    Scope outer = loop.parent();
    while (outer != null && outer.omp() == null) {
      outer = outer.parent();
    }
    return outer != null
        && (outer.is(Leaf.PARALLEL) || outer.is(Leaf.TEAMS))
        && !Worksharing.bindsTo(omp, "thread");
  }

  private static boolean hasOrphan(List<Stmt> block, Predicate<Stmt.Omp> test) {
    for (Stmt stmt : block) {
      if (stmt instanceof Stmt.Omp omp && test.test(omp)) {
        return true;
      } else if (stmt instanceof Stmt.Omp omp
          && (omp.leaf() == Leaf.PARALLEL
              || omp.leaf() == Leaf.TEAMS
              || omp.leaf() == Leaf.TARGET)) {
        continue;
      }
      for (List<Stmt> nested : stmt.blocks()) {
        if (hasOrphan(nested, test)) {
          return true;
        }
      }
    }
    return false;
  }

  /** {@code beyond} is the answer for callers further up than {@code levels}. */
  private boolean mayBeCalledUnseen(Procedure procedure, int levels, boolean beyond) {
    if (procedure.kind() == Procedure.Kind.PROGRAM || levels == 0) {
      return beyond && procedure.kind() != Procedure.Kind.PROGRAM;
    }
    Calls calls = effects.facts().calls();
    return !calls.anyCaller(procedure, site -> site.caller() != procedure)
        || calls.anyCaller(
            procedure,
            site ->
                site.caller() != procedure && mayBeCalledUnseen(site.caller(), levels - 1, beyond));
  }
}
