package racefort.dataflow.effects;

import racefort.ir.Span;

/** Something that keeps a construct from being shown race-free; {@code subject} names it. */
public record Doubt(Kind kind, String subject, Span span) {
  /** The reasons for doubt. */
  public enum Kind {
    UNKNOWN_CALLEE,
    CALL_DEPTH,
    UNPARSED_STATEMENT,
    UNPARSED_DIRECTIVE,
    UNDECLARED,
    UNREAD_DECLARATION,
    POINTER_TARGET,
    INDEX_ARRAY,
    SUBSCRIPT,
    WIDENED,
    THREAD_TEST,
    CONDITIONAL_BARRIER,
    CONDITIONAL_LOCK,
    TASK_ORDER,
    LAZY_SET_UP,
    ONE_ITERATION,
    CONDITIONAL_TEAM,
    BUDGET,
    UNSET_COPY,
    UNSET_BY_CALLEE,
    UNSET_BUDGET,
    LOST_GLOBAL
  }
}
