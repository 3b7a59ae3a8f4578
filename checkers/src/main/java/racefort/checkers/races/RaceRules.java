package racefort.checkers.races;

import java.util.List;
import racefort.checkers.Finding;
import racefort.dataflow.Facts;
import racefort.dataflow.races.Conflict;

/** Gives each conflict to the rule nearest its cause. */
public final class RaceRules {
  private final Facts facts;
  private final List<RaceRule> rules;

  public RaceRules(Facts facts) {
    this.facts = facts;
    rules =
        List.of(
            new ImplicitSave(),
            new ConcurrentLocality(),
            new ConcurrentDependence(),
            new UnorderedHandoff(),
            new InconsistentProtection(),
            new TaskRace(),
            new MissingBarrier(),
            new LoopDependence(),
            new SharedState(),
            new MissingReduction(),
            new MissingPrivate());
  }

  public Finding report(Conflict conflict) {
    Race race = new Race(conflict, facts);
    for (RaceRule rule : rules) {
      Finding finding = rule.report(race);
      if (finding != null) {
        return finding;
      }
    }
    return DataRace.report(race);
  }
}
