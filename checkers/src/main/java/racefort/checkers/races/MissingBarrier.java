package racefort.checkers.races;

import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.checkers.Finding;
import racefort.checkers.Repair;
import racefort.checkers.Rule;
import racefort.dataflow.effects.Access;
import racefort.dataflow.races.Conflict;
import racefort.dataflow.races.Conflict.Relation;
import racefort.dataflow.races.Region;
import racefort.dataflow.symbolic.Scope;
import racefort.ir.Clause;
import racefort.ir.Leaf;
import racefort.ir.Span;
import racefort.ir.Stmt;
import racefort.ir.Stmts;

/** A conflict across NOWAIT, or one thread initializing what the others read. */
final class MissingBarrier implements RaceRule {
  static boolean fits(Race race) {
    Conflict conflict = race.conflict;
    if (conflict.writeCollides() && conflict.relation() != Relation.PHASES) {
      return false;
    }
    Scope sections = race.write.scope().nearest(Leaf.SECTIONS);
    boolean siblings = sections != null && race.other.scope().isIn(sections);
    boolean twoSteps =
        conflict.relation() == Relation.THREADS
            && race.write.origin().stmt() != race.other.origin().stmt()
            && !siblings;
    return conflict.relation() == Relation.PHASES || twoSteps;
  }

  @Override
  public @Nullable Finding report(Race race) {
    if (!fits(race)) {
      return null;
    }
    boolean writeFirst = !Order.precedes(race.other, race.write, race.region);
    Access earlier = writeFirst ? race.write : race.other;
    Access later = writeFirst ? race.other : race.write;
    String overlap =
        "one "
            + race.runner()
            + " may "
            + (later.writes() ? "write " : "read ")
            + race.name
            + " while another is still "
            + (earlier.writes() ? "writing" : "reading")
            + " it";
    String message = overlap + ", since no barrier parts the two";
    if (race.conflict.strength() == Conflict.Strength.DEFAULT_SCHEDULE) {
      return race.finding(
          Rule.MISSING_BARRIER,
          "two loops with no barrier between them share "
              + race.name
              + " safely only if the default schedule is static",
          "add schedule(static) to both loops",
          List.of());
    } else if (race.conflict.strength() == Conflict.Strength.SKIPPED_BARRIER) {
      return race.finding(
          Rule.MISSING_BARRIER,
          overlap + ", if the branch with the barrier between them is skipped",
          "put a barrier between the two on every path",
          List.of());
    } else if (race.region.kind() == Region.Kind.LEAGUE) {
      return race.finding(
          Rule.MISSING_BARRIER,
          message,
          "teams cannot wait for each other: put the two parts in separate teams constructs",
          List.of());
    }
    Scope nowait = nowaitAround(earlier, race.region);
    String advice =
        nowait != null
            ? "drop the nowait of the "
                + Stmts.describe(nowait.stmt())
                + " at line "
                + nowait.stmt().span().line()
                + ", or add a barrier after it"
            : "add a barrier between the two, where every thread reaches it";
    Span before = statementOf(later, earlier, race.region);
    return race.finding(
        Rule.MISSING_BARRIER,
        message,
        advice,
        before == null ? List.of() : List.of(new Repair.AddBarrier(before)));
  }

  private static @Nullable Scope nowaitAround(Access access, Region region) {
    return access.scope().below(region.scope()).stream()
        .filter(scope -> scope.has(Clause.Kind.NOWAIT))
        .findFirst()
        .orElse(null);
  }

  /** The outermost statement that holds the later access but not the earlier. */
  private static @Nullable Span statementOf(Access later, Access earlier, Region region) {
    Scope common = region.scope();
    Stmt target = later.origin().stmt();
    for (Scope scope : later.scope().below(region.scope())) {
      if (!earlier.scope().isIn(scope)) {
        target = scope.stmt();
        break;
      }
      common = scope;
    }
    Stmt wanted = target;
    for (Stmt stmt :
        common.call() == null && common.parent() != null
            ? ((Stmt.Nest) common.stmt()).body()
            : common.procedure().body()) {
      if (Stmts.any(List.of(stmt), each -> each == wanted)) {
        return stmt.span();
      }
    }
    return null;
  }
}
