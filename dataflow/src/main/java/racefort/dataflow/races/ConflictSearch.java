package racefort.dataflow.races;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.effects.Access;
import racefort.dataflow.effects.Doubt;
import racefort.dataflow.effects.Ownership;
import racefort.dataflow.integers.Answer;
import racefort.dataflow.races.Conflict.Strength;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Extent;
import racefort.dataflow.symbolic.Location;
import racefort.dataflow.symbolic.Root;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Step;
import racefort.dataflow.symbolic.Term;

/** Looks for the most serious conflict on each variable that a region writes. */
final class ConflictSearch {
  private static final int MOST_PAIRS = 200_000;
  private static final int MOST_TESTS = 600;
  private static final int MOST_TESTS_IN_DOUBT = 100;

  /** A doubt about one variable, and the scopes of the accesses that it concerns. */
  record Unsettled(Doubt doubt, String variable, List<Scope> scopes) {}

  private final Region region;
  private final Threads threads;
  private final @Nullable Tasks tasks;
  private final Handoffs handoffs;
  private final Idioms idioms;
  private final List<Conflict> conflicts = new ArrayList<>();
  private final List<Unsettled> doubts = new ArrayList<>();

  ConflictSearch(
      Region region, Threads threads, @Nullable Tasks tasks, Handoffs handoffs, Idioms idioms) {
    this.idioms = idioms;
    this.region = region;
    this.threads = threads;
    this.tasks = tasks;
    this.handoffs = handoffs;
  }

  List<Conflict> conflicts() {
    return conflicts;
  }

  List<Unsettled> doubts() {
    return doubts;
  }

  void run() {
    for (Root root : region.footprint().writtenRoots()) {
      if (region.kind() != Region.Kind.LEAGUE
          && region.hasThreads()
          && region.footprint().isPrimaryOnly(root)) {
        continue;
      }
      boolean shared = region.shares(root);
      if (!shared
          && Ownership.mayHoldPointer(root)
          && (root.isThreadprivate() || root.isCreatedIn(region.scope()))) {
        Access stray = Ownership.strayWrite(region.footprint().writes(root), root);
        if (stray != null) {
          doubts.add(new Unsettled(Ownership.doubtAbout(stray), "", List.of(stray.scope())));
        }
      }
      if (shared || (tasks != null && !root.isThreadprivate())) {
        // Each member of a COMMON block is a variable of its own.
        Map<List<Step>, List<Access>> members = new LinkedHashMap<>();
        for (Access write : region.footprint().writes(root)) {
          members
              .computeIfAbsent(
                  write
                      .location()
                      .slot()
                      .subList(
                          0,
                          root.scope() == null && root.variable().overlay() != null
                              ? Math.min(1, write.location().slot().size())
                              : 0),
                  key -> new ArrayList<>())
              .add(write);
        }
        members.values().forEach(writes -> new Storage(root, shared).search(writes));
      }
    }
  }

  /** The search on one variable. */
  private final class Storage {
    private final Root root;
    private final boolean shared;
    private @Nullable Conflict best;
    private @Nullable Unsettled doubt;
    private int pairs;
    private int tests;

    Storage(Root root, boolean shared) {
      this.root = root;
      this.shared = shared;
    }

    void search(List<Access> writes) {
      Map<List<Step>, List<Access>> slots = new LinkedHashMap<>();
      for (Access write : writes) {
        slots.computeIfAbsent(write.location().slot(), key -> new ArrayList<>()).add(write);
      }
      for (Map.Entry<List<Step>, List<Access>> slot : slots.entrySet()) {
        if (!isSettled() && !isSpent(slot.getValue().get(0))) {
          search(slot.getKey(), slot.getValue());
        }
      }
      if (best != null) {
        conflicts.add(best);
      }
      if (doubt != null && !isSettled()) {
        doubts.add(doubt);
      }
    }

