package racefort.dataflow.races;

import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.effects.Guard;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Extent;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Term;
import racefort.ir.Seq;

/**
 * Narrows a dependence test to the overlaps that hold whatever the values that are not followed.
 * Such a value is pinned where that is safe; where it is not, the answer is false.
 */
final class Certainty {
  private final Pairing pairing;

  Certainty(Pairing pairing) {
    this.pairing = pairing;
  }

  /** Whether every condition that picks out threads is understood. */
  boolean followsThreadTests(Guard guard) {
    for (Term condition : guard.conditions()) {
      boolean picks =
          condition.has(Atom.NUMBER) || (condition.has(Atom.THREAD) && comparesIndex(condition));
      if (pairing.threadsDiffer() && picks && !isPlain(condition, true)) {
        return false;
      }
    }
    return true;
  }

  boolean isFollowed(Term term) {
    return isPlain(term, true);
  }

  /** Requires that both extents hold {@code index}. */
  boolean requireCommon(Shapes.Axis axis, Sum index, Encoding encoding) {
    Extent first = axis.first();
    Extent second = axis.second();
    if (first.kind() == Extent.Kind.FULL || second.kind() == Extent.Kind.FULL) {
      if (first.kind() != second.kind()) {
        boolean firstIsFull = first.kind() == Extent.Kind.FULL;
        encoding.require(
            Overlap.covers(firstIsFull ? second : first, index, encoding, firstIsFull ? 2 : 1));
      }
      return true;
    }
    Set<Atom> firstOpaque = new LinkedHashSet<>();
    Set<Atom> secondOpaque = new LinkedHashSet<>();
    if (!pin(first, index, encoding, 1, firstOpaque)
        || !pin(second, index, encoding, 2, secondOpaque)
        || !firstOpaque.equals(secondOpaque)) {
      return false;
    }
    for (Atom atom : firstOpaque) {
      if (!unify(atom, encoding, new HashSet<>())) {
        return false;
      }
    }
    return true;
  }

  private boolean pin(Extent extent, Sum index, Encoding encoding, int run, Set<Atom> opaque) {
    if (extent.kind() == Extent.Kind.VAGUE) {
      return false;
    }
    encoding.require(Overlap.covers(extent, index, encoding, run));
    Term upper = extent.kind() == Extent.Kind.OPEN ? null : extent.upper();
    if (extent.kind() == Extent.Kind.POINT || extent.kind() == Extent.Kind.OPEN) {
      Term lower = Objects.requireNonNull(extent.lower());
      encoding.require(index.equalTo(encoding.sum(lower, run)));
      collect(lower, encoding, run, opaque);
    } else {
      pinRange(index, extent.lower(), upper, extent.stride(), encoding, run, opaque);
    }
    return true;
  }

  /** A range with an end that is not followed surely holds only its other end. */
  private void pinRange(
      Sum value,
      @Nullable Term first,
      @Nullable Term last,
      Term step,
      Encoding encoding,
      int run,
      Set<Atom> opaque) {
    boolean firstKnown = first == null || isPlain(first, false);
    boolean lastKnown = last == null || isPlain(last, false);
    if (firstKnown && lastKnown && isPlain(step, false)) {
      for (Term end : Arrays.asList(first, last)) {
        if (end != null) {
          collect(end, encoding, run, opaque);
        }
      }
      return;
    }
    Term end = first == null || (!firstKnown && lastKnown && last != null) ? last : first;
    if (end != null) {
      encoding.require(value.equalTo(encoding.sum(end, run)));
      collect(end, encoding, run, opaque);
    }
  }

  /** Pins what can be pinned in a subscript, and gathers the rest. */
  private void collect(Term term, Encoding encoding, int run, Set<Atom> opaque) {
    for (int at = 0; at < term.size(); at++) {
      Atom atom = term.atom(at);
      if (!pairing.varies(atom)) {
        continue;
      }
      if (atom instanceof Atom.Index index) {
        Atom.Range range = index.range();
        if (!pairing.dividing.contains(index) || pairing.varies(range.first())) {
          pinRange(
              encoding.sum(atom.term(), run),
              range.first(),
              range.last(),
              range.step(),
              encoding,
              run,
              opaque);
        }
      } else if (atom instanceof Atom.Unknown unknown
          && unknown.initial() != null
          && startsAfresh(unknown.scope(), unknown.initial())) {
        encoding.require(
            encoding.sum(atom.term(), run).equalTo(encoding.sum(unknown.initial(), run)));
        collect(unknown.initial(), encoding, run, opaque);
      } else if (isOpaque(atom)) {
        opaque.add(atom);
      } else {
        for (Term operand : valueOperands(atom)) {
          collect(operand, encoding, run, opaque);
        }
      }
    }
  }

