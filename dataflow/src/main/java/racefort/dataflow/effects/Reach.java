package racefort.dataflow.effects;

import java.util.BitSet;
import racefort.dataflow.symbolic.Scope;
import racefort.ir.Clause;
import racefort.ir.Leaf;

/** What a procedure and all that it calls come to, by the numbers that {@link Effects} gives. */
final class Reach {
  final BitSet callees = new BitSet();
  final BitSet touched = new BitSet();
  final BitSet written = new BitSet();

  /** The touched roots that threads other than the primary one may touch. */
  final BitSet exposed = new BitSet();

  boolean synchronizes;
  boolean spawns;

  /** Notes an access in {@code scope}, which lies in {@code outer}. */
  void touch(int root, Scope scope, Scope outer) {
    touched.set(root);
    if (!isPrimaryOnly(scope, outer)) {
      exposed.set(root);
    }
  }

  /** Adds what is reached by a call in {@code scope}, which lies in {@code outer}. */
  void add(Reach callee, Scope scope, Scope outer) {
    boolean sameTeam = inSameTeam(scope, outer);
    callees.or(callee.callees);
    touched.or(callee.touched);
    written.or(callee.written);
    if (!isPrimaryOnly(scope, outer) || callee.spawns) {
      exposed.or(sameTeam ? callee.exposed : callee.touched);
    }
    synchronizes |= sameTeam && callee.synchronizes;
    spawns |= sameTeam && callee.spawns;
  }

  /** Grows with every fact added. */
  int weight() {
    return callees.cardinality()
        + touched.cardinality()
        + written.cardinality()
        + exposed.cardinality()
        + (synchronizes ? 1 : 0)
        + (spawns ? 1 : 0);
  }

  static boolean inSameTeam(Scope inner, Scope outer) {
    for (Scope scope = inner; scope != outer && scope != null; scope = scope.parent()) {
      if (scope.startsTeam()) {
        return false;
      }
    }
    return true;
  }

  private static boolean isPrimaryOnly(Scope inner, Scope outer) {
    boolean masked = false;
    for (Scope scope = inner; scope != outer && scope != null; scope = scope.parent()) {
      if (scope.isDeferred()) {
        return false;
      }
      masked =
          !scope.startsTeam()
              && (masked || (scope.is(Leaf.MASKED) && !scope.has(Clause.Kind.FILTER)));
    }
    return masked;
  }
}
