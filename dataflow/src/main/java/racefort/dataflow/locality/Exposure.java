package racefort.dataflow.locality;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.flow.ControlFlow;
import racefort.dataflow.flow.Solver;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Stmt;

/**
 * The reads that a subject's value at one node can reach with no store on the way. Anything that
 * may store to any part of it counts as a store, and a loop that holds one is taken to run, so what
 * is found here is seldom an accident of the analysis.
 */
final class Exposure extends Walk {
  /** How a read stands to the stores that come before it on other paths. */
  enum Kind {
    /** There are none, apart from updates that read the subject themselves. */
    NEVER_SET,
    /** They come later in a loop, whose first iteration makes the read. */
    CARRIED,
    /** They are made by one thread, and the read by any. */
    ONE_THREAD,
    /** They are under one condition, and the read is made whether or not that holds. */
    SOMETIMES,
    /** They are under conditions that have no visible bearing on the read, but the data may. */
    PERHAPS,
    /** The conditions may well rule the path out. */
    DOUBTFUL
  }

  /** {@code store} is the nearest of the stores that come before it on other paths. */
  record Read(
      int node, Access access, Touch.Certainty certainty, Kind kind, @Nullable Access store) {
    boolean isUnset() {
      return kind == Kind.NEVER_SET || kind == Kind.CARRIED;
    }
  }

  /** Each read costs a walk, and the first few tell the story. */
  private static final int MAX_READS = 8;

  private final Touches touches;
  private final Body body;
  private final ControlFlow graph;
  private final @Nullable DataSharing scope;
  private final int origin;
  private final int start;
  private final int limit;
  private final boolean followsAborts;
  private BitSet reached = new BitSet();
  private boolean hasDeadStore;

  private Exposure(
      Touches touches, @Nullable DataSharing scope, int origin, boolean followsAborts) {
    super(Solver.Direction.FORWARD);
    this.touches = touches;
    this.scope = scope;
    this.origin = origin;
    this.followsAborts = followsAborts;
    body = touches.body;
    graph = body.graph;
    start = body.start(scope);
    limit = body.end(scope);
  }

  /** From the start of a leaf, or of the procedure for null, to its end. */
  static Exposure within(Touches touches, @Nullable DataSharing scope) {
    return after(touches, scope, touches.body.start(scope));
  }

  /** From just after a node to the end of a leaf around it. */
  static Exposure after(Touches touches, @Nullable DataSharing scope, int origin) {
    // Telling which calls abort lowers their callees, so it waits until there is a read to doubt.
    Exposure quick = new Exposure(touches, scope, origin, false).run();
    return quick.nextRead(0) < 0 || !quick.passesAbort()
        ? quick
        : new Exposure(touches, scope, origin, true).run();
  }

  /** In source order. */
  List<Read> reads() {
    List<Read> reads = new ArrayList<>();
    for (int node = nextRead(0); node >= 0 && reads.size() < MAX_READS; node = nextRead(node + 1)) {
      Touch touch = touches.at(node);
      List<Integer> stores = storesBefore(node);
      // What guards the read may be switched off by the same constant as the store, out of sight.
      Kind kind =
          hasDeadStore && new Guards(body, scope).isGuarded(node)
              ? Kind.DOUBTFUL
              : new Paths(touches, scope).judge(node, stores, origin);
      Access store = null;
      for (int other : stores) {
        store = store == null || other < node ? touches.at(other).write() : store;
      }
      reads.add(
          new Read(node, Objects.requireNonNull(touch.read()), touch.certainty(), kind, store));
    }
    return reads;
  }

  /** Whether some path stores to the subject without reading it first. */
  boolean setsAfresh() {
    for (int node = touches.next(0); node < limit; node = touches.next(node + 1)) {
      if (reached.get(node) && isFreshStore(node)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the value lasts to the end of the scope on some path. */
  boolean mayLast() {
    return reached.get(limit);
  }

  /** Whether the value lasts to the end of the scope on every path that gets there. */
  boolean survives() {
    return reached.get(limit) && storesBefore(limit).isEmpty();
  }

  @Override
  boolean passes(int node) {
    if (node >= limit || node <= start || node == origin || touches.at(node).sets()) {
      return false;
    }
    return !followsAborts || !aborts(node);
  }

  private boolean aborts(int node) {
    return graph.stmt(node) instanceof Stmt.Invoke invoke
        && touches.locality().calls().neverReturns(invoke.call());
  }

  private boolean passesAbort() {
    for (int node = reached.nextSetBit(0); node >= 0; node = reached.nextSetBit(node + 1)) {
      if (aborts(node)) {
        return true;
      }
    }
    return false;
  }

  @Override
  boolean crosses(int from, int to) {
    if (graph.role(from) != ControlFlow.Role.HEAD) {
      return true;
    }
    Stmt stmt = body.stmt(from);
    if (stmt instanceof Stmt.If branch) {
      Boolean constant = Conditions.constant(branch.condition());
      boolean live = constant == null || to == graph.successors(from)[constant ? 0 : 1];
      hasDeadStore |= !live && touches.maySet(from, graph.end(from));
      return live;
    }
    return to != graph.end(from)
        || !ControlFlow.isLoop(stmt)
        || (from <= origin && origin <= to)
        || !touches.maySet(from, to);
  }

  private Exposure run() {
    reached = from(graph, origin);
    if (origin == graph.entry()) {
      reached.set(origin);
    } else {
      reached.clear(origin);
    }
    return this;
  }

  private int nextRead(int first) {
    for (int node = touches.next(first); node < limit; node = touches.next(node + 1)) {
      if (reached.get(node)
          && touches.at(node).read() != null
          && !(graph.stmt(node) instanceof Stmt.If branch
              && Conditions.constant(branch.condition()) != null)) {
        return node;
      }
    }
    return -1;
  }

  private boolean isFreshStore(int node) {
    Touch touch = touches.at(node);
    return touch.sets() && touch.read() == null;
  }

  /** The first store on each of the other paths from the origin to a node. */
  private List<Integer> storesBefore(int target) {
    List<Integer> stores = new ArrayList<>();
    for (int node = touches.next(0); node < limit; node = touches.next(node + 1)) {
      if (reached.get(node) && isFreshStore(node)) {
        stores.add(node);
      }
    }
    if (stores.isEmpty()) {
      return stores;
    }
    BitSet leading =
        new Walk(Solver.Direction.BACKWARD) {
          @Override
          boolean passes(int node) {
            return node != origin && node > start;
          }
        }.from(graph, target);
    stores.removeIf(store -> !leading.get(store));
    return stores;
  }
}
