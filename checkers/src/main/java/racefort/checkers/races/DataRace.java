package racefort.checkers.races;

import java.util.List;
import racefort.checkers.Finding;
import racefort.checkers.Rule;
import racefort.dataflow.effects.Access;
import racefort.dataflow.races.Conflict.Relation;
import racefort.dataflow.races.Region;
import racefort.dataflow.symbolic.Atom;

/** Any conflict that no other rule claims. */
final class DataRace {
  private DataRace() {}

  static Finding report(Race race) {
    String runner = race.runner();
    if (!race.conflict.writeCollides()) {
      return finding(
          race,
          "one "
              + runner
              + " writes "
              + race.name
              + " while another "
              + (race.other.writes() ? "writes" : "reads")
              + " it",
          "give each "
              + runner
              + " its own copy, or protect both accesses with one critical section");
    } else if (race.isPartitioned()) {
      return finding(
          race,
          "the parts of " + race.name + " that the " + runner + "s take for their own overlap",
          "make each part end before the next begins");
    } else if (race.isUndividedLoop()) {
      return finding(
          race,
          "every "
              + runner
              + " runs the whole loop that writes "
              + race.name
              + ", since no directive divides it",
          isLeague(race)
              ? "put a distribute directive on the loop"
              : "put an 'omp do' on the loop, or run it in a single block");
    } else if (race.storesOneValue()) {
      return finding(
          race,
          "every " + runner + " stores the same value in the shared " + race.name + " at once",
          "store it " + once(race));
    } else if (race.write.mode() == Access.Mode.ALLOCATE) {
      return finding(
          race,
          "every " + runner + " allocates or frees the shared " + race.name,
          "do that " + once(race) + ", or make it private");
    } else if (race.conflict.relation() != Relation.ITERATIONS) {
      return finding(
          race,
          "every "
              + runner
              + (race.isRead() ? " reads and writes" : " writes")
              + " the shared "
              + race.name
              + " at once",
          "write it " + once(race) + ", or protect every access");
    } else if (race.isRead()) {
      return finding(
          race,
          runner + "s read and write the shared " + race.name + " at once",
          "if it carries a value from one iteration to the next, compute that value from the index or run serially; else make it firstprivate or protect every access");
    }
    return lastValue(race);
  }

  /** Iterations write what nothing in the loop reads, and something after it does. */
  private static Finding lastValue(Race race) {
    String base = race.variable.name();
    boolean scalar = race.variable.rank() == 0 && race.write.location().slot().isEmpty();
    boolean conditional =
        race.write.guard().conditions().stream().anyMatch(condition -> condition.has(Atom.INNER));
    String advice =
        !scalar
            ? "its subscripts leave out the divided index: write it outside this loop, or divide a loop that they do name"
            : conditional
                ? "combine the values with a reduction such as max, or add lastprivate(conditional: "
                    + base
                    + ")"
                : "add lastprivate(" + base + ") to keep the last iteration's value";
    return race.finding(
        Rule.DATA_RACE,
        race.runner()
            + "s write the shared "
            + race.name
            + " at once, so that any one of the values may remain",
        advice,
        scalar && !conditional ? race.clause("lastprivate", "") : List.of());
  }

  private static String once(Race race) {
    return isLeague(race)
        ? "once, outside the teams construct, or in a distribute loop"
        : "once, before the construct"
            + (race.conflict.relation() == Relation.ITERATIONS ? "" : " or in a single block");
  }

  private static boolean isLeague(Race race) {
    return race.region.kind() == Region.Kind.LEAGUE;
  }

  private static Finding finding(Race race, String message, String advice) {
    return race.finding(Rule.DATA_RACE, message, advice, List.of());
  }
}
