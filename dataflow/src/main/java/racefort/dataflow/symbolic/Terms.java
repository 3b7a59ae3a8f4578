package racefort.dataflow.symbolic;

import java.util.List;
import racefort.dataflow.symbolic.Atom.Op;
import racefort.ir.Seq;
import racefort.ir.Span;

/** The non-linear and logical operations on terms, with constants folded. */
public final class Terms {
  private static final int MOST_PRODUCTS = 24;

  private Terms() {}

  public static Term multiply(Term left, Term right) {
    if (left.isConstant()) {
      return right.times(left.constant());
    } else if (right.isConstant()) {
      return left.times(right.constant());
    } else if (left.size() * right.size() > MOST_PRODUCTS) {
      return make(Op.PRODUCT, left, right);
    } else if (counts(left) != counts(right)) {
      return counts(left) ? scale(left, right) : scale(right, left);
    }
    Term sum = right.times(left.constant());
    for (int l = 0; l < left.size(); l++) {
      sum = sum.plus(left.atom(l).term(), left.coefficient(l) * right.constant());
      for (int r = 0; r < right.size(); r++) {
        Seq<Term> factors = factors(left.atom(l)).thenAll(factors(right.atom(r)));
        sum =
            sum.plus(
                new Atom.Apply(Op.PRODUCT, null, factors, 0).term(),
                left.coefficient(l) * right.coefficient(r));
      }
    }
    return sum;
  }

  /**
   * Keeps a stride such as {@code n + 2} in one piece, since it is the whole that is not negative.
   */
  private static Term scale(Term counter, Term stride) {
    Term sum = stride.times(counter.constant());
    for (int at = 0; at < counter.size(); at++) {
      Term count = counter.atom(at).term();
      if (!counts(count)) {
        sum = sum.plus(multiply(count, stride), counter.coefficient(at));
        continue;
      }

      boolean single = stride.size() == 1 && stride.constant() == 0;
      Seq<Term> factors =
          factors(counter.atom(at)).thenAll(single ? factors(stride.atom(0)) : Seq.of(stride));
      sum =
          sum.plus(
              new Atom.Apply(Op.PRODUCT, null, factors, 0).term(),
              counter.coefficient(at) * (single ? stride.coefficient(0) : 1));
    }
    return sum;
  }

  private static boolean counts(Term term) {
    return term.has(Atom.NUMBER)
        || (term.has(Atom.INNER) && term.mentions(Atom.Index.class::isInstance));
  }

  public static Term product(List<Term> factors) {
    Term product = Term.ONE;
    for (Term factor : factors) {
      product = multiply(product, factor);
    }
    return product;
  }

  public static Term divide(Term dividend, Term divisor) {
    if (divisor.is(1)) {
      return dividend;
    }
    return foldable(dividend, divisor)
        ? Term.of(dividend.constant() / divisor.constant())
        : make(Op.DIVIDE, dividend, divisor);
  }

  public static Term mod(Term dividend, Term divisor) {
    return foldable(dividend, divisor)
        ? Term.of(dividend.constant() % divisor.constant())
        : make(Op.MOD, dividend, divisor);
  }

  public static Term modulo(Term dividend, Term divisor) {
    return foldable(dividend, divisor)
        ? Term.of(Math.floorMod(dividend.constant(), divisor.constant()))
        : make(Op.MODULO, dividend, divisor);
  }

  public static Term choice(Term condition, Term then, Term otherwise) {
    if (condition.isConstant() || then.equals(otherwise)) {
      return condition.is(0) ? otherwise : then;
    }
    return make(Op.CHOICE, condition, then, otherwise);
  }

  public static Term min(Term left, Term right) {
    return choice(atMost(left, right), left, right);
  }

  public static Term max(Term left, Term right) {
    return choice(atMost(left, right), right, left);
  }

  public static Term atMost(Term left, Term right) {
    Term margin = right.minus(left);
    return margin.isConstant() ? Term.of(margin.constant() >= 0) : make(Op.NON_NEGATIVE, margin);
  }

  public static Term less(Term left, Term right) {
    return atMost(left.plus(1), right);
  }

  public static Term equal(Term left, Term right) {
    Term difference = left.minus(right);
    return difference.isConstant() ? Term.of(difference.is(0)) : make(Op.IS_ZERO, difference);
  }

  public static Term not(Term condition) {
    if (condition.isConstant()) {
      return Term.of(condition.is(0));
    } else if (condition.soleAtom() instanceof Atom.Apply apply && apply.op() == Op.NOT) {
      return apply.operands().get(0);
    }
    return make(Op.NOT, condition);
  }

  public static Term and(Term left, Term right) {
    if (left.isConstant()) {
      return left.is(0) ? left : right;
    } else if (right.isConstant()) {
      return right.is(0) ? right : left;
    }
    return make(Op.AND, left, right);
  }

  public static Term or(Term left, Term right) {
    return not(and(not(left), not(right)));
  }

  /** A named function of integers, the same wherever it is written. */
  public static Term function(String name, Seq<Term> operands) {
    return new Atom.Apply(Op.FUNCTION, name, operands, 0).term();
  }

  /** What one expression makes of data whose changes are not followed, with more traits. */
  public static Term evaluation(Span place, Seq<Term> operands, int traits) {
    return new Atom.Apply(Op.FUNCTION, place, operands, traits).term();
  }

  /** The same operation on other operands. */
  public static Term reapply(Atom.Apply apply, Seq<Term> operands) {
    return switch (apply.op()) {
      case PRODUCT -> product(operands);
      case DIVIDE -> divide(operands.get(0), operands.get(1));
      case MOD -> mod(operands.get(0), operands.get(1));
      case MODULO -> modulo(operands.get(0), operands.get(1));
      case CHOICE -> choice(operands.get(0), operands.get(1), operands.get(2));
      case NON_NEGATIVE -> atMost(Term.ZERO, operands.get(0));
      case IS_ZERO -> equal(operands.get(0), Term.ZERO);
      case AND -> and(operands.get(0), operands.get(1));
      case NOT -> not(operands.get(0));
      case FUNCTION ->
          new Atom.Apply(Op.FUNCTION, apply.tag(), operands, apply.traits() & Atom.DATA).term();
    };
  }

  /** The term itself while it is small enough to work with, else an unknown. */
  public static Term bounded(Term term, Scope scope) {
    return term.weight() <= 150 ? term : new Atom.Unknown(scope, null, term.traits()).term();
  }

  private static Seq<Term> factors(Atom atom) {
    return atom instanceof Atom.Apply apply && apply.op() == Op.PRODUCT
        ? apply.operands()
        : Seq.of(atom.term());
  }

  private static boolean foldable(Term dividend, Term divisor) {
    return dividend.isConstant() && divisor.isConstant() && !divisor.is(0);
  }

  private static Term make(Op op, Term... operands) {
    return new Atom.Apply(op, null, Seq.of(operands), 0).term();
  }
}
