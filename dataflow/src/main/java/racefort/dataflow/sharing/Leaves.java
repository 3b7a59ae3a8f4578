package racefort.dataflow.sharing;

import java.util.List;
import racefort.ir.Clause;
import racefort.ir.Leaf;

/** Which leaf of a combined construct a data-sharing clause goes to (OpenMP 5.2, 17.2). */
final class Leaves {
  private Leaves() {}

  /** Whether it starts threads or tasks, and so decides on the variables that no clause lists. */
  static boolean generates(Leaf leaf) {
    return switch (leaf) {
      case PARALLEL, TEAMS, TASK, TASKLOOP, TARGET -> true;
      default -> false;
    };
  }

  static boolean ownsSequentialIndices(Leaf leaf) {
    return generates(leaf) && leaf != Leaf.TARGET;
  }

  static boolean canCopy(Leaf leaf) {
    return generates(leaf)
        || leaf.isLoopAssociated()
        || (leaf.isWorksharing() && leaf != Leaf.WORKSHARE);
  }

  static boolean takes(Leaf leaf, List<Leaf> all, Clause.Kind kind) {
    return switch (kind) {
      case PRIVATE, LINEAR -> leaf == innermostThatCopies(all);
      case FIRSTPRIVATE -> takesFirstprivate(leaf, all);
      case LASTPRIVATE -> leaf.isLoopAssociated() || leaf == Leaf.SECTIONS;
      case REDUCTION -> takesReduction(leaf, all);
      case IN_REDUCTION -> leaf == Leaf.TASK || leaf == Leaf.TASKLOOP || leaf == Leaf.TARGET;
      case SHARED, DEFAULT -> generates(leaf) && leaf != Leaf.TARGET;
      case MAP, DEVICE_ADDRESS -> leaf == all.get(0);
      default -> false;
    };
  }

  private static Leaf innermostThatCopies(List<Leaf> all) {
    int at = all.size() - 1;
    while (at > 0 && !canCopy(all.get(at))) {
      at--;
    }
    return all.get(at);
  }

  private static boolean takesFirstprivate(Leaf leaf, List<Leaf> all) {
    return switch (leaf) {
      case PARALLEL -> !dividesWork(all);
      case TEAMS -> !all.contains(Leaf.DISTRIBUTE);
      case SIMD, LOOP -> false;
      default -> canCopy(leaf);
    };
  }

  private static boolean takesReduction(Leaf leaf, List<Leaf> all) {
    return switch (leaf) {
      case PARALLEL -> !dividesWork(all) && !all.contains(Leaf.LOOP);
      case TEAMS -> !all.contains(Leaf.LOOP);
      case TARGET, DISTRIBUTE -> false;
      default -> canCopy(leaf);
    };
  }

  private static boolean dividesWork(List<Leaf> all) {
    return all.contains(Leaf.DO)
        || all.contains(Leaf.SECTIONS)
        || all.contains(Leaf.SINGLE)
        || all.contains(Leaf.TASKLOOP);
  }
}
