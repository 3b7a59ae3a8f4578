package racefort.checkers;

import java.util.ArrayList;
import java.util.List;
import racefort.checkers.Finding.Label;
import racefort.dataflow.locality.CopyDoubt;
import racefort.dataflow.locality.Locality;
import racefort.dataflow.locality.LostResults;
import racefort.dataflow.locality.PrivateCopy;
import racefort.ir.Leaf;
import racefort.ir.Procedure;
import racefort.ir.Stmt;

/** A value stored in a private copy and wanted after the construct. */
final class PrivateResultLost implements Checker {
  private final LostResults results;

  PrivateResultLost(Locality locality) {
    results = new LostResults(locality);
  }

  @Override
  public List<Finding> check(Procedure procedure) {
    return check(procedure, new ArrayList<>());
  }

  @Override
  public List<Finding> check(Procedure procedure, List<CopyDoubt> doubts) {
    List<Finding> findings = new ArrayList<>();
    for (LostResults.Lost lost : results.in(procedure, doubts)) {
      PrivateCopy copy = lost.copy();
      LocalityWording wording = new LocalityWording(copy);
      Label primary = wording.at(lost.store(), "stored in the copy");
      String gets = lost.undefined() ? "an undefined value" : "its old value";
      wording.cause(copy, "the copies are discarded at the end");
      if (lost.use() != null) {
        wording.also(lost.use(), "this reads the original, and gets " + gets);
      } else {
        wording.label(copy.variable().declaration(), "the caller gets " + gets);
      }
      String message =
          "what is stored in '"
              + copy.designator()
              + "' never reaches "
              + (lost.use() != null ? "the code after the construct" : "the caller")
              + ", because it is "
              + LocalityWording.adjective(copy);
      Level level = lost.undefined() ? Level.ERROR : Level.WARNING;
      String advice = advise(lost, wording);
      findings.add(wording.finding(Rule.PRIVATE_RESULT_LOST, level, message, primary, advice));
    }
    return findings;
  }

  private static String advise(LostResults.Lost lost, LocalityWording wording) {
    PrivateCopy copy = lost.copy();
    String name = copy.variable().name();
    Leaf leaf = copy.table().construct() instanceof Stmt.Omp omp ? omp.leaf() : null;
    if (lost.perIteration()) {
      wording.repair(copy, "shared", "");
      return "share '" + name + "', since each iteration stores to elements of its own";
    }
    if (leaf == Leaf.TASK) {
      wording.repair(copy, "shared", "");
      return "add 'shared(" + name + ")', and wait for the task before reading it";
    }
    if (!lost.reduction().isEmpty()) {
      wording.repair(copy, "reduction", lost.reduction());
      return "use '"
          + (leaf == null ? "reduce(" : "reduction(")
          + lost.reduction()
          + ":"
          + name
          + ")' instead";
    }
    if (leaf == null) {
      return "work out '"
          + name
          + "' again after the loop, or keep one element an iteration in a shared array";
    }
    if (!leaf.isLoopAssociated() && leaf != Leaf.SECTIONS) {
      wording.repair(copy, "shared", "");
      return "share '" + name + "', and let only one thread store to it";
    }
    if (lost.conditional()) {
      return "combine the threads' values of '"
          + name
          + "' with a reduction, or use 'lastprivate(conditional: "
          + name
          + ")'";
    }
    wording.repair(copy, "lastprivate", "");
    return "use 'lastprivate("
        + name
        + ")' to keep the value from the last "
        + (leaf == Leaf.SECTIONS ? "section" : "iteration");
  }
}
