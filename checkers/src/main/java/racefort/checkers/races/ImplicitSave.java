package racefort.checkers.races;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import racefort.checkers.Finding;
import racefort.checkers.Finding.Label;
import racefort.checkers.Repair;
import racefort.checkers.Rule;
import racefort.dataflow.symbolic.Scope;
import racefort.ir.Attribute;
import racefort.ir.Home;
import racefort.ir.Variable;

/** A local that its initializer saves, written in a procedure that runs concurrently. */
final class ImplicitSave implements RaceRule {

  @Override
  public @Nullable Finding report(Race race) {
    Variable variable = race.variable;
    Scope construct = race.region.scope();
    // A construct shares its own procedure's variables whether they are saved or not.
    boolean declaredOutside =
        construct.parent() != null
            && variable.home() instanceof Home.Local local
            && (local.owner() == construct.procedure()
                || local.owner() == construct.procedure().host());
    if (!variable.isImplicitlySaved() || declaredOutside) {
      return null;
    }
    String name = Race.quote(variable.name());
    boolean data = variable.initializer() == null;
    boolean carries =
        race.facts
            .locality()
            .mayReadBeforeWriting(Objects.requireNonNull(variable.owner()), variable);
    String message =
        race.runner()
            + "s share "
            + name
            + ", because its "
            + (data ? "DATA statement" : "initializer")
            + " gives it the SAVE attribute";
    String advice =
        "drop the "
            + (data ? "DATA statement" : "initializer")
            + "; "
            + (variable.has(Attribute.POINTER)
                ? "nullify " + name + " on entry if it can be read before it is set"
                : "set " + name + " in an assignment on entry");
    if (carries) {
      advice +=
          "; if it must keep its value between calls, make it threadprivate or protect every access";
    }
    List<Repair> repairs =
        data ? List.of() : List.of(new Repair.MoveInitializer(variable, carries));
    return race.finding(
        Rule.IMPLICIT_SAVE,
        race.level(),
        message,
        new Label(variable.declaration(), "initialized once, not on each call"),
        advice,
        repairs);
  }
}
