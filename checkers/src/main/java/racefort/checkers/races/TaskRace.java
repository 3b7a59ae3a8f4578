package racefort.checkers.races;

import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.checkers.Finding;
import racefort.checkers.Rule;
import racefort.dataflow.effects.Access;
import racefort.dataflow.races.Conflict.Relation;
import racefort.dataflow.races.Region;
import racefort.dataflow.symbolic.Scope;

/** Tasks that no DEPEND, TASKWAIT, TASKGROUP or barrier orders. */
final class TaskRace implements RaceRule {
  @Override
  public @Nullable Finding report(Race race) {
    boolean writeInTask = isInTask(race.write, race.region);
    if (writeInTask
        && race.conflict.relation() == Relation.THREADS
        && race.conflict.writeCollides()
        && race.region.kind() == Region.Kind.TEAM
        && !race.isReachedByAssociation()) {
      return race.finding(
          Rule.TASK_RACE,
          "every thread of the team makes the same tasks, and they conflict on " + race.name,
          "make the tasks in a single block, and order or protect those that still share "
              + race.name,
          List.of());
    } else if (race.conflict.relation() != Relation.TASKS) {
      return null;
    }
    String name = race.write.spelling().base().name();
    if (writeInTask && isInTask(race.other, race.region)) {
      String collision = Reasons.collision(race);
      String operator = race.conflict.subscriptsVary() ? null : race.reduction();
      return race.finding(
          Rule.TASK_RACE,
          "tasks that nothing orders conflict on "
              + race.name
              + (collision.isEmpty() ? "" : ": " + collision),
          operator != null
              ? "put the tasks in a taskgroup with task_reduction("
                  + operator
                  + ":"
                  + name
                  + ") and give them in_reduction, or make the update atomic"
              : "give the tasks depend clauses on '"
                  + name
                  + "', put a taskwait between them, or give each its own copy",
          List.of());
    }
    String message =
        writeInTask
            ? race.name
                + " is "
                + (race.other.writes() ? "written" : "read")
                + " while a task may still be writing it"
            : race.name + " is written while a task may still be reading it";
    return race.finding(
        Rule.TASK_RACE,
        message,
        "wait for the task first, with a taskgroup, or a taskwait in the task that made it"
            + (writeInTask ? "" : "; or make '" + name + "' firstprivate in the task"),
        List.of());
  }

  private static boolean isInTask(Access access, Region region) {
    return access.scope().below(region.scope()).stream().anyMatch(Scope::isDeferred);
  }
}
