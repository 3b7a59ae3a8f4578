package racefort.dataflow.races;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Term;
import racefort.dataflow.symbolic.Terms;
import racefort.ir.Seq;

/**
 * What is known of the values that an {@link Encoding} cannot state linearly. It takes an unknown
 * that multiplies or divides an index to be an extent or a count, and so not negative.
 */
final class Lemmas {
  private static final Sum ZERO = Sum.of(0);
  private static final int MOST_PAIRS = 12;

  /** {@code value} is {@code factor} times a stride that both runs share. */
  private record Multiple(Term stride, Sum factor, Sum value, int run) {}

  private record Square(Sum base, Sum value, int run) {}

  private record Application(Atom atom, int run) {}

  private final Encoding encoding;
  private final Pairing pairing;
  private final List<Multiple> multiples = new ArrayList<>();
  private final List<Square> squares = new ArrayList<>();
  private final List<Application> applications = new ArrayList<>();

  Lemmas(Encoding encoding, Pairing pairing) {
    this.encoding = encoding;
    this.pairing = pairing;
  }

  /** Some whole number of a loop's steps. */
  Sum multipleOf(Term step, int run) {
    Sum value = encoding.fresh();
    multiples.add(new Multiple(step, encoding.fresh(), value, run));
    return value;
  }

  void noteProduct(Atom.Apply product, Sum value, int run) {
    List<Term> shared = new ArrayList<>();
    List<Term> varying = new ArrayList<>();
    for (Term factor : product.operands()) {
      (pairing.varies(factor) ? varying : shared).add(factor);
    }
    if (shared.isEmpty() && varying.size() == 2 && varying.get(0).equals(varying.get(1))) {
      Sum base = encoding.sum(varying.get(0), run);
      encoding.require(Formula.all(base.atMost(value), ZERO.minus(base).atMost(value)));
      squares.add(new Square(base, value, run));
      return;
    } else if (varying.size() != 1) {
      noteFunction(product, run);
      return;
    }
    Term stride = Terms.product(shared);
    Term factor = varying.get(0);
    encoding.require(ZERO.atMost(encoding.sum(stride, run)));
    multiples.add(new Multiple(stride, encoding.sum(factor, run), value, run));
    if (factor.soleAtom() instanceof Atom.Team) {
      encoding.require(ZERO.atMost(value));
    }
    if (factor.soleAtom() instanceof Atom.Index index && index.range().step().isConstant()) {
      Atom.Range range = index.range();
      boolean upward = range.step().constant() > 0;
      boundBy(upward ? range.first() : range.last(), stride, run, bound -> bound.atMost(value));
      boundBy(upward ? range.last() : range.first(), stride, run, value::atMost);
    }
  }

  private void boundBy(Term bound, Term stride, int run, Function<Sum, Formula> relation) {
    if (!pairing.varies(bound)) {
      encoding.require(relation.apply(encoding.sum(Terms.multiply(bound, stride), run)));
    }
  }

  void noteDivision(Atom.Apply division, Sum dividend, Sum value, int run) {
    Term divisor = division.operands().get(1);
    if (pairing.varies(divisor) || !pairing.varies(division)) {
      Sum modulus = encoding.sum(divisor, run);
      if (division.op() != Atom.Op.DIVIDE) {
        encoding.require(Formula.all(value.below(modulus), ZERO.minus(modulus).below(value)));
      }
      noteFunction(division, run);
      return;
    }
    Term quotient = Terms.divide(division.operands().get(0), divisor);
    Sum modulus = encoding.sum(divisor, run);
    Sum remainder = dividend.minus(encoding.sum(Terms.multiply(quotient, divisor), run));
    if (division.op() == Atom.Op.DIVIDE) {
      encoding.require(Encoding.truncates(dividend, remainder, modulus));
    } else if (division.op() == Atom.Op.MOD) {
      encoding.require(value.equalTo(remainder));
    } else {
      encoding.require(
          Formula.any(
              Formula.all(ZERO.atMost(remainder), value.equalTo(remainder)),
              Formula.all(remainder.below(ZERO), value.equalTo(remainder.plus(modulus, 1)))));
    }
  }

  void noteFunction(Atom atom, int run) {
    if (pairing.varies(atom) && pairing.isFunction(atom)) {
      applications.add(new Application(atom, run));
    }
  }

  /** {@code withFunctions} adds that equal operands give equal values, as owner tests need. */
  List<Formula> derive(boolean withFunctions) {
    List<Formula> derived = new ArrayList<>();
    for (Multiple one : Seq.copyOf(multiples)) {
      for (Multiple other : Seq.copyOf(multiples)) {
        if (one.run == 1
            && other.run == 2
            && one.stride.equals(other.stride)
            && derived.size() < MOST_PAIRS) {
          Sum stride = encoding.sum(one.stride, 1);
          derived.add(
              Formula.any(
                  Formula.all(
                      one.factor.below(other.factor),
                      one.value.plus(stride, 1).atMost(other.value)),
                  Formula.all(
                      other.factor.below(one.factor),
                      other.value.plus(stride, 1).atMost(one.value)),
                  Formula.all(one.factor.equalTo(other.factor), one.value.equalTo(other.value))));
        }
      }
    }
    for (Square one : squares) {
      for (Square other : squares) {
        if (one.run == 1 && other.run == 2 && derived.size() < 2 * MOST_PAIRS) {
          Sum both = one.base.plus(other.base, 1);
          derived.add(
              Formula.any(
                  Formula.all(
                      one.base.below(other.base), one.value.plus(both, 1).atMost(other.value)),
                  Formula.all(
                      other.base.below(one.base), other.value.plus(both, 1).atMost(one.value)),
                  Formula.all(one.base.equalTo(other.base), one.value.equalTo(other.value)),
                  both.below(ZERO)));
        }
      }
    }
    for (Application application :
        withFunctions ? Seq.copyOf(applications) : Seq.<Application>of()) {
      if (application.run == 1 && derived.size() < 3 * MOST_PAIRS) {
        derived.add(congruence(application.atom));
      }
    }
    return derived;
  }

  private Formula congruence(Atom atom) {
    List<Formula> ways = new ArrayList<>();
    ways.add(encoding.sum(atom.term(), 1).equalTo(encoding.sum(atom.term(), 2)));
    for (Term operand : atom.operands()) {
      if (pairing.varies(operand)) {
        ways.add(encoding.sum(operand, 1).differentFrom(encoding.sum(operand, 2)));
      }
    }
    return new Formula.Any(Seq.copyOf(ways));
  }
}
