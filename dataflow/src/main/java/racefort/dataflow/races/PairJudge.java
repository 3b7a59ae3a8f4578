package racefort.dataflow.races;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.Facts;
import racefort.dataflow.effects.Access;
import racefort.dataflow.effects.Doubt;
import racefort.dataflow.effects.HeldLock;
import racefort.dataflow.integers.Answer;
import racefort.dataflow.races.Conflict.Strength;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Term;
import racefort.ir.Seq;

/**
 * Decides whether two accesses conflict: they overlap, may run at once, and nothing orders them.
 */
@SuppressWarnings("ReferenceEquality") // An access is known by identity.
final class PairJudge {
  /** One way for two accesses to run at once that no cheap test rules out. */
  record Meeting(
      Access write, Access other, Shapes shapes, Pairing pairing, Protection.Exclusion exclusion) {
    Overlap overlap(List<Pairing.Condition> conditions) {
      return new Overlap(write, other, shapes, pairing, conditions);
    }
  }

  /** What comes of a meeting. */
  sealed interface Verdict {}

  /** No conflict. */
  record Safe() implements Verdict {}

  /** There may be one. */
  record Unsure(Doubt.Kind reason) implements Verdict {}

  /** There is one; its details are worked out on request. */
  record Conflicting(Strength strength, Supplier<Conflict> conflict) implements Verdict {}

  private final Region region;
  private final Threads threads;
  private final @Nullable Tasks tasks;
  private final Handoffs handoffs;
  private final Idioms idioms;
  private final Facts facts;
  private final Term threadNumber;

  PairJudge(Region region, Threads threads, @Nullable Tasks tasks, Graphs graphs, Facts facts) {
    this.region = region;
    this.threads = threads;
    this.tasks = tasks;
    this.handoffs = new Handoffs(region, graphs);
    this.idioms = new Idioms(region, graphs, facts.calls());
    this.facts = facts;
    this.threadNumber = region.threadNumber();
  }

  boolean hasTasks() {
    return tasks != null;
  }

  /** Shows the common case in one pass: all accesses pin the same subscripts to the iteration. */
  boolean keepToOwnSlices(Access model, List<Access> related) {
    Scope common = model.scope();
    for (Access access : related) {
      common = Worksharing.common(common, access.scope());
    }
    Pairing pairing = tasks == null ? threads.onlyPairing(common) : null;
    Shapes own = Shapes.of(model, model);
    if (pairing == null || own == null) {
      return false;
    }
    List<Shapes.Axis> agreed = new ArrayList<>(own.axes());
    for (Access access : related) {
      Shapes shapes = Shapes.of(model, access);
      if (shapes == null || shapes.axes().size() < agreed.size()) {
        return false;
      }
      for (int at = 0; at < agreed.size(); at++) {
        Shapes.Axis axis = shapes.axes().get(at);
        if (!axis.binding() || !axis.first().equals(axis.second())) {
          agreed.set(at, new Shapes.Axis(axis.first(), axis.second(), false));
        }
      }
    }
    return Overlap.plainlyApart(new Shapes(agreed, true), pairing);
  }

  List<Meeting> meetings(Access write, Access other) {
    if (tasks == null
        && region.hasThreads()
        && Overlap.areOnOneThread(write, other, threadNumber)) {
      return Seq.of();
    }
    Shapes shapes = Shapes.of(write, other);
    Protection.Exclusion exclusion =
        shapes == null ? Protection.Exclusion.MUTUAL : Protection.between(write, other, region);
    if (shapes == null || exclusion == Protection.Exclusion.MUTUAL) {
      return Seq.of();
    }
    List<Pairing> pairings =
        new ArrayList<>(tasks == null ? Seq.of() : tasks.pairings(write, other));
    if (region.shares(write.location().root())) {
      pairings.addAll(threads.pairings(write, other));
    }
    List<Meeting> meetings = new ArrayList<>(0);
    for (Pairing pairing : pairings) {
      if (!Overlap.plainlyApart(shapes, pairing)
          && !Overlap.guardsExclude(write, other, pairing)
          && isInSight(write, other, pairing)) {
        meetings.add(new Meeting(write, other, shapes, pairing, exclusion));
      }
    }
    return meetings;
  }