    private void search(List<Step> slot, List<Access> writes) {
      List<Access> related = new ArrayList<>(region.footprint().reads(root, slot));
      related.addAll(region.footprint().writes(root, slot));
      // An inquiry, or a read that stops short of a pointer, does not touch the data.
      Access widest =
          writes.stream().filter(write -> write.mode().rebinds()).findFirst().orElse(writes.get(0));
      related.removeIf(access -> !access.writes() && Shapes.of(widest, access) == null);
      related.sort(Comparator.comparingInt(Access::order));
      if (tasks == null && keepToOwnSlices(writes.get(0), related)) {
        return;
      }
      // A write that collides with itself is the root of the trouble, whatever else it meets.
      for (Access write : writes) {
        if (!isSpent(write) && test(write, write, related)) {
          preferRead(write, related);
          return;
        }
      }
      for (Access write : writes) {
        for (Access other : related) {
          boolean tried =
              other.writes()
                  && other.order() < write.order()
                  && other.location().slot().equals(slot);
          if (other != write && !tried && (isSpent(write) || test(write, other, related))) {
            return;
          }
        }
      }
    }

    /** Shows the common case in one pass: all accesses pin the same subscripts to the iteration. */
    private boolean keepToOwnSlices(Access model, List<Access> related) {
      Scope common = model.scope();
      for (Access access : related) {
        common = Worksharing.common(common, access.scope());
      }
      Pairing pairing = threads.onlyPairing(common);
      Shapes own = Shapes.of(model, model);
      if (pairing == null || own == null) {
        return false;
      }
      List<Shapes.Axis> agreed = new ArrayList<>(own.axes());
      for (Access access : related) {
        Shapes shapes = Shapes.of(model, access);
        if (shapes == null || shapes.axes().size() != agreed.size()) {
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

    /** A read that sees another's value says more than two writes do. */
    private void preferRead(Access write, List<Access> related) {
      Conflict writeOnWrite = best;
      List<Access> reads = new ArrayList<>(related);
      reads.removeIf(access -> access.writes() || access.origin().stmt() == write.origin().stmt());
      reads.sort(Comparator.comparing(read -> read.order() < write.order()));
      for (Access read : reads.subList(0, Math.min(4, reads.size()))) {
        best = null;
        if (test(write, read, related)
            && best != null
            && writeOnWrite != null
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

    private boolean isSettled() {
      return best != null && best.strength() == Strength.CERTAIN;
    }

    private boolean isSpent(Access write) {
      boolean spent =
          pairs > MOST_PAIRS || tests > (doubt == null ? MOST_TESTS : MOST_TESTS_IN_DOUBT);
      if (spent) {
        doubt(Doubt.Kind.BUDGET, write, write);
      }
      return spent;
    }

    /** Whether the two certainly conflict. */
    private boolean test(Access write, Access other, List<Access> related) {
      pairs++;
      Shapes shapes = Shapes.of(write, other);
      Protection.Exclusion exclusion =
          shapes == null ? Protection.Exclusion.MUTUAL : Protection.between(write, other, region);
      if (shapes == null || exclusion == Protection.Exclusion.MUTUAL) {
        return false;
      }
      List<Pairing> pairings =
          new ArrayList<>(tasks == null ? List.of() : tasks.pairings(write, other));
      if (shared) {
        pairings.addAll(threads.pairings(write, other));
      }
      for (Pairing pairing : pairings) {
        if (!Overlap.plainlyApart(shapes, pairing) && isInSight(write, other, pairing)) {
          tests++;
          judge(write, other, shapes, pairing, exclusion, related);
          if (isSettled()) {
            return true;
          }
        }
      }
      return false;
    }

    /**
     * A team out of sight may give each thread its own arguments, but not for a divided loop's
     * data.
     */
    private boolean isInSight(Access write, Access other, Pairing pairing) {
      return region.kind() != Region.Kind.UNSEEN_TEAM
          || root.isStatic()
          || (isDivided(write)
              && isDivided(other)
              && pairing.relation != Conflict.Relation.THREADS);
    }

    private boolean isDivided(Access access) {
      Scope owner = Worksharing.owner(region, access.scope());
      return owner != null && dependsOn(access, Worksharing.indices(owner, access.scope()));
    }

    private void judge(
        Access write,
        Access other,
        Shapes shapes,
        Pairing pairing,
        Protection.Exclusion exclusion,
        List<Access> related) {
      Overlap.Outcome outcome =
          new Overlap(write, other, shapes, pairing, pairing.conditions)
              .test(
                  doubt != null
                      && pairing.ifStatic == null
                      && Accumulation.operatorOf(write) == null);
      if (outcome instanceof Overlap.Never) {
        return;
      }
      Handoffs.Handoff handoff =
          write == other
                  || !region.hasThreads()
                  || (doubt != null && outcome instanceof Overlap.Maybe)
              ? null
              : handoff(write, other);
      if (handoff != null && handoff.ordered()) {
        return;
      }
      Doubt.Kind reason =
          exclusion == Protection.Exclusion.CONDITIONAL
              ? Doubt.Kind.CONDITIONAL_LOCK
              : pairing.doubt;

      Strength strength =
          write.is(Access.Manner.ABORTING) || other.is(Access.Manner.ABORTING)
              ? Strength.ABORTING
              : Strength.CERTAIN;
      if (reason == null
          && pairing.ifStatic != null
          && isSafeIfStatic(write, other, shapes, pairing, pairing.ifStatic)) {
        strength = Strength.DEFAULT_SCHEDULE;
      } else if (reason == null && outcome instanceof Overlap.Maybe maybe) {
        boolean scattered = Scatter.isLikely(write, other, shapes, pairing);
        boolean likely =
            scattered
                || (write == other
                    && doubt == null
                    && Scatter.isScratch(write, related, pairing, idioms.locality()));
        reason = maybe.reason() != Doubt.Kind.THREAD_TEST && likely ? null : maybe.reason();
        strength =
            strength != Strength.CERTAIN
                ? strength
                : scattered ? Strength.SCATTERED : Strength.SCRATCH;
      }
      reason = reason != null ? reason : idioms.excuse(write, other, pairing, related);
      if (reason != null) {
        doubt(reason, write, other);
      } else if (best == null || strength.compareTo(best.strength()) < 0) {
        boolean varies =
            strength == Strength.SCATTERED
                || (strength != Strength.SCRATCH
                    && (write == other
                        ? related.stream()
                            .anyMatch(each -> each.writes() && movesWith(each, pairing.dividing))
                        : dependsOn(write, pairing.dividing)
                            || dependsOn(other, pairing.dividing)
                            || movesWith(write, pairing.dividing)));
        Conflict.Witness witness =
            varies && outcome instanceof Overlap.Surely surely ? surely.witness().get() : null;
        best =
            new Conflict(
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
      }
    }

    private boolean isSafeIfStatic(
        Access write, Access other, Shapes shapes, Pairing pairing, Pairing.Condition ifStatic) {
      List<Pairing.Condition> conditions = new ArrayList<>(pairing.conditions);
      conditions.add(ifStatic);
      return new Overlap(write, other, shapes, pairing, conditions).possible() == Answer.NO;
    }

    private Handoffs.@Nullable Handoff handoff(Access write, Access other) {
      Handoffs.Handoff forward = handoffs.between(write, other);
      return forward != null ? forward : handoffs.between(other, write);
    }

    private void doubt(Doubt.Kind kind, Access write, Access other) {
      if (doubt == null) {
        Location location = write.location();
        doubt =
            new Unsettled(
                new Doubt(kind, location.designator(), write.span()),
                location.variable().name(),
                List.of(write.scope(), other.scope()));
      }
    }
  }

  /** Whether the part touched moves with the indices, and does not merely grow or shrink. */
  private static boolean movesWith(Access access, List<Atom.Index> indices) {
    Predicate<Term> direct = term -> term.mentions(indices::contains);
    Predicate<Term> moves =
        direct.or(
            term ->
                term.mentions(
                    atom ->
                        atom instanceof Atom.Index inner
                            && direct.test(inner.range().first())
                            && direct.test(inner.range().last())));
    return access.location().steps().stream()
        .anyMatch(
            step ->
                step instanceof Step.Section section
                    && Stream.concat(section.extents().stream(), section.reshaped().stream())
                        .anyMatch(
                            extent ->
                                extent.kind() != Extent.Kind.FULL
                                    && extent.lower() != null
                                    && moves.test(extent.lower())
                                    && (extent.kind() == Extent.Kind.OPEN
                                        || (extent.upper() != null
                                            && moves.test(extent.upper())))));
  }

  private static boolean dependsOn(Access access, List<Atom.Index> indices) {
    for (Term term : access.location().terms(null)) {
      if (term.mentions(atom -> atom instanceof Atom.Index index && indices.contains(index))) {
        return true;
      }
    }
    return false;
  }
}
