package racefort.dataflow.races;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.flow.ControlFlow;
import racefort.dataflow.symbolic.Scope;
import racefort.ir.Leaf;
import racefort.ir.Procedure;
import racefort.ir.Seq;
import racefort.ir.Stmt;

/** Which positions lead to which, across calls, without passing a gate such as a barrier. */
final class Paths {
  /** The nodes at which a path ends. */
  interface Gate {
    boolean closes(ControlFlow graph, int node);
  }

  private final Graphs graphs;
  private final Gate gate;
  private final Predicate<Stmt> skipIsDoubtful;
  private final IdentityHashMap<Stmt, Paths> oneTrip = new IdentityHashMap<>(2);
  private final Map<ControlFlow, BitSet> closed = new HashMap<>();
  private final Map<ControlFlow, @Nullable BitSet[]> reached = new HashMap<>();

  Paths(Graphs graphs, Gate gate) {
    this(graphs, gate, stmt -> false);
  }

  /** A path also ends where it would skip a gate in a branch or loop that passes the test. */
  Paths(Graphs graphs, Gate gate, Predicate<Stmt> skipIsDoubtful) {
    this.graphs = graphs;
    this.gate = gate;
    this.skipIsDoubtful = skipIsDoubtful;
  }

  /** Whether one thread can go from one to the other. */
  boolean leads(Position from, Position to) {
    for (int level = from.meets(to); level >= 0; level--) {
      if (leaves(from, level) && enters(to, level) && reaches(from.at(level), node(to.at(level)))) {
        return true;
      }
    }
    return false;
  }

  /** The same, by way of a further trip of a loop that holds both. */
  boolean leadsRound(Position from, Position to, Scope loop) {
    int level = levelOf(loop, from);
    if (level < 0 || level > from.meets(to)) {
      return true;
    }
    ControlFlow graph = graphs.of(from.at(level).frame());
    int repeat = graph.repeat(loop.stmt());
    return leaves(from, level)
        && enters(to, level)
        && reaches(from.at(level), repeat)
        && after(graph, repeat).get(node(to.at(level)));
  }

  /** Whether a loop that holds a position can be gone round again and again. */
  boolean goesRoundFreely(Position inside, Scope loop) {
    int level = levelOf(loop, inside);
    if (level < 0) {
      return true;
    }
    ControlFlow graph = graphs.of(inside.at(level).frame());
    int repeat = graph.repeat(loop.stmt());
    return after(graph, repeat).get(repeat);
  }

  /** These paths, but none that begins a further trip of a loop. */
  Paths withinOneTrip(Scope loop) {
    return oneTrip.computeIfAbsent(
        loop.stmt(),
        stmt ->
            new Paths(
                graphs,
                (graph, node) ->
                    gate.closes(graph, node)
                        || (graph.role(node) == ControlFlow.Role.REPEAT
                            && graph.stmt(node) == stmt),
                skipIsDoubtful));
  }

  /** Whether one can go from a position to the end of a scope that holds it. */
  boolean leadsOutOf(Position from, Scope scope) {
    int level = scope.parent() == null ? 0 : levelOf(scope, from);
    ControlFlow graph = graphs.of(from.at(level).frame());
    return leaves(from, level)
        && reaches(from.at(level), scope.parent() == null ? graph.exit() : graph.end(scope.stmt()));
  }

  /** Whether two threads can be at the two at once, when every gate is one that all must pass. */
  boolean coexist(Position one, Position other) {
    int level = one.meets(other);
    if (one.at(level).stmt() == other.at(level).stmt() || leads(one, other) || leads(other, one)) {
      return true;
    }
    if (!leaves(one, level)
        || !enters(one, level)
        || !leaves(other, level)
        || !enters(other, level)) {
      return false;
    }
    // They lie on different branches that part and meet again between two gates.
    ControlFlow graph = graphs.of(one.at(level).frame());
    int first = node(one.at(level));
    int second = node(other.at(level));
    return after(graph, first).intersects(after(graph, second))
        && spread(graph, first, false).intersects(spread(graph, second, false));
  }

