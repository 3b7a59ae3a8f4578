package racefort.dataflow.races;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.effects.Access;
import racefort.dataflow.effects.Doubt;
import racefort.dataflow.effects.Summary;
import racefort.dataflow.races.Conflict.Relation;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Term;
import racefort.ir.Clause;
import racefort.ir.Leaf;
import racefort.ir.Seq;
import racefort.ir.Stmt;
import racefort.ir.Stmts;

/** When two accesses can be made at once by different threads, teams, lanes or iterations. */
final class Threads {
  private final Region region;
  private final Graphs graphs;
  private final Paths paths;
  private final Paths cautiousPaths;
  private final Map<Scope, Pairing> byIteration = new HashMap<>();
  private final IdentityHashMap<Stmt, Boolean> holdsBarrier = new IdentityHashMap<>(4);

  Threads(Region region, Graphs graphs, Paths paths, Paths cautiousPaths) {
    this.region = region;
    this.graphs = graphs;
    this.paths = paths;
    this.cautiousPaths = cautiousPaths;
  }

  List<Pairing> pairings(Access first, Access second) {
    Scope common = Worksharing.common(first.scope(), second.scope());
    if (!region.hasThreads()) {
      Pairing pairing = iterations(region.scope(), common, first, second);
      return pairing.dividing.isEmpty() ? Seq.of() : Seq.of(pairing);
    }
    Scope firstOwner = Worksharing.owner(region, first.scope());
    Scope secondOwner = Worksharing.owner(region, second.scope());
    if (firstOwner != null && firstOwner == secondOwner) {
      return withinOne(firstOwner, common, first, second);
    }
    Position one = position(first.scope(), first.origin().stmt());
    Position other = position(second.scope(), second.origin().stmt());
    if (hasBarriers() && !paths.coexist(one, other)) {
      return Seq.of();
    }
    boolean divided = firstOwner != null || secondOwner != null;
    Pairing pairing = new Pairing(region, divided ? Relation.PHASES : Relation.THREADS);
    align(pairing, common, one, other);
    if (hasBarriers() && !cautiousPaths.coexist(one, other)) {
      pairing.skipsBarrier = maySkipOneBranch(first, second, one, other);
      pairing.doubt = pairing.skipsBarrier ? null : Doubt.Kind.CONDITIONAL_BARRIER;
    }
    if (firstOwner != null && secondOwner != null) {
      StaticSchedules.relate(pairing, firstOwner, first, secondOwner, second);
    }
    return Seq.of(pairing);
  }

  /**
   * Whether the two meet when just one IF is skipped, on a test that has nothing to do with them.
   */
  @SuppressWarnings("ReferenceEquality") // A statement is known by identity.
  private boolean maySkipOneBranch(Access first, Access second, Position one, Position other) {
    List<Term> guards = new ArrayList<>(first.guard().conditions());
    guards.addAll(second.guard().conditions());
    for (Summary.Test test : region.summary().testsAroundBarriers()) {
      Term condition = test.condition();
      boolean unrelated =
          !condition.isConstant()
              && !condition.has(Atom.INNER)
              && !condition.mentions(
                  atom ->
                      atom instanceof Atom.Team
                          || (atom instanceof Atom.Load
                              && guards.stream().anyMatch(guard -> guard.mentions(atom::equals))));
      if (unrelated
          && new Paths(graphs, Graphs::isBarrier, stmt -> stmt != test.stmt())
              .coexist(one, other)) {
        return true;
      }
    }
    return false;
  }

  /** The one pairing for all accesses within {@code common}, if they need no other. */
  @Nullable Pairing onlyPairing(Scope common) {
    Scope owner = region.hasThreads() ? Worksharing.owner(region, common) : region.scope();
    if (owner == null || (owner != region.scope() && repeats(owner))) {
      return null;
    }
    return iterations(owner, common);
  }

  private List<Pairing> withinOne(Scope owner, Scope common, Access first, Access second) {
    List<Pairing> pairings = new ArrayList<>(1);
    boolean copies =
        first.is(Access.Manner.CLAUSE) && second.is(Access.Manner.CLAUSE) && common == owner;
    if (copies) {
      return pairings;
    } else if (owner.is(Leaf.SECTIONS)) {
      if (common == owner) {
        pairings.add(inStep(owner, Relation.THREADS));
      }
    } else if (!owner.is(Leaf.SINGLE) && !owner.is(Leaf.WORKSHARE)) {
      pairings.add(iterations(owner, common, first, second));
    }
    if (repeats(owner)) {
      pairings.add(laterTrip(owner, first, second));
    }
    return pairings;
  }

  /** Two runs of one construct, with no barrier between them. */
  private Pairing laterTrip(Scope owner, Access first, Access second) {
    Pairing pairing = new Pairing(region, Relation.PHASES);
    Position position = positionOf(owner);
    Scope around = Objects.requireNonNull(owner.parent());
    align(pairing, around, position, position);
    List<Term> trips = new ArrayList<>();
    boolean counted = true;
    for (Scope scope : around.below(region.scope())) {
      if (scope.isLoop() && !pairing.aligned.contains(scope)) {
        scope.indices().forEach(index -> trips.add(index.term()));
        counted &= !scope.indices().isEmpty();
      }
    }
    if (counted && !trips.isEmpty()) {
      pairing.conditions.add(Pairing.differ(trips, trips));
    }
    if (hasBarriers() && !cautiousPaths.leads(position, position)) {
      pairing.doubt = Doubt.Kind.CONDITIONAL_BARRIER;
    }
    StaticSchedules.relate(pairing, owner, first, owner, second);
    return pairing;
  }

