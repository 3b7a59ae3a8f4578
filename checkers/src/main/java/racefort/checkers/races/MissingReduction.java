package racefort.checkers.races;

import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.checkers.Finding;
import racefort.checkers.Rule;
import racefort.dataflow.races.Accumulation;
import racefort.ir.Type;

/** A shared accumulator. */
final class MissingReduction implements RaceRule {
  @Override
  public @Nullable Finding report(Race race) {
    String common = race.reduction();
    // The first iteration may start the sum off.
    String operator =
        common != null || race.isReadFirst() ? common : Accumulation.operatorOf(race.write);
    if (operator == null
        || !race.conflict.writeCollides()
        || race.isScratch()
        || race.isUndividedLoop()
        || race.isPartitioned()) {
      return null;
    }
    boolean flag = !Folds.constantStoredBy(race.write).isEmpty();
    if (flag && race.isRead()) {
      // A reduction would hide the flag from the other threads that look at it.
      return null;
    }
    boolean whole =
        common != null
            && race.clauseHolder() != null
            && race.variable.type() instanceof Type.Intrinsic;
    String advice =
        whole
            ? "add reduction("
                + operator
                + ":"
                + race.variable.name()
                + "), or make the update atomic"
            : "make the update atomic, or accumulate into a local variable with a reduction and store it afterwards";
    return race.finding(
        Rule.MISSING_REDUCTION,
        race.runner()
            + (flag ? "s set the shared flag " : "s accumulate into the shared ")
            + race.name
            + " with no reduction or protection",
        advice,
        whole ? race.clause("reduction", operator) : List.of());
  }
}
