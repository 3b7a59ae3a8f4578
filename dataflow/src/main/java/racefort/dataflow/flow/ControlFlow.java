package racefort.dataflow.flow;

import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import racefort.ir.Leaf;
import racefort.ir.Stmt;

/**
 * The paths that one thread can take through a list of statements. Nodes are numbered in source
 * order, so a compound statement holds exactly the nodes from its start to its end. Callers only
 * read the arrays that they are given.
 *
 * <p>A head's successors are in the order of the statement's blocks; the way past them comes last.
 * A counted loop evaluates its bounds once, so its back edge leads to its body, while that of DO
 * WHILE leads to its head. A jump to a label outside the list leads to the exit.
 */
public final class ControlFlow {
  /** What a node stands for. */
  public enum Role {
    ENTRY,
    EXIT,
    /** A statement with no block. */
    SIMPLE,
    /** Where a compound statement, or any directive, begins. */
    HEAD,
    /** The end of one iteration of a counted loop: it leads to REPEAT and to END. */
    LATCH,
    /** On a loop's back edge. */
    REPEAT,
    /** Where a compound statement ends. */
    END
  }

  private static final int[] NONE = {};

  private final IdentityHashMap<Stmt, Integer> starts = new IdentityHashMap<>();
  private final Map<Integer, Integer> labels = new HashMap<>();
  private final @Nullable Stmt[] stmts;
  private final @Nullable Stmt[] parents;
  private final Role[] roles;
  private final int[] ends;
  private final int[] blockEnds;
  private final int[][] successors;
  private final int[][] predecessors;

  private ControlFlow(List<Stmt> body) {
    int size = count(body) + 2;
    stmts = new Stmt[size];
    parents = new Stmt[size];
    roles = new Role[size];
    ends = new int[size];
    blockEnds = new int[size];
    successors = new int[size][];
    predecessors = new int[size][];
    roles[0] = Role.ENTRY;
    roles[size - 1] = Role.EXIT;
    number(body, null, 1);
    successors[size - 1] = NONE;
    successors[0] = new int[] {link(body, size - 1)};
    invert();
  }

  public static ControlFlow of(List<Stmt> body) {
    return new ControlFlow(body);
  }

  public int size() {
    return roles.length;
  }

  public int entry() {
    return 0;
  }

  public int exit() {
    return roles.length - 1;
  }

  /** A simple statement's node, or the head of a compound one. */
  public int start(Stmt stmt) {
    Integer node = starts.get(stmt);
    if (node == null) {
      throw new IllegalArgumentException("line " + stmt.span().line() + " is not in this graph");
    }
    return node;
  }

  /** Where a compound statement or a directive ends; a simple statement's own node. */
  public int end(Stmt stmt) {
    return ends[start(stmt)];
  }

  /** The same for the statement that starts at a node. */
  public int end(int start) {
    return ends[start];
  }

  /** The last node of the list that a statement is in; the exit, for the outermost list. */
  public int endOfBlock(Stmt stmt) {
    return blockEnds[start(stmt)];
  }

  /** The node that is passed only on the way to a further iteration. */
  public int repeat(Stmt loop) {
    if (!isLoop(loop)) {
      throw new IllegalArgumentException("line " + loop.span().line() + " is not a loop");
    }
    return end(loop) - 1;
  }

  /** Null for the entry and the exit. */
  public @Nullable Stmt stmt(int node) {
    return stmts[node];
  }

  public Role role(int node) {
    return roles[node];
  }

  public int[] successors(int node) {
    return successors[node];
  }

  public int[] predecessors(int node) {
    return predecessors[node];
  }

  /** The statement that directly holds it, if one in this graph does. */
  public @Nullable Stmt parent(Stmt stmt) {
    return parents[start(stmt)];
  }

  /** Whether a node is where its statement's own expressions are evaluated. */
  public boolean evaluates(int node) {
    return roles[node] == Role.SIMPLE || roles[node] == Role.HEAD;
  }

  public static boolean isLoop(Stmt stmt) {
    return isCounted(stmt) || stmt instanceof Stmt.While;
  }

  private static boolean isCounted(Stmt stmt) {
    return stmt instanceof Stmt.Do
        || stmt instanceof Stmt.Concurrent
        || stmt instanceof Stmt.Forall;
  }

  private static boolean isCompound(Stmt stmt) {
    return stmt instanceof Stmt.Nest || stmt instanceof Stmt.If || stmt instanceof Stmt.Select;
  }

