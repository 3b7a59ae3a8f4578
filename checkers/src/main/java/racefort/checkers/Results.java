package racefort.checkers;

import java.util.List;
import racefort.ir.Inventory;
import racefort.ir.Span;

/**
 * All that one analysis found. Each list is sorted by place.
 *
 * @param unresolvedCallees the names called from concurrent code that have no source and no model
 * @param failures internal errors, each of which left constructs undecided
 */
public record Results(
    List<Finding> findings,
    List<Judged> constructs,
    Inventory inventory,
    List<String> unresolvedCallees,
    List<Finding.Label> failures) {

  /** What can be said of a construct. */
  public enum Verdict {
    RACE_FREE,
    FINDINGS,
    UNDECIDED
  }

  /**
   * An outermost construct of a procedure, with its verdict.
   *
   * @param kind such as {@code parallel do} or {@code do concurrent}
   * @param doubts what could not be decided, whether or not there are findings too
   */
  public record Judged(
      Span span, String kind, String procedure, Verdict verdict, List<Doubt> doubts) {}

  /**
   * One reason for doubt.
   *
   * @param variable the base name that it concerns, or empty for any
   * @param onlyShared whether it cannot concern a variable of which each thread has its own
   */
  public record Doubt(String reason, String variable, Span span, boolean onlyShared) {
    public Doubt(String reason, String variable, Span span) {
      this(reason, variable, span, false);
    }
  }
}
