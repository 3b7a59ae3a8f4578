package racefort.dataflow.races;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.effects.Doubt;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Root;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Term;
import racefort.ir.Seq;

/**
 * One way in which two accesses may run at once: which values the two runs share, and what must
 * tell them apart. The first access is run 1 and the second run 2.
 */
final class Pairing {
  /** A condition on the two runs. */
  interface Condition {
    Formula encode(Encoding encoding);
  }

  final Region region;
  final Conflict.Relation relation;
  final List<Condition> conditions = new ArrayList<>();

  /** The scopes of which both are in the same run. */
  final Set<Scope> aligned = new HashSet<>();

  /** The indices that the work is divided by; one of them differs. */
  final List<Atom.Index> dividing = new ArrayList<>();

  /** Where shared storage must be written for the two to read different values from it. */
  Scope stableOutside;

  /** What keeps an overlap from being more than a doubt. */
  Doubt.@Nullable Kind doubt;

  /** Whether the two meet only if a branch that holds a barrier is not taken. */
  boolean skipsBarrier;

  /** What else would hold if loops with no SCHEDULE clause were divided statically. */
  @Nullable Condition ifStatic;

  private final Map<Atom, Boolean> varying = new HashMap<>();

  Pairing(Region region, Conflict.Relation relation) {
    this.region = region;
    this.relation = relation;
    this.stableOutside = region.scope();
  }

  /** Says that the two run different iterations of a nest. */
  void divideBy(List<Atom.Index> indices) {
    dividing.addAll(indices);
    List<Term> terms = new ArrayList<>();
    for (Atom.Index index : indices) {
      terms.add(index.term());
      if (relation != Conflict.Relation.TASKS && index.equals(indices.get(0))) {
        // Every thread must see the same bounds.
        fix(index.range().first());
        fix(index.range().last());
      }
    }
    conditions.add(differ(terms, terms));
  }

  /** Some term of run 1 differs from its partner in run 2. */
  static Condition differ(List<Term> first, List<Term> second) {
    return encoding -> {
      List<Formula> ways = new ArrayList<>();
      for (int at = 0; at < first.size(); at++) {
        Sum one = encoding.sum(first.get(at), 1);
        Sum other = encoding.sum(second.get(at), 2);
        ways.add(one.below(other));
        ways.add(other.below(one));
      }
      return new Formula.Any(Seq.copyOf(ways));
    };
  }

  boolean threadsDiffer() {
    return region.hasThreads()
        || relation == Conflict.Relation.TASKS
        || region.kind() == Region.Kind.ITERATIONS;
  }

  /** The number that tells the two runs' threads apart. */
  Term threadNumber() {
    return relation == Conflict.Relation.TASKS ? taskThreadNumber() : region.threadNumber();
  }

  Term taskThreadNumber() {
    return Atom.Team.ask(Atom.Query.TASK_THREAD_NUMBER, region.scope());
  }

  boolean varies(Term term) {
    for (int at = 0; at < term.size(); at++) {
      if (varies(term.atom(at))) {
        return true;
      }
    }
    return false;
  }

  /** Whether an atom may have another value in run 2 than in run 1. */
  boolean varies(Atom atom) {
    Boolean known = varying.get(atom);
    if (known == null) {
      known = decide(atom);
      varying.put(atom, known);
    }
    return known;
  }

  /** Whether a varying atom has the same value in both runs whenever its operands have. */
  boolean isFunction(Atom atom) {
    if (atom instanceof Atom.Load load) {
      return !storageVaries(load);
    }
    return atom instanceof Atom.Apply;
  }

  /** Whether each of the two has its own instance of a root. */
  boolean separates(Root root) {
    if (root.isThreadprivate()) {
      return threadsDiffer() && !region.shares(root);
    } else if (root.isCreatedIn(region.scope())) {
      return valuesVaryIn(root.scope() != null ? root.scope() : region.scope());
    }
    return region.kind() == Region.Kind.UNSEEN_CALLERS && !root.isStatic();
  }

  private boolean decide(Atom atom) {
    if (atom instanceof Atom.Index index) {
      return index.loop().isIn(region.scope()) && !aligned.contains(index.loop());
    } else if (atom instanceof Atom.Unknown unknown) {
      return valuesVaryIn(unknown.scope());
    } else if (atom instanceof Atom.Team team) {
      Scope construct = team.construct();
      boolean nested =
          construct != null && construct != region.scope() && construct.isIn(region.scope());
      return nested
          || (threadsDiffer()
              && (team.term().equals(threadNumber()) || team.term().equals(taskThreadNumber())));
    } else if (atom instanceof Atom.Load load && storageVaries(load)) {
      return true;
    }
    Term version = atom instanceof Atom.Load load ? load.version() : null;
    for (Term operand : atom.operands()) {
      if (!operand.equals(version) && varies(operand)) {
        return true;
      }
    }
    return false;
  }

  private boolean storageVaries(Atom.Load load) {
    Root root = load.location().root();
    if (load.aspect() == Atom.Aspect.PRESENT) {
      return region.kind() == Region.Kind.UNSEEN_CALLERS;
    }
    Term version = load.version();
    boolean rewritten =
        version != null
            && version.mentions(
                atom ->
                    atom instanceof Atom.Unknown unknown
                        && unknown.scope().isIn(stableOutside)
                        && valuesVaryIn(unknown.scope()));
    return separates(root)
        || (rewritten && !region.shares(root))
        || (region.shares(root) && region.changes(load, stableOutside));
  }

  /**
   * Threads in step still have values of their own; tasks inherit those of the code that made them.
   */
  private boolean valuesVaryIn(Scope scope) {
    return scope.isIn(region.scope())
        && !(relation == Conflict.Relation.TASKS && aligned.contains(scope));
  }

  private void fix(Term term) {
    for (int at = 0; at < term.size(); at++) {
      if (region.hasThreads()
          && !(term.atom(at) instanceof Atom.Index)
          && !term.atom(at).term().mentions(Atom.Index.class::isInstance)) {
        varying.put(term.atom(at), false);
      }
    }
  }
}
