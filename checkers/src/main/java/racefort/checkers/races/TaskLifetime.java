package racefort.checkers.races;

import java.util.List;
import racefort.checkers.Finding;
import racefort.checkers.Finding.Label;
import racefort.checkers.Level;
import racefort.checkers.Repair;
import racefort.checkers.Rule;
import racefort.dataflow.effects.Access;
import racefort.dataflow.races.RaceAnalysis;
import racefort.dataflow.symbolic.Scope;
import racefort.ir.Leaf;
import racefort.ir.Stmt;
import racefort.ir.Variable;

/** A task that can outlive a variable it shares. */
public final class TaskLifetime {
  private TaskLifetime() {}

  public static Finding report(RaceAnalysis.Escape escape) {
    Access access = escape.access();
    Variable variable = access.location().variable();
    String name = Race.quote(variable.name());
    Scope owner = escape.owner();
    String end =
        owner.parent() == null
            ? owner.procedure().name() + " returns"
            : "the construct that owns it ends";
    Stmt task = escape.task().stmt();
    boolean copyable =
        !access.writes()
            && escape.task().procedure() == owner.procedure()
            && escape.task().is(Leaf.TASK);
    return new Finding(
        Rule.TASK_LIFETIME,
        Level.ERROR,
        "a task shares " + name + ", but may still run after " + end + " and " + name + " is gone",
        variable.name(),
        List.of(),
        escape.task().procedure().name(),
        new Label(access.span(), (access.writes() ? "written" : "read") + " here by the task"),
        List.of(
            new Label(variable.declaration(), "lives only until " + end),
            new Label(task.span(), "nothing waits for this task")),
        List.of(),
        "add a taskwait before "
            + end
            + (copyable ? ", or make " + name + " firstprivate in the task" : ""),
        copyable ? List.of(new Repair.SetClause(task, "firstprivate", "", variable)) : List.of(),
        RaceAnalysis.outermost(escape.task()).stream().map(Stmt::span).toList());
  }
}