  private int levelOf(Scope scope, Position position) {
    Scope frame = scope.parent();
    while (frame != null && frame.call() == null && frame != position.at(0).frame()) {
      frame = frame.parent();
    }
    for (int level = 0; level < position.depth(); level++) {
      if (position.at(level).frame() == frame) {
        return level;
      }
    }
    return -1;
  }

  private boolean leaves(Position position, int level) {
    for (int deeper = level + 1; deeper < position.depth(); deeper++) {
      if (!reaches(position.at(deeper), graphs.of(position.at(deeper).frame()).exit())) {
        return false;
      }
    }
    return true;
  }

  private boolean enters(Position position, int level) {
    for (int deeper = level + 1; deeper < position.depth(); deeper++) {
      ControlFlow graph = graphs.of(position.at(deeper).frame());
      if (!after(graph, graph.entry()).get(node(position.at(deeper)))) {
        return false;
      }
    }
    return true;
  }

  private int node(Position.Stop stop) {
    ControlFlow graph = graphs.of(stop.frame());
    return stop.eachTrip() ? graph.repeat(stop.stmt()) : graph.start(stop.stmt());
  }

  private boolean reaches(Position.Stop from, int node) {
    ControlFlow graph = graphs.of(from.frame());
    boolean task =
        from.stmt() instanceof Stmt.Omp omp
            && (omp.leaf() == Leaf.TASK
                || omp.leaf() == Leaf.TASKLOOP
                || omp.leaf() == Leaf.TARGET);
    return after(graph, task ? graph.end(from.stmt()) : graph.start(from.stmt())).get(node);
  }

  private BitSet after(ControlFlow graph, int node) {
    @Nullable BitSet[] known = reached.computeIfAbsent(graph, key -> new BitSet[key.size()]);
    BitSet nodes = known[node];
    if (nodes == null) {
      nodes = spread(graph, node, true);
      known[node] = nodes;
    }
    return nodes;
  }

  /** The nodes that a path from, or to, {@code origin} arrives at; it passes no closed one. */
  private BitSet spread(ControlFlow graph, int origin, boolean forward) {
    BitSet gates = closed(graph);
    BitSet arrived = new BitSet(graph.size());
    Deque<Integer> pending = new ArrayDeque<>(Seq.of(origin));
    while (!pending.isEmpty()) {
      int node = pending.pop();
      for (int next : forward ? graph.successors(node) : graph.predecessors(node)) {
        if (!arrived.get(next)) {
          arrived.set(next);
          if (!gates.get(next) && !skipsGate(graph, next, origin, gates)) {
            pending.push(next);
          }
        }
      }
    }
    return arrived;
  }

  private boolean skipsGate(ControlFlow graph, int node, int origin, BitSet gates) {
    Stmt stmt = graph.stmt(node);
    if (stmt == null || graph.role(node) != ControlFlow.Role.END || !skipIsDoubtful.test(stmt)) {
      return false;
    }
    int start = graph.start(stmt);
    int gate = gates.nextSetBit(start);
    return gate >= 0
        && gate < node
        && (origin < start || origin > node)
        && !(stmt instanceof Stmt.Omp);
  }

  private BitSet closed(ControlFlow graph) {
    BitSet gates = closed.get(graph);
    if (gates == null) {
      gates = new BitSet();
      // Stored first: a recursive call is taken to pass no gate.
      closed.put(graph, gates);
      for (int node = 0; node < graph.size(); node++) {
        if (gate.closes(graph, node) || callCloses(graph, node)) {
          gates.set(node);
        }
      }
      reached.remove(graph);
    }
    return gates;
  }

  private boolean callCloses(ControlFlow graph, int node) {
    Stmt stmt = graph.stmt(node);
    if (stmt == null || !graph.evaluates(node)) {
      return false;
    }
    for (Procedure callee : graphs.synchronizingCallees(stmt)) {
      ControlFlow body = graphs.of(callee.body());
      if (!spread(body, body.entry(), true).get(body.exit()) && !Graphs.inOtherTeam(graph, stmt)) {
        return true;
      }
    }
    return false;
  }
}
