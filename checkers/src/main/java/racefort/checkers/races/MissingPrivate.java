package racefort.checkers.races;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.checkers.Finding;
import racefort.checkers.Repair;
import racefort.checkers.Rule;
import racefort.ir.Attribute;
import racefort.ir.Home;
import racefort.ir.Variable;

/** Shared scratch: each iteration or thread writes it, then reads it. */
final class MissingPrivate implements RaceRule {
  @Override
  public @Nullable Finding report(Race race) {
    if (!race.conflict.writeCollides() || race.isUndividedLoop() || race.isPartitioned()) {
      return null;
    }
    boolean byArgument = !race.write.actuals().isEmpty();
    boolean discarded =
        !race.isRead() && !race.storesOneValue() && (byArgument || !race.isWantedAfterwards());
    if (!race.isScratch() && !discarded) {
      return null;
    }
    String use =
        !discarded
            ? " writes it and then reads it as its own"
            : byArgument ? " overwrites it through an argument" : " overwrites it";
    String message =
        race.storesOneValue()
            ? "every "
                + race.runner()
                + " stores the same value in the shared "
                + race.name
                + " while others read it"
            : race.name + " is shared, but every " + race.runner() + use;
    List<Repair> repairs = new ArrayList<>();
    for (String clause : List.of("private", "firstprivate", "lastprivate")) {
      repairs.addAll(race.clause(clause, ""));
    }
    return race.finding(Rule.MISSING_PRIVATE, message, advice(race), repairs);
  }

  private static String advice(Race race) {
    Variable variable = race.variable;
    String base = variable.name();
    if (race.storesOneValue()) {
      return "set it once, before the construct";
    } else if (race.clauseHolder() == null) {
      return "no clause can privatize it from here: give each "
          + race.runner()
          + " its own, as a local variable or an argument";
    } else if (!race.isWantedAfterwards() || variable.has(Attribute.POINTER)) {
      return "add private("
          + base
          + ")"
          + (race.write.location().slot().isEmpty()
              ? ""
              : ", or firstprivate(" + base + ") if its other parts are needed");
    } else if (variable.rank() == 0
        && race.write.location().slot().isEmpty()
        && variable.home() instanceof Home.Local) {
      return "add private("
          + base
          + "), or lastprivate("
          + base
          + ") if the last iteration's value is read afterwards";
    }
    return "if it is only scratch, "
        + (race.write.location().slot().isEmpty()
            ? "add private(" + base + ")"
            : "use a private variable in its place")
        + "; if it is a result, a private copy would lose it, so store it from one "
        + race.runner()
        + " only";
  }
}
