package racefort.ir;

import java.util.List;

/**
 * What the front end read and what it could not.
 *
 * @param files the files analysed in their own right, without those that are only included
 * @param comments comments that may matter: near-miss sentinels and {@code racefort:} remarks
 */
public record Inventory(
    List<SourceFile> files,
    int lines,
    List<Problem> problems,
    List<InactiveConstruct> inactive,
    List<Span> comments) {

  /** Something that limits the analysis; {@code subject} is the missing name or the cause. */
  public record Problem(Kind kind, String subject, Span span) {
    /** The sorts of problem. */
    public enum Kind {
      UNPARSED,
      TEMPLATED,
      MISSING_MODULE,
      MISSING_INCLUDE,
      AMBIGUOUS_INCLUDE,
      UNREADABLE_FILE,
      LIMIT
    }
  }

  /**
   * A construct hidden by {@code #if}, with the options that would show it, such as {@code -DGPU}.
   */
  public record InactiveConstruct(Span span, List<String> options) {}
}
