package racefort.checkers.races;

import java.util.ArrayList;
import java.util.List;
import racefort.checkers.Finding;
import racefort.checkers.Repair;
import racefort.checkers.Rule;
import racefort.dataflow.races.Conflict.Relation;
import racefort.dataflow.races.Region;

/** Any conflict that no other rule claims. */
final class DataRace {
  private DataRace() {}

  static Finding report(Race race) {
    String runner = race.runner();
    if (!race.conflict.writeCollides()) {
      return race.finding(
          Rule.DATA_RACE,
          "one "
              + runner
              + " writes "
              + race.name
              + " while another "
              + (race.other.writes() ? "writes" : "reads")
              + " it",
          "give each "
              + runner
              + " its own copy, or protect both accesses with one critical section",
          List.of());
    } else if (race.isPartitioned()) {
      return race.finding(
          Rule.DATA_RACE,
          "the parts of " + race.name + " that the " + runner + "s take for their own overlap",
          "make each part end before the next begins",
          List.of());
    } else if (race.isUndividedLoop()) {
      return race.finding(
          Rule.DATA_RACE,
          "every "
              + runner
              + " runs the whole loop that writes "
              + race.name
              + ", since no directive divides it",
          race.region.kind() == Region.Kind.LEAGUE
              ? "put a distribute directive on the loop"
              : "put an 'omp do' on the loop, or run it in a single block",
          List.of());
    } else if (race.storesOneValue()) {
      return race.finding(
          Rule.DATA_RACE,
          "every " + runner + " stores the same value in the shared " + race.name + " at once",
          "store it once: before the construct, or in a single block",
          List.of());
    } else if (race.isRead()) {
      return race.finding(
          Rule.DATA_RACE,
          runner + "s read and write the shared " + race.name + " at once",
          "if it carries a value from one iteration to the next, compute that value from the index or run serially; else make it firstprivate or protect it",
          List.of());
    }
    boolean loop = race.conflict.relation() == Relation.ITERATIONS;
    List<Repair> repairs = new ArrayList<>(race.clause("private", ""));
    repairs.addAll(loop ? race.clause("lastprivate", "") : List.of());
    return race.finding(
        Rule.DATA_RACE,
        runner
            + "s write the shared "
            + race.name
            + " at once, so that any one of the values may remain",
        loop
            ? "add lastprivate("
                + race.variable.name()
                + ") to keep the last iteration's value, or private if none is wanted"
            : "write it in a single block, or make it private",
        repairs);
  }
}