  /**
   * With {@code inDoubt}, only a conflict is news, so no effort goes into showing that there is
   * none.
   */
  Verdict judge(Meeting meeting, List<Access> related, boolean inDoubt) {
    Access write = meeting.write();
    Access other = meeting.other();
    Pairing pairing = meeting.pairing();
    if (meeting.exclusion() == Protection.Exclusion.BY_ELEMENT && !takeDifferentLocks(meeting)) {
      return new Safe();
    }
    Doubt.Kind reason =
        meeting.exclusion() == Protection.Exclusion.CONDITIONAL
            ? Doubt.Kind.CONDITIONAL_LOCK
            : pairing.doubt;
    if (inDoubt) {
      reason = reason != null ? reason : idioms.excuse(write, other, pairing, related);
      if (reason != null) {
        return new Unsure(reason);
      }
    }
    Overlap.Outcome outcome = meeting.overlap(pairing.conditions).test(inDoubt);
    if (outcome instanceof Overlap.Never) {
      return new Safe();
    }
    Handoffs.Handoff handoff =
        write == other || !region.hasThreads() || (inDoubt && outcome instanceof Overlap.Maybe)
            ? null
            : handoffs.between(write, other);
    if (handoff != null && handoff.ordered()) {
      return new Safe();
    } else if (reason != null) {
      return new Unsure(reason);
    }
    Strength strength = strengthOf(meeting, outcome, related);
    if (strength == null) {
      return new Unsure(((Overlap.Maybe) outcome).reason());
    }
    reason = idioms.excuse(write, other, pairing, related);
    if (reason != null) {
      return new Unsure(reason);
    }
    return new Conflicting(
        strength,
        () -> {
          boolean varies =
              strength == Strength.SCATTERED
                  || (strength != Strength.SCRATCH
                      && Movement.varies(write, other, related, pairing.dividing));
          Conflict.Witness witness =
              varies && outcome instanceof Overlap.Surely surely ? surely.witness().get() : null;
          return new Conflict(
              region,
              write,
              other,
              pairing.relation,
              strength,
              related,
              handoff == null ? null : handoff.store(),
              witness,
              varies,
              write == other);
        });
  }

  /** Equal data are taken to pick the same lock, unless it can be shown that they do not. */
  private boolean takeDifferentLocks(Meeting meeting) {
    Seq<HeldLock> locks = Protection.commonLock(meeting.write(), meeting.other(), region);
    Seq<Term> first = locks.get(0).lock().terms(null);
    Seq<Term> second = locks.get(1).lock().terms(null);
    Certainty certainty = new Certainty(meeting.pairing());
    if (first.size() != second.size()
        || !first.stream().allMatch(certainty::isFollowed)
        || !second.stream().allMatch(certainty::isFollowed)) {
      return false;
    }
    List<Pairing.Condition> conditions = new ArrayList<>(meeting.pairing().conditions);
    conditions.add(Pairing.differ(first, second));
    return meeting.overlap(conditions).test(false) instanceof Overlap.Surely;
  }

  /** Null if an overlap that is only possible is not likely either. */
  private @Nullable Strength strengthOf(
      Meeting meeting, Overlap.Outcome outcome, List<Access> related) {
    Access write = meeting.write();
    Access other = meeting.other();
    Pairing pairing = meeting.pairing();
    if (pairing.ifStatic != null) {
      List<Pairing.Condition> conditions = new ArrayList<>(pairing.conditions);
      conditions.add(pairing.ifStatic);
      if (meeting.overlap(conditions).possible() == Answer.NO) {
        return Strength.DEFAULT_SCHEDULE;
      }
    }
    Strength strength = pairing.skipsBarrier ? Strength.SKIPPED_BARRIER : Strength.CERTAIN;
    if (outcome instanceof Overlap.Maybe maybe) {
      if (maybe.reason() == Doubt.Kind.THREAD_TEST || pairing.skipsBarrier) {
        return null;
      } else if (Scatter.isLikely(write, other, meeting.shapes(), pairing)) {
        strength = Strength.SCATTERED;
      } else if (maybe.reason() != Doubt.Kind.BUDGET
          && Scatter.isHalfAtomic(write, other, meeting.shapes(), pairing)) {
        strength = Strength.HALF_ATOMIC;
      } else if (maybe.reason() != Doubt.Kind.BUDGET
          && Sweep.meets(write, other, meeting.shapes(), pairing)) {
        strength = Strength.SWEPT;
      } else if (write == other && Scatter.isScratch(write, related, pairing, facts.locality())) {
        strength = Strength.SCRATCH;
      } else {
        return null;
      }
    }
    if (outcome instanceof Overlap.Maybe
        && meeting.overlap(pairing.conditions).possible() != Answer.YES) {
      return null;
    }
    return write.is(Access.Manner.ABORTING) || other.is(Access.Manner.ABORTING)
        ? Strength.ABORTING
        : strength;
  }

  /**
   * A team out of sight may give each thread its own arguments, but not for a divided loop's data.
   */
  private boolean isInSight(Access write, Access other, Pairing pairing) {
    return region.kind() != Region.Kind.UNSEEN_TEAM
        || write.location().root().isStatic()
        || (isDivided(write) && isDivided(other) && pairing.relation != Conflict.Relation.THREADS);
  }

  private boolean isDivided(Access access) {
    Scope owner = Worksharing.owner(region, access.scope());
    return owner != null && Movement.dependsOn(access, Worksharing.indices(owner, access.scope()));
  }
}
