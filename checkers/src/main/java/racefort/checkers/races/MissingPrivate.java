package racefort.checkers.races;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.checkers.Finding;
import racefort.checkers.Repair;
import racefort.checkers.Rule;
import racefort.dataflow.Facts;
import racefort.dataflow.symbolic.Scope;
import racefort.ir.Attribute;
import racefort.ir.Type;

/** Shared scratch: each iteration or thread writes it, then reads it. */
final class MissingPrivate implements RaceRule {
  private final Facts facts;

  MissingPrivate(Facts facts) {
    this.facts = facts;
  }

  @Override
  public @Nullable Finding report(Race race) {
    boolean discarded =
        !race.isRead()
            && !race.storesOneValue()
            && (!race.write.actuals().isEmpty() || isUnusedAfterwards(race));
    if (!race.conflict.writeCollides()
        || race.isUndividedLoop()
        || race.isPartitioned()
        || !(race.isScratch() || discarded)) {
      return null;
    }
    String base = race.variable.name();
    String advice;
    if (race.clauseHolder() == null) {
      advice =
          "no clause can privatize it from here: give each "
              + race.runner()
              + " its own, as a local variable or an argument";
    } else if (race.variable.type() instanceof Type.Intrinsic
        || race.variable.has(Attribute.POINTER)) {
      advice = "add private(" + base + ")";
    } else {
      advice =
          "use a private variable for it, or add private("
              + base
              + "), or firstprivate("
              + base
              + ") if its other parts are needed";
    }
    String message =
        race.name
            + " is shared, but every "
            + race.runner()
            + (discarded
                ? " overwrites it" + (race.write.actuals().isEmpty() ? "" : " through an argument")
                : " writes it and then reads it as its own");
    List<Repair> repairs = new ArrayList<>();
    for (String clause : List.of("private", "firstprivate", "lastprivate")) {
      repairs.addAll(race.clause(clause, ""));
    }
    return race.finding(Rule.MISSING_PRIVATE, message, advice, repairs);
  }

  private boolean isUnusedAfterwards(Race race) {
    Scope construct = race.region.scope();
    return construct.parent() != null
        && race.clauseHolder() != null
        && !facts.locality().mayBeReadAfter(construct.procedure(), construct.stmt(), race.variable);
  }
}
