package racefort.dataflow.races;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import racefort.dataflow.effects.Access;
import racefort.dataflow.effects.HeldLock;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Location;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Step;
import racefort.dataflow.symbolic.Term;
import racefort.ir.Leaf;

/** Mutual exclusion: atomics, critical sections, locks and ordered blocks. */
public final class Protection {
  /** Whether two accesses keep each other out. */
  enum Exclusion {
    NONE,
    CONDITIONAL,
    MUTUAL
  }

  private Protection() {}

  static Exclusion between(Access first, Access second, Region region) {
    if (first.is(Access.Manner.ATOMIC) && second.is(Access.Manner.ATOMIC)) {
      return Exclusion.MUTUAL;
    } else if (region.kind() == Region.Kind.LEAGUE) {
      // Critical sections and locks hold only within one team.
      return Exclusion.NONE;
    }
    for (Scope one : sections(first, region)) {
      for (Scope other : sections(second, region)) {
        if (one.is(Leaf.CRITICAL)
            ? other.is(Leaf.CRITICAL) && nameOf(one).equals(nameOf(other))
            : other.is(Leaf.ORDERED) && one.nearest(Leaf.DO) == other.nearest(Leaf.DO)) {
          return Exclusion.MUTUAL;
        }
      }
    }
    Exclusion exclusion = Exclusion.NONE;
    for (HeldLock one : first.locks()) {
      for (HeldLock other : second.locks()) {
        if (maySerialize(one.lock(), other.lock(), region)
            && !isFinerThanData(one.lock(), first, region)) {
          if (one.certain() && other.certain()) {
            return Exclusion.MUTUAL;
          }
          exclusion = Exclusion.CONDITIONAL;
        }
      }
    }
    return exclusion;
  }

  /** Whether any exclusion was tried. */
  public static boolean isProtected(Access access, Region region) {
    return access.is(Access.Manner.ATOMIC)
        || (!access.locks().isEmpty() && !access.is(Access.Manner.LOCK))
        || !sections(access, region).isEmpty();
  }

  /** The CRITICAL and ORDERED blocks that an access runs in. A task leaves those around it. */
  public static List<Scope> sections(Access access, Region region) {
    List<Scope> sections = new ArrayList<>(0);
    for (Scope scope = access.scope();
        scope != null && scope != region.scope() && !scope.isDeferred();
        scope = scope.parent()) {
      if (scope.is(Leaf.CRITICAL) || scope.is(Leaf.ORDERED)) {
        sections.add(scope);
      }
    }
    return sections;
  }

  public static String nameOf(Scope critical) {
    return Objects.requireNonNull(critical.omp()).directive().name();
  }

  /** Whether the lock changes with a loop's index while the data stay the same. */
  private static boolean isFinerThanData(Location lock, Access data, Region region) {
    return data.exact()
        && data.location().terms(null).stream()
            .noneMatch(term -> term.has(Atom.INNER | Atom.THREAD))
        && !data.location().slot().contains(Step.Deref.TARGET)
        && data.origin().ref().rank() == 0
        && lock.terms(null).stream()
            .anyMatch(
                term ->
                    term.mentions(
                        atom ->
                            atom instanceof Atom.Index index && index.loop().isIn(region.scope())));
  }

  /** Elements of one lock array are taken to match when the data do, unless they plainly cannot. */
  private static boolean maySerialize(Location one, Location other, Region region) {
    if (!one.root().equals(other.root()) || !one.slot().equals(other.slot())) {
      return false;
    } else if (!region.shares(one.root())
        && region.kind() != Region.Kind.TASKS
        && !one.steps().contains(Step.Deref.TARGET)) {
      return false;
    }
    List<Term> mine = one.terms(null);
    List<Term> theirs = other.terms(null);
    for (int at = 0; at < Math.min(mine.size(), theirs.size()); at++) {
      Term subscript = mine.get(at);
      boolean fixedApart =
          subscript.isConstant()
              && theirs.get(at).isConstant()
              && !subscript.equals(theirs.get(at));
      if (fixedApart
          || (subscript.equals(theirs.get(at))
              && subscript.minus(region.threadNumber()).isConstant())) {
        return false;
      }
    }
    return true;
  }
}
