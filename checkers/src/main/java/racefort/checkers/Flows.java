package racefort.checkers;

import racefort.checkers.Finding.Label;
import racefort.ir.Expr;
import racefort.ir.Procedure;

/** The steps of a finding's flows. */
public final class Flows {
  private Flows() {}

  /** A call as it is spelled, with the procedure that it runs if that has another name. */
  public static Label call(Expr.Call call, Procedure callee) {
    String spelling = call.callee().name();
    String target = spelling.equals(callee.name()) ? "" : " (" + callee.name() + ")";
    return new Label(call.span(), "call " + spelling + target);
  }
}
