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
          case UNREAD_DECLARATION -> "uses " + subject + ", whose declaration was not understood";
          case POINTER_TARGET -> "writes through " + subject + ", a pointer of unknown target";
          case INDEX_ARRAY -> "reaches " + subject + " through an index array";
          case SUBSCRIPT -> "reaches " + subject + " at subscripts that rest on unknown values";
          case WIDENED -> "reaches " + subject + " in ways that could be followed only roughly";
          case THREAD_TEST ->
              "writes " + subject + " under a test on the thread that cannot be followed";
          case CONDITIONAL_BARRIER ->
              "parts the accesses to " + subject + " only by a barrier that may be skipped";
          case CONDITIONAL_LOCK -> "protects " + subject + " by a lock that is not always taken";
          case TASK_ORDER ->
              "orders the accesses to " + subject + " by dependences that cannot be followed";
          case LAZY_SET_UP ->
              "sets up "
                  + subject
                  + " on first use, which is safe only if a serial call comes first";
          case ONE_ITERATION ->
              "writes " + subject + " under a test on data that may hold in one iteration only";
          case CONDITIONAL_TEAM ->
              "writes "
                  + subject
                  + " for some types of an object, which the IF clause may keep serial";
          case CALL_DEPTH -> "reaches " + subject + " through calls that are nested past the limit";
          case BUDGET -> "has more accesses to " + subject + " than the budget allows";
          case UNSET_COPY ->
              "may read the private copy of " + subject + " on a path that does not set it";
          case UNSET_BY_CALLEE ->
              "may read the private copy of "
                  + subject
                  + " unset, since a callee sets it on some paths only";
          case UNSET_BUDGET ->
              "sets the private copy of "
                  + subject
                  + " under more conditions than the budget allows";
          case LOST_GLOBAL ->
              "stores to a private copy of " + subject + ", whose original a later call may read";
        };
    boolean onlyShared =
        doubt.kind() == Doubt.Kind.UNKNOWN_CALLEE || doubt.kind() == Doubt.Kind.POINTER_TARGET;
    return new Results.Doubt(reason, variable, doubt.span(), onlyShared);
  }
}
