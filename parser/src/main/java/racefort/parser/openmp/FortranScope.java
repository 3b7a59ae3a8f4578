package racefort.parser.openmp;

import org.jspecify.annotations.Nullable;
import racefort.ir.Expr;
import racefort.ir.Seq;
import racefort.ir.Span;

/** The Fortran scope in which a directive stands. */
public interface FortranScope {
  /** The expression or designator in a range of the prescanned text, or null if it is none. */
  @Nullable Expr expression(int from, int to);

  /** References, placed at {@code span}, to a COMMON block's members; none if it is unknown. */
  Seq<Expr> commonMembers(String block, Span span);
}
