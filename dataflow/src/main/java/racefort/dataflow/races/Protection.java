package racefort.dataflow.races;

import java.util.Objects;
import racefort.dataflow.effects.Access;
import racefort.dataflow.effects.HeldLock;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Location;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Step;
import racefort.dataflow.symbolic.Term;
import racefort.ir.Leaf;
import racefort.ir.Seq;

/** Mutual exclusion: atomics, critical sections, locks and ordered blocks. */
public final class Protection {
  /** Whether two accesses keep each other out. */
  enum Exclusion {
    NONE,
    CONDITIONAL,
    /** Each holds an element of one array of locks. */
    BY_ELEMENT,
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
    Seq<HeldLock> locks = commonLock(first, second, region);
    if (locks.isEmpty()) {
      return Exclusion.NONE;
    } else if (!locks.get(0).certain() || !locks.get(1).certain()) {
      return Exclusion.CONDITIONAL;
    }
    if (first.locks().size() == 1
        && (isForAnotherEntry(locks.get(0), first) || isForAnotherEntry(locks.get(1), second))) {
      return Exclusion.NONE;
    }
    return locks.get(0).lock().hasSubscripts() && first.locks().size() == 1
        ? Exclusion.BY_ELEMENT
        : Exclusion.MUTUAL;
  }

  /**
   * Whether lock and data are picked by different entries of one table, as the two ends of a bond
   * are.
   */
  private static boolean isForAnotherEntry(HeldLock held, Access data) {
    Seq<Term> subscripts = data.location().terms(null);
    for (Term key : held.lock().terms(null)) {
      if (key.soleAtom() instanceof Atom.Load entry
          && !subscripts.contains(key)
          && subscripts.stream()
              .anyMatch(
                  term ->
                      term.soleAtom() instanceof Atom.Load other
                          && other.location().root().equals(entry.location().root())
                          && other.location().slot().equals(entry.location().slot()))) {
        return true;
      }
    }
    return false;
  }

  /** Whether any exclusion was tried. */
  public static boolean isProtected(Access access, Region region) {
    return access.is(Access.Manner.ATOMIC)
        || (!access.locks().isEmpty() && !access.is(Access.Manner.LOCK))
        || !sections(access, region).isEmpty();
  }

  /** The CRITICAL and ORDERED blocks that an access runs in. A task leaves those around it. */
  public static Seq<Scope> sections(Access access, Region region) {
    Seq<Scope> sections = Seq.of();
    for (Scope scope = access.scope();
        scope != null && scope.isInLeaf() && scope != region.scope() && !scope.isDeferred();
        scope = scope.parent()) {
      if (scope.is(Leaf.CRITICAL) || scope.is(Leaf.ORDERED)) {
        sections = sections.then(scope);
      }
    }
    return sections;
  }

  public static String nameOf(Scope critical) {
    return Objects.requireNonNull(critical.omp()).directive().name();
  }

  /** The first lock of one access that may be a lock of the other, and that lock. */
  static Seq<HeldLock> commonLock(Access first, Access second, Region region) {
    Seq<HeldLock> found = Seq.of();
    for (HeldLock one : first.locks()) {
      for (HeldLock other : second.locks()) {
        Location lock = one.lock();
        boolean shared =
            region.shares(lock.root())
                || (region.kind() == Region.Kind.TASKS && lock.root().scope() == null)
                || lock.steps().contains(Step.Deref.TARGET);
        if (shared
            && lock.root().equals(other.lock().root())
            && lock.slot().equals(other.lock().slot())) {
          if (one.certain() && other.certain() && !lock.hasSubscripts()) {
            return Seq.of(one, other);
          }
          found = found.isEmpty() ? Seq.of(one, other) : found;
        }
      }
    }
    return found;
  }
}