  private boolean repeats(Scope owner) {
    boolean waits = hasBarriers() && !owner.has(Clause.Kind.NOWAIT);
    if (waits || owner.parent() == region.scope()) {
      return false;
    } else if (!hasBarriers()) {
      return Objects.requireNonNull(owner.parent()).below(region.scope()).stream()
          .anyMatch(Scope::isLoop);
    }
    return paths.leads(positionOf(owner), positionOf(owner));
  }

  private Pairing iterations(Scope owner, Scope common, Access first, Access second) {
    if (region.kind() == Region.Kind.LANES) {
      return LaneOrder.restrict(newIterations(owner, common), first, second);
    }
    Clause ordered =
        owner.is(Leaf.DO) && owner.omp() != null
            ? owner.omp().directive().clause(Clause.Kind.ORDERED)
            : null;
    if (ordered != null) {
      return Doacross.restrict(newIterations(owner, common), owner, first, second);
    }
    return iterations(owner, common);
  }

  private Pairing iterations(Scope owner, Scope common) {
    List<Atom.Index> indices = Worksharing.indices(owner, common);
    Scope key = indices.isEmpty() ? owner : indices.get(indices.size() - 1).loop();
    return byIteration.computeIfAbsent(key, scope -> newIterations(owner, common));
  }

  private Pairing newIterations(Scope owner, Scope common) {
    List<Atom.Index> indices = Worksharing.indices(owner, common);
    Pairing pairing = inStep(owner, indices.isEmpty() ? Relation.THREADS : Relation.ITERATIONS);
    if (!indices.isEmpty()) {
      pairing.divideBy(indices);
    }
    return pairing;
  }

  /** Both are in one run of {@code owner}, and so in one trip of every loop around it. */
  private Pairing inStep(Scope owner, Relation relation) {
    Pairing pairing = new Pairing(region, relation);
    pairing.aligned.addAll(owner.below(region.scope()));
    pairing.stableOutside = owner;
    return pairing;
  }

  /** Threads are at most one trip apart in a loop that they cannot go round without a barrier. */
  private void align(Pairing pairing, Scope common, Position one, Position other) {
    for (Scope loop : common.below(region.scope())) {
      if (!loop.isLoop()) {
        continue;
      }
      if (!hasBarriers() || !hasBarrierIn(loop) || paths.goesRoundFreely(one, loop)) {
        return;
      }
      boolean ahead = paths.leadsRound(one, other, loop);
      boolean behind = paths.leadsRound(other, one, loop);
      boolean level = (!ahead && !behind) || paths.withinOneTrip(loop).coexist(one, other);
      Atom.Index index = loop.indices().isEmpty() ? null : loop.indices().get(0);
      if (!ahead && !behind && (index == null || !index.term().has(Atom.THREAD))) {
        pairing.aligned.add(loop);
        continue;
      }
      if (index != null) {
        pairing.conditions.add(tripsApart(index, behind, level, ahead));
      }
      if (ahead || behind) {
        return;
      }
    }
  }

  /**
   * That run 2 is one trip behind run 1, level with it, or one trip ahead, as far as each may be.
   */
  private static Pairing.Condition tripsApart(
      Atom.Index index, boolean behind, boolean level, boolean ahead) {
    Term progress = index.term().minus(index.range().first());
    return encoding -> {
      Sum first = encoding.sum(progress, 1);
      Sum second = encoding.sum(progress, 2);
      Sum step = encoding.sum(index.range().step(), 1);
      return Formula.any(
          behind ? second.equalTo(first.minus(step)) : Formula.any(),
          level ? second.equalTo(first) : Formula.any(),
          ahead ? second.equalTo(first.plus(step, 1)) : Formula.any());
    };
  }

  /**
   * A loop that is left at once, as by EXIT, cannot be gone round either, yet keeps nobody in step.
   */
  private boolean hasBarrierIn(Scope loop) {
    return holdsBarrier.computeIfAbsent(
        loop.stmt(),
        nest ->
            Stmts.any(
                ((Stmt.Nest) nest).body(),
                stmt ->
                    stmt instanceof Stmt.Omp omp
                        ? omp.leaf() == Leaf.BARRIER || omp.leaf().isWorksharing()
                        : !graphs.synchronizingCallees(stmt).isEmpty()));
  }

  private boolean hasBarriers() {
    return region.kind() == Region.Kind.TEAM || region.kind() == Region.Kind.UNSEEN_TEAM;
  }

  private Position positionOf(Scope leaf) {
    return position(Objects.requireNonNull(leaf.parent()), leaf.stmt());
  }

  private Position position(Scope scope, Stmt stmt) {
    return Position.of(region, scope, stmt, graphs::synchronizes);
  }
}
