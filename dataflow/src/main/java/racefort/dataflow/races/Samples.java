package racefort.dataflow.races;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Extent;
import racefort.dataflow.symbolic.Term;

/**
 * Picks numbers for the unknown strides and offsets of two subscripts, so far apart that an overlap
 * which remains does not rest on their values.
 */
final class Samples {
  /** The other unknowns stay below this. */
  static final long SMALL = 1000;

  private static final long[] LARGE = {1_000_003, 37_000_013, 5_000_011, 211_000_007, 83_000_021};
  private static final long THREADS = 4;

  private final Pairing pairing;
  private final Map<Atom, Long> chosen = new HashMap<>();
  private final Set<Atom> inBounds = new HashSet<>();
  private final Set<Atom> offsets = new LinkedHashSet<>();
  private final Set<Atom> seen = new HashSet<>();

  private Samples(Pairing pairing) {
    this.pairing = pairing;
  }

  static Map<Atom, Long> choose(Pairing pairing, List<Shapes.Axis> axes) {
    Samples samples = new Samples(pairing);
    for (Shapes.Axis axis : axes) {
      samples.visit(axis.first(), axis.second());
    }
    for (Atom offset : samples.offsets) {
      if (!samples.inBounds.contains(offset)) {
        samples.sample(offset);
      }
    }
    return samples.chosen;
  }

  private void visit(Extent first, Extent second) {
    if (first.kind() == Extent.Kind.FULL || second.kind() == Extent.Kind.FULL) {
      return;
    }
    if (first.lower() != null && second.lower() != null) {
      Term distance = first.lower().minus(second.lower());
      for (int at = 0; at < distance.size(); at++) {
        Atom atom = distance.atom(at);
        if (!pairing.varies(atom)
            && !(atom instanceof Atom.Index)
            && !(atom instanceof Atom.Team)) {
          offsets.add(atom);
        }
      }
    }
    for (Extent extent : List.of(first, second)) {
      extent.terms().forEach(term -> visit(term, false));
      if (extent.kind() == Extent.Kind.RANGE && extent.upper() != null && extent.lower() != null) {
        visit(extent.upper().minus(extent.lower()), true);
      }
      sampleAll(extent.stride());
    }
  }

  private void visit(Term term, boolean bound) {
    for (int at = 0; at < term.size(); at++) {
      Atom atom = term.atom(at);
      if (bound) {
        inBounds.add(atom);
      }
      if (atom instanceof Atom.Index index && seen.add(atom)) {
        visit(index.range().first(), true);
        visit(index.range().last(), true);
        sampleAll(index.range().step());
      } else if (atom instanceof Atom.Apply apply && apply.op() != Atom.Op.FUNCTION) {
        visitOperation(apply, bound);
      }
    }
  }

  private void visitOperation(Atom.Apply apply, boolean bound) {
    apply.operands().forEach(operand -> visit(operand, bound));
    if (!pairing.varies(apply)) {
      return;
    }
    switch (apply.op()) {
      case PRODUCT -> apply.operands().forEach(this::sampleAll);
      case DIVIDE, MOD, MODULO -> sampleAll(apply.operands().get(1));
      default -> {}
    }
  }

  private void sampleAll(Term term) {
    for (int at = 0; at < term.size(); at++) {
      if (!pairing.varies(term.atom(at))) {
        sample(term.atom(at));
      }
    }
  }

  private void sample(Atom atom) {
    if (atom instanceof Atom.Team team) {
      Term most = team.construct() == null ? null : team.construct().details().parameter();
      chosen.put(
          atom, most != null && most.isConstant() ? Math.min(THREADS, most.constant()) : THREADS);
    } else if (atom instanceof Atom.Apply apply && apply.op() == Atom.Op.PRODUCT) {
      apply.operands().forEach(this::sampleAll);
    } else {
      chosen.putIfAbsent(
          atom, LARGE[chosen.size() % LARGE.length] + 3001L * (chosen.size() / LARGE.length));
    }
  }
}
