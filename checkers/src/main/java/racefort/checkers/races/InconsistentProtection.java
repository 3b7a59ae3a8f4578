package racefort.checkers.races;

import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.checkers.Finding;
import racefort.checkers.Finding.Label;
import racefort.checkers.Rule;
import racefort.dataflow.effects.Access;
import racefort.dataflow.races.Accumulation;
import racefort.dataflow.races.Conflict.Relation;
import racefort.dataflow.races.Protection;
import racefort.dataflow.races.Region;
import racefort.ir.Leaf;
import racefort.ir.Stmt;

/** Different critical names or locks, or protection on one side only. */
final class InconsistentProtection implements RaceRule {
  @Override
  @SuppressWarnings("ReferenceEquality") // An access is known by identity.
  public @Nullable Finding report(Race race) {
    Region region = race.region;
    boolean writeProtected = Protection.isProtected(race.write, region);
    boolean otherProtected = Protection.isProtected(race.other, region);
    if (writeProtected && otherProtected) {
      return bothProtected(race);
    } else if (race.isScratch()
        && race.conflict.writeCollides()
        && race.conflict.related().stream()
            .noneMatch(access -> access.writes() && Protection.isProtected(access, region))) {
      return null;
    }
    Access guarded = writeProtected ? race.write : otherProtected ? race.other : null;
    for (Access access : race.conflict.related()) {
      if (guarded == null
          && race.conflict.writeCollides()
          && access.writes()
          && Protection.isProtected(access, region)) {
        guarded = access;
      }
    }
    // One thread that sets what the others then update wants a barrier, not a lock.
    boolean initializes =
        !writeProtected
            && !race.conflict.writeCollides()
            && race.conflict.relation() != Relation.ITERATIONS
            && Accumulation.operatorOf(race.write) == null
            && race.other.scope().below(region.scope()).stream()
                .noneMatch(
                    scope ->
                        scope.stmt() instanceof Stmt.While
                            && scope.isLoop()
                            && !race.write.scope().isIn(scope));
    if (guarded == null
        || (initializes && MissingBarrier.fits(race))
        || (race.conflict.subscriptsVary() && guarded.scope().nearest(Leaf.ORDERED) != null)) {
      return null;
    }
    Access bare = writeProtected ? race.other : race.write;
    String how = Reasons.protectionOf(guarded, region, "");
    String message =
        race.name
            + " is "
            + (guarded.writes() ? "written " : "read ")
            + how
            + ", but also "
            + (bare.writes() ? "written" : "read")
            + " with no protection";
    Finding finding =
        race.finding(
            Rule.INCONSISTENT_PROTECTION,
            race.level(),
            message,
            new Label(
                bare.span(), (bare.writes() ? "written" : "read") + " here with no protection"),
            "make this access " + how + " too, or part the two with a barrier",
            List.of());
    return guarded == race.write || guarded == race.other
        ? finding
        : finding.withRelated(List.of(new Label(guarded.span(), "written here, " + how)));
  }

  private static Finding bothProtected(Race race) {
    String first = Reasons.protectionOf(race.write, race.region, "");
    String second = Reasons.protectionOf(race.other, race.region, "");
    if (race.region.kind() == Region.Kind.LEAGUE) {
      return race.finding(
          Rule.INCONSISTENT_PROTECTION,
          race.name + " is written " + first + ", which does not keep out the other teams",
          "use an atomic update or a reduction",
          List.of());
    } else if (first.equals(second)) {
      return race.finding(
          Rule.INCONSISTENT_PROTECTION,
          race.name + " is written " + first + ", but the threads do not take the same lock",
          "take one shared lock around every access",
          List.of());
    }
    return race.finding(
        Rule.INCONSISTENT_PROTECTION,
        race.name
            + " is written "
            + first
            + " and "
            + (race.other.writes() ? "written " : "read ")
            + second
            + ", which do not exclude each other",
        "protect both accesses in the same way, with one critical name, one lock, or atomics on both",
        List.of());
  }
}
