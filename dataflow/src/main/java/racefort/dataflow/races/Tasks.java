package racefort.dataflow.races;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.effects.Access;
import racefort.dataflow.effects.Doubt;
import racefort.dataflow.flow.ControlFlow;
import racefort.dataflow.symbolic.Scope;
import racefort.ir.Clause;
import racefort.ir.Leaf;
import racefort.ir.Stmt;

/** When a task may still run while its siblings, or the code that made it, go on. */
final class Tasks {
  private final Region region;
  private final Graphs graphs;
  private final TaskDependences dependences;
  private final boolean hasUnfollowedClause;
  private final Map<Scope, Paths> untilWaited = new HashMap<>();
  private final Map<Scope, Paths> untilGroupEnds = new HashMap<>();

  Tasks(Region region, Graphs graphs) {
    this.region = region;
    this.graphs = graphs;
    this.dependences = new TaskDependences(region);
    this.hasUnfollowedClause =
        region.summary().constructs().stream()
            .anyMatch(task -> task.isIn(region.scope()) && hangsOnEvents(task));
  }

  /** A detached task ends when an event is fulfilled, and NOWAIT may take a condition. */
  private static boolean hangsOnEvents(Scope task) {
    Stmt.Omp omp = task.omp();
    Clause nowait = omp == null ? null : omp.directive().clause(Clause.Kind.NOWAIT);
    return task.has(Clause.Kind.DETACH) || (nowait != null && !nowait.values().isEmpty());
  }

  /** The deferred leaves of the region's team from {@code outer} down to {@code inner}. */
  List<Scope> deferred(Scope outer, Scope inner) {
    List<Scope> tasks = new ArrayList<>(0);
    for (Scope scope : inner.below(region.scope())) {
      if (scope.isDeferred() && scope != outer && scope.isIn(outer)) {
        tasks.add(scope);
      }
      if (scope.startsTeam()) {
        break;
      }
    }
    return tasks;
  }

  List<Pairing> pairings(Access first, Access second) {
    List<Pairing> pairings = new ArrayList<>(0);
    Scope common = Worksharing.common(first.scope(), second.scope());
    for (Scope task : deferred(region.scope(), common)) {
      addPairings(first, task, second, task, Objects.requireNonNull(task.parent()), pairings);
    }
    List<Scope> firstTasks = deferred(common, first.scope());
    List<Scope> secondTasks = deferred(common, second.scope());
    if (!firstTasks.isEmpty() || !secondTasks.isEmpty()) {
      addPairings(
          first,
          firstTasks.isEmpty() ? null : firstTasks.get(0),
          second,
          secondTasks.isEmpty() ? null : secondTasks.get(0),
          common,
          pairings);
    }
    return pairings;
  }

  /** Whether what a task holds at {@code inner} may still run when a scope around it ends. */
  boolean outlives(Scope task, Scope inner, Scope outer) {
    return pathsFor(task, inner).leadsOutOf(positionOf(task), outer);
  }

