package racefort.checkers.races;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import racefort.checkers.Finding;
import racefort.dataflow.Facts;
import racefort.dataflow.races.Conflict;
import racefort.dataflow.sharing.DataSharing;
import racefort.dataflow.symbolic.Scope;

/** Gives each conflict to the rule nearest its cause. */
public final class RaceRules {
  private final Facts facts;
  private final Map<Scope, DataSharing> tables = new HashMap<>();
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
    Scope construct = conflict.region().scope();
    Race race =
        new Race(
            conflict,
            facts,
            () -> tables.computeIfAbsent(construct, key -> DataSharing.of(key.stmt(), null)));
    for (RaceRule rule : rules) {
      Finding finding = rule.report(race);
      if (finding != null) {
        return finding;
      }
    }
    return DataRace.report(race);
  }
}
