package racefort.checkers.races;

import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.checkers.Finding;
import racefort.checkers.Rule;
import racefort.dataflow.effects.Access;

/** A flag whose memory order does not publish the data. */
final class UnorderedHandoff implements RaceRule {
  @Override
  public @Nullable Finding report(Race race) {
    Access flag = race.conflict.flag();
    if (flag == null) {
      return null;
    }
    String name = Race.quote(flag.location().designator());
    return race.finding(
        Rule.UNORDERED_HANDOFF,
        "a thread that sees "
            + name
            + " set may still see the old "
            + race.name
            + ", because the flag's memory order is relaxed",
        "set "
            + name
            + " with 'atomic write release' and test it with 'atomic read acquire', or flush before the one and after the other",
        List.of());
  }
}