  /** An inner loop has a first trip in each iteration, and the divided one on each thread. */
  private boolean startsAfresh(Scope loop, Term initial) {
    if (pairing.dividing.isEmpty() || !loop.isLoop()) {
      return false;
    }
    Scope divided = pairing.dividing.get(pairing.dividing.size() - 1).loop();
    return loop != divided
        ? loop.isIn(divided)
        : pairing.relation == Conflict.Relation.ITERATIONS
            && pairing.region.hasThreads()
            && !pairing.varies(initial);
  }

  /** Makes an atom the same in both runs, by making its operands so. */
  private boolean unify(Atom atom, Encoding encoding, Set<Atom> done) {
    if (!pairing.isFunction(atom)
        || (pairing.dividing.size() == 1
            && atom.operands().contains(pairing.dividing.get(0).term()))) {
      return false;
    }
    encoding.require(encoding.sum(atom.term(), 1).equalTo(encoding.sum(atom.term(), 2)));
    Set<Atom> inner = new LinkedHashSet<>();
    for (Term operand : atom.operands()) {
      if (pairing.varies(operand)) {
        encoding.require(encoding.sum(operand, 1).equalTo(encoding.sum(operand, 2)));
        collect(operand, encoding, 1, inner);
        collect(operand, encoding, 2, inner);
      }
    }
    for (Atom each : inner) {
      if (done.add(each) && !unify(each, encoding, done)) {
        return false;
      }
    }
    return true;
  }

  /** Whether a term holds nothing opaque; the conditions of choices count only if asked. */
  private boolean isPlain(Term term, boolean withConditions) {
    for (int at = 0; at < term.size(); at++) {
      Atom atom = term.atom(at);
      if (!pairing.varies(atom)) {
        continue;
      } else if (isOpaque(atom)) {
        return false;
      }
      for (Term operand : withConditions ? atom.operands() : valueOperands(atom)) {
        if (!isPlain(operand, withConditions)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Either arm of a choice is feasible, unless the choice is one among threads. */
  private static Seq<Term> valueOperands(Atom atom) {
    boolean choice =
        atom instanceof Atom.Apply apply
            && apply.op() == Atom.Op.CHOICE
            && !apply.operands().get(0).has(Atom.THREAD);
    return choice ? atom.operands().subList(1, 3) : atom.operands();
  }

  private boolean isOpaque(Atom atom) {
    if (!(atom instanceof Atom.Apply apply)) {
      return atom instanceof Atom.Load || atom instanceof Atom.Unknown;
    }
    return switch (apply.op()) {
      case FUNCTION -> true;
      case PRODUCT ->
          apply.operands().stream().filter(pairing::varies).count() > 1
              || !apply.operands().stream().allMatch(factor -> isPlain(factor, false));
      case DIVIDE, MOD, MODULO -> pairing.varies(apply.operands().get(1));
      default -> false;
    };
  }

  /** Whether it compares a loop's index with data that the thread selects. */
  private static boolean comparesIndex(Term condition) {
    boolean index = false;
    boolean selected = false;
    for (int at = 0; at < condition.size(); at++) {
      Atom atom = condition.atom(at);
      if (atom instanceof Atom.Apply apply
          && apply.op() != Atom.Op.FUNCTION
          && apply.operands().stream().anyMatch(Certainty::comparesIndex)) {
        return true;
      }
      boolean ofThread = !(atom instanceof Atom.Index) && atom.term().has(Atom.THREAD);
      selected |= ofThread;
      index |= !ofThread && atom.term().has(Atom.INNER);
    }
    return index && selected;
  }
}
