package racefort.checkers.races;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import racefort.checkers.Finding;
import racefort.checkers.Finding.Label;
import racefort.checkers.Level;
import racefort.checkers.Repair;
import racefort.checkers.Rule;
import racefort.dataflow.races.Accumulation;
import racefort.dataflow.sharing.Sharing;
import racefort.ir.Attribute;
import racefort.ir.Expr;
import racefort.ir.Type;
import racefort.ir.Variable;

/** Scratch with unspecified locality in DO CONCURRENT, which compilers may share. */
final class ConcurrentLocality implements RaceRule {
  @Override
  public @Nullable Finding report(Race race) {
    if (!race.isConcurrentLoop()
        || race.conflict.subscriptsVary()
        || !race.conflict.writeCollides()
        || race.isReadFirst()
        || (Accumulation.operatorOf(race.write) != null && !race.isScratch())) {
      return null;
    } else if (race.sharing.get().entry(race.variable).sharing() == Sharing.SHARED
        || race.isReachedByAssociation()) {
      return null;
    }
    Variable variable = race.variable;
    String name = Race.quote(variable.name());
    boolean sizedAtRunTime =
        variable.shape().stream()
            .anyMatch(
                dimension ->
                    !isConstant(dimension.upper())
                        || (dimension.lower() != null && !isConstant(dimension.lower())));
    String obstacle = obstacleToLocal(variable);
    String advice;
    if (sizedAtRunTime) {
      advice =
          "give each iteration its own slice of a work array allocated outside the loop, or give "
              + name
              + " a constant bound and "
              + (obstacle.isEmpty()
                  ? "add local(" + variable.name() + ")"
                  : "declare it in a BLOCK inside the loop")
              + "; a local or BLOCK array sized at run time would need a dynamic stack on a GPU";
    } else {
      advice =
          obstacle.isEmpty()
              ? "add local("
                  + variable.name()
                  + "), or declare "
                  + name
                  + " in a BLOCK inside the loop"
              : "declare the scratch in a BLOCK inside the loop; "
                  + name
                  + " cannot be local, since it is "
                  + obstacle;
    }
    String message =
        "every iteration uses "
            + race.name
            + " as scratch, and with no locality given a compiler may share it";
    List<Repair> repairs =
        obstacle.isEmpty() && !sizedAtRunTime ? race.clause("local", "") : List.of();
    Level level = race.level() == Level.NOTE ? Level.NOTE : Level.WARNING;
    return race.finding(
        Rule.CONCURRENT_LOCALITY,
        level,
        message,
        new Label(race.write.spelling().span(), "written here by every iteration"),
        advice,
        repairs);
  }

  /** What forbids LOCAL (Fortran 2018, C1128), or empty. */
  private static String obstacleToLocal(Variable variable) {
    for (Attribute attribute :
        List.of(
            Attribute.ALLOCATABLE,
            Attribute.OPTIONAL,
            Attribute.INTENT_IN,
            Attribute.COARRAY,
            Attribute.ASSUMED_SIZE)) {
      if (variable.has(attribute)) {
        return attribute == Attribute.COARRAY
            ? "a coarray"
            : attribute.name().toLowerCase(Locale.ROOT).replace("_in", "(in)").replace('_', '-');
      }
    }
    if (!(variable.type() instanceof Type.Derived derived) || variable.has(Attribute.POINTER)) {
      return "";
    } else if (derived.polymorphic() || derived.definition().finalizable()) {
      return derived.polymorphic() ? "polymorphic" : "finalizable";
    }
    return derived.definition().components().stream()
            .anyMatch(component -> !obstacleToLocal(component).isEmpty())
        ? "of a type with an allocatable or finalizable part"
        : "";
  }

  private static boolean isConstant(@Nullable Expr bound) {
    if (bound instanceof Expr.Operation operation) {
      return operation.operands().stream().allMatch(ConcurrentLocality::isConstant);
    }
    return bound instanceof Expr.Int
        || (bound instanceof Expr.Ref ref && ref.base().has(Attribute.PARAMETER));
  }
}
