package racefort.ir;

import java.util.List;

/**
 * All the analysed files as one program. It is indexed up front and lowered on demand; every method
 * is thread-safe and every list has the same order on each run.
 */
public interface Program {
  /** The procedures that hold an OpenMP directive or a DO CONCURRENT. */
  List<Procedure> proceduresWithDirectives();

  /** The procedures with a body and this lower-case name. */
  List<Procedure> proceduresNamed(String name);

  /** At least every procedure whose own statements hold this lower-case name. */
  List<Procedure> proceduresMentioning(String name);

  /**
   * At least every procedure that calls or names {@code callee}: directly, renamed, or through a
   * generic or a binding. Found from the index, without lowering them.
   */
  List<Procedure> possibleCallers(Procedure callee);

  /** Whether a REQUIRES directive in its file, or in one with no main program, has this clause. */
  boolean requires(Procedure procedure, String clause);

  /** What was read. Problems met while lowering are included once they have been met. */
  Inventory inventory();
}
