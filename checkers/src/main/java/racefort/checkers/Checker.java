package racefort.checkers;

import java.util.List;
import racefort.dataflow.locality.CopyDoubt;
import racefort.ir.Procedure;

/** One rule that needs no conflict analysis. It is called from several threads. */
public interface Checker {
  /** The findings that start from the directives and DO CONCURRENT loops of one procedure. */
  List<Finding> check(Procedure procedure);

  /** The same, for a rule that can also leave a construct undecided. */
  default List<Finding> check(Procedure procedure, List<CopyDoubt> doubts) {
    return check(procedure);
  }
}
