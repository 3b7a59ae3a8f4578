package racefort.dataflow.effects;

import java.util.BitSet;

/** What a procedure and all that it calls come to, by the numbers that {@link Effects} gives. */
final class Reach {
  final BitSet callees = new BitSet();
  final BitSet touched = new BitSet();
  final BitSet written = new BitSet();
  boolean synchronizes;
  boolean spawns;

  /** Adds a callee's, and says whether anything was new. */
  boolean add(Reach callee, boolean sameTeam) {
    int before = weight();
    callees.or(callee.callees);
    touched.or(callee.touched);
    written.or(callee.written);
    synchronizes |= sameTeam && callee.synchronizes;
    spawns |= sameTeam && callee.spawns;
    return weight() != before;
  }

  private int weight() {
    return callees.cardinality()
        + touched.cardinality()
        + written.cardinality()
        + (synchronizes ? 1 : 0)
        + (spawns ? 1 : 0);
  }
}
