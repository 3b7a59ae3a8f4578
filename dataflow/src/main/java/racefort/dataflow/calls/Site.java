package racefort.dataflow.calls;

import racefort.ir.Expr;
import racefort.ir.Procedure;
import racefort.ir.Stmt;

/** A call, with the statement and the procedure that make it. */
public record Site(Procedure caller, Stmt stmt, Expr.Call call) {
  @Override
  @SuppressWarnings("ReferenceEquality") // Equality of calls would compare whole trees.
  public boolean equals(Object other) {
    return other instanceof Site site && call == site.call && caller == site.caller;
  }

  @Override
  public int hashCode() {
    return call.span().hashCode();
  }
}
