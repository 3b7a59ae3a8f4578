package racefort.checkers.races;

import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.checkers.Finding;
import racefort.checkers.Rule;
import racefort.dataflow.races.Accumulation;
import racefort.dataflow.races.Conflict;
import racefort.dataflow.races.Region;

/** Array elements that conflict between iterations or SIMD lanes. */
final class LoopDependence implements RaceRule {
  @Override
  public @Nullable Finding report(Race race) {
    Conflict conflict = race.conflict;
    if (!conflict.subscriptsVary()) {
      return null;
    }
    boolean accumulates =
        Accumulation.operatorOf(race.write) != null
            && (race.other.writes()
                || conflict.writeCollides()
                || conflict.related().stream()
                    .anyMatch(
                        each ->
                            each.writes()
                                && each.location().equals(race.other.location())
                                && each.origin().stmt() == race.other.origin().stmt()
                                && Accumulation.operatorOf(each) != null));
    String collision = Reasons.collision(race);
    String message =
        conflict.strength() == Conflict.Strength.SCATTERED
            ? "iterations add to " + race.name + " at indices taken from data, which will repeat"
            : (race.region.kind() == Region.Kind.LANES ? "SIMD lanes" : "iterations")
                + " conflict on "
                + race.name
                + (collision.isEmpty() ? "" : ": " + collision);
    String operator = accumulates ? race.reduction() : null;
    if (accumulates) {
      return race.finding(
          Rule.LOOP_DEPENDENCE,
          message,
          "make the update atomic, or put " + race.name + " in a reduction clause",
          operator == null ? List.of() : race.clause("reduction", operator));
    }
    String advice =
        race.region.kind() == Region.Kind.LANES
            ? "drop the simd, or give it a safelen no larger than the distance between the two"
            : !race.other.writes() && race.other.location().terms(null).isEmpty()
                ? "line "
                    + race.other.span().line()
                    + " reads all of "
                    + race.name
                    + ": read only this iteration's part there, or a copy made before the loop"
                : conflict.writeCollides()
                    ? "let each iteration write elements of its own, or run the loop serially"
                    : "read from a copy of "
                        + race.name
                        + " made before the loop, divide a loop that carries no dependence, or run this one serially";
    return race.finding(Rule.LOOP_DEPENDENCE, message, advice, List.of());
  }
}
