package racefort.checkers;

import racefort.ir.Span;
import racefort.ir.Stmt;
import racefort.ir.Variable;

/**
 * A change to the source that may mend a finding, said in terms of the program and not its text.
 */
public sealed interface Repair {
  /**
   * Lists a variable in a clause of an OpenMP construct or DO CONCURRENT, and in no other data
   * clause.
   *
   * @param clause such as {@code private}, {@code copyin}, {@code local} or {@code reduction}
   * @param operator a reduction's, else empty
   */
  record SetClause(Stmt construct, String clause, String operator, Variable variable)
      implements Repair {}

  /**
   * Turns a declaration's initializer into the procedure's first statement.
   *
   * @param carriesValue whether a call may read the value that an earlier call left
   */
  record MoveInitializer(Variable variable, boolean carriesValue) implements Repair {}

  /** Puts a barrier before a statement or directive. */
  record AddBarrier(Span before) implements Repair {}
}