  private static int count(List<Stmt> block) {
    int count = 0;
    for (Stmt stmt : block) {
      count++;
      if (isCompound(stmt)) {
        count += isCounted(stmt) ? 3 : isLoop(stmt) ? 2 : 1;
        for (List<Stmt> nested : stmt.blocks()) {
          count += count(nested);
        }
      }
    }
    return count;
  }

  private int number(List<Stmt> block, @Nullable Stmt parent, int first) {
    int next = first;
    for (Stmt stmt : block) {
      int start = next;
      starts.put(stmt, start);
      parents[start] = parent;
      next = place(stmt, isCompound(stmt) ? Role.HEAD : Role.SIMPLE, next);
      if (isCompound(stmt)) {
        for (List<Stmt> nested : stmt.blocks()) {
          next = number(nested, stmt, next);
        }
        next = isCounted(stmt) ? place(stmt, Role.LATCH, next) : next;
        next = isLoop(stmt) ? place(stmt, Role.REPEAT, next) : next;
        next = place(stmt, Role.END, next);
      } else if (stmt instanceof Stmt.Label label) {
        labels.put(label.id(), start);
      }
      ends[start] = next - 1;
    }
    for (int start = first; start < next; start = ends[start] + 1) {
      blockEnds[start] = parent == null ? exit() : next - 1;
    }
    return next;
  }

  private int place(Stmt stmt, Role role, int node) {
    stmts[node] = stmt;
    roles[node] = role;
    return node + 1;
  }

  /** Links a block that goes on to {@code after}, and returns its first node. */
  private int link(List<Stmt> block, int after) {
    int next = after;
    for (int at = block.size() - 1; at >= 0; at--) {
      Stmt stmt = block.get(at);
      int start = start(stmt);
      if (isCompound(stmt)) {
        successors[ends[start]] = new int[] {next};
        successors[start] = enter(stmt, start, ends[start]);
      } else {
        successors[start] = leave(stmt, next);
      }
      next = start;
    }
    return next;
  }

  private int[] leave(Stmt stmt, int next) {
    if (stmt instanceof Stmt.Jump jump) {
      int count = jump.labels().size();
      int[] targets = new int[jump.mayFallThrough() ? count + 1 : count];
      Arrays.fill(targets, next);
      for (int at = 0; at < count; at++) {
        targets[at] = labels.getOrDefault(jump.labels().get(at), exit());
      }
      return targets;
    }
    if (stmt instanceof Stmt.Stop) {
      return NONE;
    }
    return new int[] {stmt instanceof Stmt.Return ? exit() : next};
  }

  private int[] enter(Stmt stmt, int head, int end) {
    if (stmt instanceof Stmt.If branch) {
      return new int[] {link(branch.then(), end), link(branch.otherwise(), end)};
    }
    if (stmt instanceof Stmt.Select select) {
      return enterArms(select.arms(), end);
    }
    List<Stmt> body = ((Stmt.Nest) stmt).body();
    if (stmt instanceof Stmt.While loop) {
      successors[end - 1] = new int[] {head};
      int first = link(body, end - 1);
      return loop.condition() == null ? new int[] {first} : new int[] {first, end};
    }
    if (isCounted(stmt)) {
      int first = link(body, end - 2);
      successors[end - 2] = new int[] {end - 1, end};
      successors[end - 1] = new int[] {first};
      return new int[] {first, end};
    }
    Leaf leaf = stmt instanceof Stmt.Omp omp && !body.isEmpty() ? omp.leaf() : null;
    if (leaf == Leaf.SECTIONS) {
      int[] sections = new int[body.size()];
      for (int at = 0; at < sections.length; at++) {
        sections[at] = link(body.subList(at, at + 1), end);
      }
      return sections;
    }
    int first = link(body, end);
    boolean optional = leaf == Leaf.SINGLE || leaf == Leaf.MASKED || leaf == Leaf.TASK;
    return optional ? new int[] {first, end} : new int[] {first};
  }

  private int[] enterArms(List<Stmt.Arm> arms, int end) {
    int[] targets = new int[arms.size() + 1];
    boolean complete = false;
    for (int at = 0; at < arms.size(); at++) {
      targets[at] = link(arms.get(at).body(), end);
      complete |= arms.get(at).isDefault();
    }
    targets[arms.size()] = end;
    return complete ? Arrays.copyOf(targets, arms.size()) : targets;
  }

  private void invert() {
    int[] counts = new int[size()];
    for (int[] targets : successors) {
      for (int target : targets) {
        counts[target]++;
      }
    }
    for (int node = 0; node < size(); node++) {
      predecessors[node] = new int[counts[node]];
    }
    for (int node = size() - 1; node >= 0; node--) {
      for (int target : successors[node]) {
        predecessors[target][--counts[target]] = node;
      }
    }
  }
}
