package racefort.dataflow.locality;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Boolean formulas over tests {@code quantity <= bound}, as reduced ordered decision diagrams.
 * Equal formulas are the same number, so one that cannot hold is {@link #FALSE}.
 */
final class Formulas {
  static final int FALSE = 0;
  static final int TRUE = 1;

  /** The budget of one question is spent. */
  static final class OutOfSteps extends RuntimeException {
    private static final long serialVersionUID = 1;

    OutOfSteps() {
      super(null, null, false, false);
    }
  }

  private record Node(int quantity, double bound, int within, int above) {
    // Spelled out because a record's own are slow to link and to run.
    @Override
    public boolean equals(Object other) {
      return other instanceof Node node
          && quantity == node.quantity
          && bound == node.bound
          && within == node.within
          && above == node.above;
    }

    @Override
    public int hashCode() {
      return ((quantity * 31 + Double.hashCode(bound)) * 0x9E3779B1 + within) * 0x9E3779B1 + above;
    }
  }

  /** What a step costs, where a look at one operand or statement costs one. */
  static final int STEP = 16;

  private static final int BUDGET = 22_000 * STEP;
  private static final Node LEAF = new Node(Integer.MAX_VALUE, 0, FALSE, FALSE);

  private final List<Node> nodes = new ArrayList<>(List.of(LEAF, LEAF));
  private final Map<Node, Integer> numbers = new HashMap<>();
  private final Map<Long, Integer> combined = new HashMap<>();
  private final Map<Integer, BitSet> supports = new HashMap<>();
  private int spent;

  void step() {
    charge(STEP);
  }

  void charge(int cost) {
    spent += cost;
    if (spent > BUDGET) {
      throw new OutOfSteps();
    }
  }

  /** The test, or its opposite if {@code holds} is false. */
  int atMost(int quantity, double bound, boolean holds) {
    // Adding zero makes minus zero the same bound as zero.
    return make(quantity, bound + 0.0, holds ? TRUE : FALSE, holds ? FALSE : TRUE);
  }

  int and(int first, int second) {
    return combine(FALSE, first, second);
  }

  int or(int first, int second) {
    return combine(TRUE, first, second);
  }

  /** What is left of a formula when some quantities take new values. */
  int forget(int formula, BitSet quantities) {
    return formula <= TRUE || quantities.isEmpty()
        ? formula
        : forget(formula, quantities, new HashMap<>());
  }

  /** The quantities that a formula tests. Callers only read the set. */
  BitSet support(int formula) {
    BitSet support = supports.get(formula);
    if (support == null) {
      support = new BitSet();
      if (formula > TRUE) {
        Node node = nodes.get(formula);
        support.set(node.quantity);
        support.or(support(node.within));
        support.or(support(node.above));
      }
      supports.put(formula, support);
    }
    return support;
  }

  /** The bounds that a formula tests a quantity against. */
  SortedSet<Double> bounds(int formula, int quantity) {
    SortedSet<Double> bounds = new TreeSet<>();
    collect(formula, quantity, bounds, new HashSet<>());
    return bounds;
  }

  private void collect(int formula, int quantity, Set<Double> bounds, Set<Integer> seen) {
    Node node = nodes.get(formula);
    if (node.quantity <= quantity && seen.add(formula)) {
      if (node.quantity == quantity) {
        bounds.add(node.bound);
      }
      collect(node.within, quantity, bounds, seen);
      collect(node.above, quantity, bounds, seen);
    }
  }

  private int forget(int formula, BitSet quantities, Map<Integer, Integer> known) {
    Node node = nodes.get(formula);
    if (node.quantity >= quantities.length()) {
      return formula;
    }
    Integer result = known.get(formula);
    if (result == null) {
      step();
      int within = forget(node.within, quantities, known);
      int above = forget(node.above, quantities, known);
      result =
          quantities.get(node.quantity)
              ? or(within, above)
              : make(node.quantity, node.bound, within, above);
      known.put(formula, result);
    }
    return result;
  }

  /** {@code decisive} is the constant that settles the operation by itself. */
  private int combine(int decisive, int first, int second) {
    int low = Math.min(first, second);
    int high = Math.max(first, second);
    if (low == high || low <= TRUE) {
      return low == decisive ? low : high;
    }
    // The odd factor spreads the hash codes, and keeps the keys distinct.
    long key = (((long) low << 32) | ((long) high << 1) | decisive) * 0x9E3779B97F4A7C15L;
    Integer result = combined.get(key);
    if (result == null) {
      step();
      Node one = nodes.get(low);
      Node other = nodes.get(high);
      boolean before =
          one.quantity == other.quantity ? one.bound <= other.bound : one.quantity < other.quantity;
      Node top = before ? one : other;
      result =
          make(
              top.quantity,
              top.bound,
              combine(decisive, within(low, top), within(high, top)),
              combine(decisive, above(low, top), above(high, top)));
      combined.put(key, result);
    }
    return result;
  }

  /** A quantity that is within the lowest bound is within the higher ones too. */
  private int within(int formula, Node top) {
    Node node = nodes.get(formula);
    return node.quantity == top.quantity ? node.within : formula;
  }

  private int above(int formula, Node top) {
    Node node = nodes.get(formula);
    return node.quantity == top.quantity && node.bound == top.bound ? node.above : formula;
  }

  private int make(int quantity, double bound, int within, int above) {
    Node next = nodes.get(above);
    if (within == above || (next.quantity == quantity && next.within == within)) {
      return above;
    }
    Node node = new Node(quantity, bound, within, above);
    Integer known = numbers.putIfAbsent(node, nodes.size());
    if (known != null) {
      return known;
    }
    nodes.add(node);
    return nodes.size() - 1;
  }
}
