package racefort.checkers;

import java.util.ArrayList;
import java.util.List;
import racefort.checkers.Finding.Label;
import racefort.dataflow.calls.Site;
import racefort.dataflow.locality.Bypasses;
import racefort.dataflow.locality.Locality;
import racefort.dataflow.locality.PrivateCopy;
import racefort.ir.Procedure;

/** A privatized variable whose original the construct still reaches. */
final class PrivateBypassed implements Checker {
  private final Bypasses bypasses;

  PrivateBypassed(Locality locality) {
    bypasses = new Bypasses(locality);
  }

  @Override
  public List<Finding> check(Procedure procedure) {
    List<Finding> findings = new ArrayList<>();
    for (Bypasses.Bypass bypass : bypasses.in(procedure)) {
      PrivateCopy copy = bypass.copy();
      LocalityWording wording = new LocalityWording(copy);
      Label primary =
          wording.at(
              bypass.access(),
              bypass.writes() ? "the original is written" : "the original is read");
      wording
          .cause(copy, "only the construct's own text names the copy")
          .also(bypass.store(), "this sets the copy")
          .label(bypass.binding(), "bound to the original here");
      String message =
          who(bypass)
              + (bypass.writes() ? " writes" : " reads")
              + " the original '"
              + copy.designator()
              + "', not its "
              + LocalityWording.adjective(copy)
              + " copy";
      findings.add(
          wording.finding(Rule.PRIVATE_BYPASSED, Level.ERROR, message, primary, advice(bypass)));
    }
    return findings;
  }

  private static String who(Bypasses.Bypass bypass) {
    List<Site> calls = bypass.access().calls();
    String name =
        "'"
            + (calls.isEmpty()
                ? bypass.access().name()
                : calls.get(calls.size() - 1).call().callee().name())
            + "'";
    return switch (bypass.way()) {
      case HOST -> "by host association, " + name;
      case USE -> "through its module, " + name;
      case COMMON -> "through COMMON, " + name;
      case ASSOCIATE -> "the associate name " + name;
      case POINTER -> "the pointer " + name;
      case EQUIVALENCE -> "through EQUIVALENCE, " + name;
    };
  }

  private static String advice(Bypasses.Bypass bypass) {
    String pass = "pass '" + bypass.copy().variable().name() + "' as an argument";
    return switch (bypass.way()) {
      case HOST -> pass;
      case EQUIVALENCE -> "use one name in the construct, since a copy keeps no EQUIVALENCE";
      case USE, COMMON -> pass + ", or make it threadprivate and drop it from the clause";
      case ASSOCIATE -> "move the ASSOCIATE inside the construct";
      case POINTER ->
          "make '"
              + bypass.access().name()
              + "' private too, and point it at the copy inside the construct";
    };
  }
}