  private void addPairings(
      Access first,
      @Nullable Scope firstTask,
      Access second,
      @Nullable Scope secondTask,
      Scope common,
      List<Pairing> pairings) {
    Position one = firstTask != null ? positionOf(firstTask) : positionOf(first);
    Position other = secondTask != null ? positionOf(secondTask) : positionOf(second);
    Paths fromFirst = firstTask == null ? null : pathsFor(firstTask, first.scope());
    Paths fromSecond = secondTask == null ? null : pathsFor(secondTask, second.scope());
    List<Scope> around = common.below(region.scope());
    // A callee's own analysis has the pairs within one call of it.
    int ownDepth = 0;
    while (ownDepth < around.size() && around.get(ownDepth).call() == null) {
      ownDepth++;
    }
    List<Pairing> found = new ArrayList<>();
    int order = compare(one, other);
    if (ownDepth == around.size()
        && ((order < 0 && fromFirst != null && fromFirst.leads(one, other))
            || (order > 0 && fromSecond != null && fromSecond.leads(other, one)))) {
      found.add(pairing(around, around.size()));
    }
    for (int at = 0; at < ownDepth; at++) {
      Scope loop = around.get(at);
      if (loop.isLoop()
          && ((fromFirst != null && fromFirst.leadsRound(one, other, loop))
              || (fromSecond != null && fromSecond.leadsRound(other, one, loop)))) {
        found.add(pairing(around, at));
      }
    }
    for (Pairing pairing : found) {
      boolean awaited =
          (firstTask == null || !escapes(firstTask, first.scope()))
              && (secondTask == null || !escapes(secondTask, second.scope()));
      Scope firstSibling =
          firstTask != null ? firstTask : dependences.undeferred(common, first.scope());
      Scope secondSibling =
          secondTask != null ? secondTask : dependences.undeferred(common, second.scope());
      if (!pairing.separates(first.location().root())
          && !(awaited && dependences.order(firstSibling, secondSibling, pairing))) {
        pairings.add(pairing);
      }
    }
  }

  /** The first {@code same} scopes are in one run, and the next, a loop, is in different trips. */
  private Pairing pairing(List<Scope> around, int same) {
    Pairing pairing = new Pairing(region, Conflict.Relation.TASKS);
    pairing.aligned.add(region.scope());
    pairing.doubt = hasUnfollowedClause ? Doubt.Kind.TASK_ORDER : null;
    pairing.aligned.addAll(around.subList(0, same));
    if (same < around.size() && !around.get(same).indices().isEmpty()) {
      pairing.divideBy(around.get(same).indices());
    }
    return pairing;
  }

  private int compare(Position one, Position other) {
    int level = one.meets(other);
    ControlFlow graph = graphs.of(one.at(level).frame());
    int order =
        Integer.compare(graph.start(one.at(level).stmt()), graph.start(other.at(level).stmt()));
    // A task's own clauses are read before it starts; what its caller's statement does comes after.
    return order != 0 ? order : Integer.compare(other.depth(), one.depth());
  }

  /** Whether {@code inner} lies in a descendant that may outlast {@code task}. */
  private boolean escapes(Scope task, Scope inner) {
    List<Scope> nested = deferred(task, inner);
    return !nested.isEmpty() && outlives(nested.get(0), inner, task);
  }

  private Paths pathsFor(Scope task, Scope inner) {
    boolean child = !escapes(task, inner);
    return (child ? untilWaited : untilGroupEnds)
        .computeIfAbsent(
            task, key -> new Paths(graphs, (graph, node) -> completes(task, child, graph, node)));
  }

  @SuppressWarnings("ReferenceEquality") // A statement is known by identity.
  private boolean completes(Scope task, boolean child, ControlFlow graph, int node) {
    if (graph.role(node) != ControlFlow.Role.END || !(graph.stmt(node) instanceof Stmt.Omp omp)) {
      return false;
    } else if (omp.leaf() == Leaf.TASKGROUP
        || (omp.leaf() == Leaf.TASKLOOP && !omp.directive().has(Clause.Kind.NOGROUP))) {
      return task.below(region.scope()).stream().anyMatch(scope -> scope.omp() == omp);
    } else if (omp.directive().has(Clause.Kind.DEPEND)) {
      return child && dependences.waitsFor(omp, task);
    }
    return (child && omp.leaf() == Leaf.TASKWAIT && !Graphs.inOtherTeam(graph, omp))
        || Graphs.isBarrier(graph, node);
  }

  private Position positionOf(Scope task) {
    return Position.of(
        region, Objects.requireNonNull(task.parent()), task.stmt(), graphs::synchronizes);
  }

  private Position positionOf(Access access) {
    return Position.of(region, access.scope(), access.origin().stmt(), graphs::synchronizes);
  }
}
