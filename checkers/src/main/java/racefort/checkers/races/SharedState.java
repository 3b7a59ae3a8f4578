package racefort.checkers.races;

import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.checkers.Finding;
import racefort.checkers.Rule;
import racefort.dataflow.races.Accumulation;
import racefort.ir.Overlay;

/** A saved, module or COMMON variable written in a called procedure. */
final class SharedState implements RaceRule {
  @Override
  public @Nullable Finding report(Race race) {
    if (!race.variable.isStatic() || !race.isReachedByAssociation()) {
      return null;
    }
    String name = Race.quote(race.variable.name());
    Overlay overlay = race.variable.overlay();
    String whole = overlay != null && overlay.isCommon() ? "all of " + overlay.area() : name;
    String advice;
    if (race.isScratch()) {
      advice = "make it a local variable or an argument, or declare " + whole + " threadprivate";
    } else if (Accumulation.operatorOf(race.write) != null) {
      advice = "make the update atomic, or return each contribution and sum them with a reduction";
    } else {
      advice =
          "set "
              + name
              + " before the parallel construct, protect every access with one critical section, or make "
              + whole
              + " threadprivate";
    }
    String message =
        race.runner()
            + "s write "
            + race.name
            + " at once in "
            + race.write.scope().procedure().name()
            + ", and share it as "
            + Reasons.storageOf(race.variable);
    return race.finding(Rule.SHARED_STATE, message, advice, List.of());
  }
}
