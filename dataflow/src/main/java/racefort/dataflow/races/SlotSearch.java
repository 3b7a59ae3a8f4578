package racefort.dataflow.races;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.effects.Access;
import racefort.dataflow.effects.Doubt;
import racefort.dataflow.races.Conflict.Strength;
import racefort.dataflow.symbolic.Location;
import racefort.dataflow.symbolic.Step;
import racefort.ir.Seq;

/** Looks for the most serious conflict that the writes to one slot have. */
final class SlotSearch {
  private static final int MOST_PAIRS = 200_000;
  private static final int MOST_TESTS = 600;
  private static final int MOST_TESTS_IN_DOUBT = 100;
  private static final int TESTS_A_FAILED_SEARCH = 40;
  private static final int MOST_READS_PREFERRED = 4;

  /** The work spent on one variable. Once it is in doubt, less is spent on looking for more. */
  static final class Budget {
    int pairs;
    int tests;
    boolean inDoubt;

    /** Whether so many other variables are in doubt that clearing this one would gain nothing. */
    boolean isOneOfMany;
  }

  private final Region region;
  private final PairJudge judge;
  private final List<Access> writes;
  private final Budget budget;
  private List<Access> related = Seq.of();
  private @Nullable Conflict best;
  private ConflictSearch.@Nullable Unsettled doubt;

  SlotSearch(Region region, PairJudge judge, List<Access> writes, Budget budget) {
    this.region = region;
    this.judge = judge;
    this.writes = writes;
    this.budget = budget;
  }

  @Nullable Conflict conflict() {
    return best;
  }

  ConflictSearch.@Nullable Unsettled doubt() {
    return doubt;
  }

  boolean isSettled() {
    return best != null && best.strength() == Strength.CERTAIN;
  }

  @SuppressWarnings("ReferenceEquality") // An access is known by identity.
  void run() {
    if (isSpent(writes.get(0))) {
      return;
    }
    related = gather();
    if (judge.keepToOwnSlices(writes.get(0), related)) {
      return;
    }
    // A write that collides with itself is the root of the trouble, whatever else it meets.
    for (Access write : writes) {
      if (!isSpent(write) && test(write, write)) {
        preferRead(write);
        return;
      }
    }
    Seq<Step> slot = writes.get(0).location().slot();
    for (Access write : writes) {
      for (Access other : related) {
        boolean tried =
            other.writes() && other.order() < write.order() && other.location().slot().equals(slot);
        if (other != write && !tried && (isSpent(write) || test(write, other))) {
          return;
        }
      }
    }
  }

  private List<Access> gather() {
    Location location = writes.get(0).location();
    Access widest = writes.get(0);
    for (Access write : writes) {
      widest = write.mode().rebinds() ? write : widest;
    }
    List<Access> all = new ArrayList<>();
    for (Access read : region.footprint().reads(location.root(), location.slot())) {
      // An inquiry, or a read that stops short of a pointer, does not touch the data.
      if (Shapes.of(widest, read) != null) {
        all.add(read);
      }
    }
    all.addAll(region.footprint().writes(location.root(), location.slot()));
    all.sort(Access::compareOrder);
    return all;
  }

  /** A read that sees another's value says more than two writes do. */
  private void preferRead(Access write) {
    Conflict writeOnWrite = Objects.requireNonNull(best);
    List<Access> reads = new ArrayList<>(related);
    reads.removeIf(access -> access.writes() || access.origin().stmt() == write.origin().stmt());
    reads.sort(
        (one, other) ->
            Boolean.compare(one.order() < write.order(), other.order() < write.order()));
    for (Access read : reads.subList(0, Math.min(MOST_READS_PREFERRED, reads.size()))) {
      best = null;
      if (test(write, read)
          && best != null
          && best.relation() == writeOnWrite.relation()
          && best.flag() == null) {
        best =
            new Conflict(
                region,
                write,
                read,
                best.relation(),
                best.strength(),
                related,
                null,
                best.witness(),
                writeOnWrite.subscriptsVary(),
                true);
        return;
      }
    }
    best = writeOnWrite;
  }

  private boolean isSpent(Access write) {
    boolean spent =
        budget.pairs > MOST_PAIRS
            || budget.tests > (isInDoubt() ? MOST_TESTS_IN_DOUBT : MOST_TESTS);
    if (spent) {
      doubt(Doubt.Kind.BUDGET, write, write);
    }
    return spent;
  }

  private boolean isInDoubt() {
    return doubt != null || budget.inDoubt;
  }

  /** Whether the two certainly conflict. */
  private boolean test(Access write, Access other) {
    budget.pairs++;
    for (PairJudge.Meeting meeting : judge.meetings(write, other)) {
      budget.tests++;
      PairJudge.Verdict verdict = judge.judge(meeting, related, isInDoubt() || budget.isOneOfMany);
      if (verdict instanceof PairJudge.Unsure unsure) {
        doubt(unsure.reason(), write, other);
        budget.tests += unsure.reason() == Doubt.Kind.BUDGET ? TESTS_A_FAILED_SEARCH : 0;
      } else if (verdict instanceof PairJudge.Conflicting found
          && (best == null || found.strength().compareTo(best.strength()) < 0)) {
        best = found.conflict().get();
      }
      if (isSettled()) {
        return true;
      }
    }
    return false;
  }

  private void doubt(Doubt.Kind kind, Access write, Access other) {
    if (doubt == null) {
      Location location = write.location();
      doubt =
          new ConflictSearch.Unsettled(
              new Doubt(kind, location.designator(), write.span()),
              location.variable().name(),
              Seq.of(write.scope(), other.scope()));
    }
  }
}
