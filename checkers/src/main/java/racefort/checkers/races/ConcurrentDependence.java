package racefort.checkers.races;

import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.checkers.Finding;
import racefort.checkers.Rule;

/** DO CONCURRENT iterations that conflict, a missing REDUCE included. */
final class ConcurrentDependence implements RaceRule {
  @Override
  public @Nullable Finding report(Race race) {
    if (!race.isConcurrentLoop()) {
      return null;
    }
    String operator = race.reduction();
    if (operator != null && !race.conflict.subscriptsVary()) {
      return race.finding(
          Rule.CONCURRENT_DEPENDENCE,
          "the iterations of a do concurrent accumulate into " + race.name + " with no reduce",
          "add reduce("
              + operator
              + ":"
              + race.write.spelling().base().name()
              + "), which needs Fortran 2023, or store one term an iteration and combine them after the loop",
          race.clause("reduce", operator));
    }
    String collision = Reasons.collision(race);
    return race.finding(
        Rule.CONCURRENT_DEPENDENCE,
        "the iterations of a do concurrent depend on each other through "
            + race.name
            + (collision.isEmpty() ? "" : ": " + collision),
        "use an ordinary DO loop, or let each iteration write storage that no other touches",
        List.of());
  }
}
