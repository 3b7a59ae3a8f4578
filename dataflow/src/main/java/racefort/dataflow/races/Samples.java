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
import racefort.ir.Seq;

/**
 * Picks numbers for the unknowns in two subscripts, so that an overlap which remains does not rest
 * on their values: strides large, offsets larger still, and the first indices of loops 1.
 */
final class Samples {
  /** The other unknowns stay below this. */
  static final long SMALL = 1000;

  private static final long STRIDE = 1_000_003;
  private static final long OFFSET = 1_000_000_000_000_037L;
  private static final long THREADS = 4;

  private final Pairing pairing;
  private final Map<Atom, Long> chosen = new HashMap<>();
  private final Set<Atom> lowerBounds = new LinkedHashSet<>();
  private final Set<Atom> upperBounds = new HashSet<>();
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
    for (Atom lower : samples.lowerBounds) {
      if (!samples.upperBounds.contains(lower)) {
        samples.chosen.put(lower, 1L);
      }
    }
    for (Atom offset : samples.offsets) {
      if (!samples.lowerBounds.contains(offset) && !samples.upperBounds.contains(offset)) {
        samples.sample(offset, OFFSET);
      }
    }
    return samples.chosen;
  }

  private void visit(Extent first, Extent second) {
    if (first.kind() == Extent.Kind.FULL || second.kind() == Extent.Kind.FULL) {
      return;
    }
    if (first.lower() != null && second.lower() != null) {
      addUnknowns(first.lower().minus(second.lower()), offsets);
    }
    for (Extent extent : Seq.of(first, second)) {
      extent.terms().forEach(this::visit);
      if (extent.kind() == Extent.Kind.RANGE && extent.upper() != null && extent.lower() != null) {
        addUnknowns(extent.upper().minus(extent.lower()), upperBounds);
      }
      sampleStrides(extent.stride());
    }
  }

  private void visit(Term term) {
    for (int at = 0; at < term.size(); at++) {
      Atom atom = term.atom(at);
      if (!pairing.varies(atom) || !seen.add(atom)) {
        continue;
      }
      atom.operands().forEach(this::visit);
      if (atom instanceof Atom.Index index) {
        visitRange(index.range());
      } else if (atom instanceof Atom.Unknown unknown && unknown.initial() != null) {
        visit(unknown.initial());
      } else if (atom instanceof Atom.Apply apply) {
        switch (apply.op()) {
          case PRODUCT -> apply.operands().forEach(this::sampleStrides);
          case DIVIDE, MOD, MODULO -> sampleStrides(apply.operands().get(1));
          default -> {}
        }
      }
    }
  }

  private void visitRange(Atom.Range range) {
    boolean downward = range.step().isConstant() && range.step().constant() < 0;
    Term lower = downward ? range.last() : range.first();
    for (int at = 0; at < lower.size(); at++) {
      boolean start = lower.coefficient(at) == 1 && lower.atom(at) instanceof Atom.Load;
      addUnknowns(lower.atom(at).term(), start ? lowerBounds : upperBounds);
    }
    addUnknowns(downward ? range.first() : range.last(), upperBounds);
    visit(range.first());
    visit(range.last());
    sampleStrides(range.step());
  }

  /** Adds the values that both runs share and that a term, or an arm of a choice in it, sums. */
  private void addUnknowns(Term term, Set<Atom> unknowns) {
    for (int at = 0; at < term.size(); at++) {
      Atom atom = term.atom(at);
      boolean arithmetic =
          atom instanceof Atom.Apply apply
              && apply.op() != Atom.Op.FUNCTION
              && apply.op() != Atom.Op.PRODUCT;
      if (!pairing.varies(atom) && !(atom instanceof Atom.Index) && !(atom instanceof Atom.Team)) {
        unknowns.add(atom);
      }
      if (arithmetic && (pairing.varies(atom) || unknowns == upperBounds)) {
        Seq<Term> operands = atom.operands();
        (((Atom.Apply) atom).op() == Atom.Op.CHOICE ? operands.subList(1, 3) : operands)
            .forEach(operand -> addUnknowns(operand, unknowns));
      }
    }
  }

  private void sampleStrides(Term term) {
    for (int at = 0; at < term.size(); at++) {
      if (!pairing.varies(term.atom(at)) && term.coefficient(at) > 0) {
        sample(term.atom(at), STRIDE);
        return;
      }
    }
  }

  private void sample(Atom atom, long scale) {
    if (atom instanceof Atom.Team team) {
      Term most = team.construct() == null ? null : team.construct().details().parameter();
      chosen.put(
          atom, most != null && most.isConstant() ? Math.min(THREADS, most.constant()) : THREADS);
    } else if (scale == STRIDE
        && atom instanceof Atom.Apply apply
        && (apply.op() == Atom.Op.PRODUCT || apply.op() == Atom.Op.DIVIDE)) {
      apply.operands().forEach(this::sampleStrides);
    } else {
      // No sum of a few of these equals another.
      chosen.putIfAbsent(atom, scale + (scale / 7) * (1L << (chosen.size() % 8)));
    }
  }
}
