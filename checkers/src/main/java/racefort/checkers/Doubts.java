package racefort.checkers;

import racefort.dataflow.effects.Doubt;

/** Puts the analysis's doubts into words. */
final class Doubts {
  private Doubts() {}

  static Results.Doubt describe(Doubt doubt, String variable) {
    String subject = "'" + doubt.subject() + "'";
    String reason =
        switch (doubt.kind()) {
          case UNKNOWN_CALLEE -> "calls " + subject + ", which has no source or model";
          case UNPARSED_STATEMENT -> "has a statement that was not understood: " + doubt.subject();
          case UNPARSED_DIRECTIVE -> "has a directive that was not understood: " + doubt.subject();
          case UNDECLARED -> "writes " + subject + ", whose declaration is out of sight";
          case POINTER_TARGET -> "writes through " + subject + ", a pointer of unknown target";
          case INDEX_ARRAY -> "reaches " + subject + " through an index array";
          case SUBSCRIPT -> "reaches " + subject + " at subscripts that rest on unknown values";
          case THREAD_TEST ->
              "writes " + subject + " under a test on the thread that cannot be followed";
          case CONDITIONAL_BARRIER ->
              "parts the accesses to " + subject + " only by a barrier that may be skipped";
          case CONDITIONAL_LOCK -> "protects " + subject + " by a lock that is not always taken";
          case TASK_ORDER ->
              "orders the accesses to " + subject + " by dependences that cannot be followed";
          case BUDGET -> "has more accesses to " + subject + " than the budget allows";
        };
    return new Results.Doubt(reason, variable, doubt.span());
  }
}
