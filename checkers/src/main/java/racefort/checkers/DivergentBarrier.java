package racefort.checkers;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import racefort.checkers.Finding.Label;
import racefort.dataflow.locality.Divergences;
import racefort.dataflow.locality.Locality;
import racefort.ir.Procedure;
import racefort.ir.Stmt;
import racefort.ir.Stmts;

/** A barrier or worksharing construct that only some threads of the team reach. */
final class DivergentBarrier implements Checker {
  private final Divergences divergences;

  DivergentBarrier(Locality locality) {
    divergences = new Divergences(locality);
  }

  @Override
  public List<Finding> check(Procedure procedure) {
    List<Finding> findings = new ArrayList<>();
    for (Divergences.Divergence divergence : divergences.in(procedure)) {
      String name = divergence.meeting().name();
      String what = name.equals("barrier") ? "barrier" : "'" + name + "' construct";
      LocalityWording wording =
          new LocalityWording(divergence.table(), divergence.procedure(), "")
              .approach(divergence.calls());
      Label primary = wording.at(divergence.meeting(), "the whole team is awaited");
      String holder =
          divergence.cause() == Divergences.Cause.CONSTRUCT
              ? "'" + spelling(divergence.at()) + "'"
              : "";
      String why =
          switch (divergence.cause()) {
            case CONSTRUCT -> "it is inside " + holder;
            case BRANCH -> "it depends on a condition that differs between them";
            case LOOP -> "they run the loop around it a different number of times";
            case JUMP -> "some of them jump past it";
          };
      String advice =
          switch (divergence.cause()) {
            case CONSTRUCT ->
                "move the " + what + " out of the " + holder + ", or drop its directive";
            case BRANCH ->
                "move the " + what + " out of the branch, so that every thread reaches it";
            case LOOP ->
                "make the trip count the same on every thread, or move the "
                    + what
                    + " out of the loop";
            case JUMP -> "let all threads take the same way, by testing a shared value";
          };
      wording
          .label(
              divergence.at().span(),
              holder.isEmpty() ? "threads part here" : "the team does not run this block together")
          .label(divergence.source(), "this differs between threads");
      Level level = divergence.cause() == Divergences.Cause.LOOP ? Level.WARNING : Level.ERROR;
      String message = "not all threads reach this " + what + " together, because " + why;
      findings.add(wording.finding(Rule.DIVERGENT_BARRIER, level, message, primary, advice));
    }
    return findings;
  }

  private static String spelling(Stmt construct) {
    String keywords = Stmts.describe(construct);
    boolean older = construct.span().text().toLowerCase(Locale.ROOT).contains("master");
    return older ? keywords.replace("masked", "master") : keywords;
  }
}
