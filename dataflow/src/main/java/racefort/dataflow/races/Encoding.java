package racefort.dataflow.races;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.integers.Answer;
import racefort.dataflow.integers.IntegerSystem;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Atom.Op;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Term;
import racefort.dataflow.symbolic.Terms;
import racefort.ir.Seq;

/**
 * States the terms of two runs as integer constraints. Whatever is not linear becomes a free
 * variable, tied down by {@link Lemmas} where that is safe, so a "no" can always be trusted.
 */
final class Encoding {
  private static final Sum ZERO = Sum.of(0);

  private final Pairing pairing;
  private final Map<Atom, Long> samples;
  private final Map<Atom, Term> concretes = new HashMap<>();
  private final IntegerSystem system = new IntegerSystem();
  private final Map<Atom, @Nullable Sum[]> variables = new LinkedHashMap<>();
  private final List<Formula> definitions = new ArrayList<>();
  private final Lemmas lemmas;

  /** {@code samples} replace some values that both runs share by numbers. */
  Encoding(Pairing pairing, Map<Atom, Long> samples) {
    this.pairing = pairing;
    this.samples = samples;
    this.lemmas = new Lemmas(this, pairing);
  }

  Sum fresh() {
    return Sum.variable(system.newVariable());
  }

  boolean knows(Atom atom) {
    return variables.containsKey(atom) || samples.containsKey(atom);
  }

  void require(Formula formula) {
    definitions.add(formula);
  }

  /** The value of a term in run 1 or 2. */
  Sum sum(Term term, int run) {
    Term concrete = concrete(term);
    Sum sum = Sum.of(concrete.constant());
    for (int at = 0; at < concrete.size(); at++) {
      sum = sum.plus(variable(concrete.atom(at), run), concrete.coefficient(at));
    }
    return sum;
  }

  /** That a condition holds in a run, or that it does not. */
  Formula truth(Term given, int run, boolean holds) {
    Term condition = concrete(given);
    if (condition.isConstant()) {
      return condition.is(0) == holds ? Formula.any() : Formula.all();
    } else if (condition.soleAtom() instanceof Atom.Apply apply) {
      Seq<Term> operands = apply.operands();
      switch (apply.op()) {
        case NOT -> {
          return truth(operands.get(0), run, !holds);
        }
        case AND -> {
          Seq<Formula> parts =
              Seq.of(truth(operands.get(0), run, holds), truth(operands.get(1), run, holds));
          return holds ? new Formula.All(parts) : new Formula.Any(parts);
        }
        case NON_NEGATIVE -> {
          Sum value = sum(operands.get(0), run);
          return holds ? ZERO.atMost(value) : value.below(ZERO);
        }
        case IS_ZERO -> {
          Sum value = sum(operands.get(0), run);
          return holds ? value.equalTo(ZERO) : value.differentFrom(ZERO);
        }
        default -> {}
      }
    }
    return sum(condition, run).equalTo(Sum.of(holds ? 1 : 0));
  }

  /** That {@code value} is one of first, first + step, and so on up to last; an end may be open. */
  Formula among(Sum value, @Nullable Term first, @Nullable Term last, Term givenStep, int run) {
    Term step = concrete(givenStep);
    Sum from = first == null ? value : sum(first, run);
    Sum to = last == null ? value : sum(last, run);
    Formula upward = Formula.all(from.atMost(value), value.atMost(to));
    Formula downward = Formula.all(to.atMost(value), value.atMost(from));
    if (step.isConstant()) {
      Formula inRange = step.constant() < 0 ? downward : upward;
      Formula onStep =
          Math.abs(step.constant()) <= 1 || first == null
              ? inRange
              : Formula.all(inRange, value.equalTo(from.plus(fresh(), step.constant())));
      // A sampled step may point the wrong way, but any step takes the first value.
      return givenStep.isConstant() ? onStep : Formula.any(onStep, value.equalTo(from));
    }
    Sum stride = sum(step, run);
    Formula onStride =
        first == null || pairing.varies(step)
            ? Formula.all()
            : value.equalTo(from.plus(lemmas.multipleOf(step, run), 1));
    return Formula.any(
        Formula.all(ZERO.below(stride), upward, onStride),
        Formula.all(stride.below(ZERO), downward));
  }

  /** That {@code goal} is met together with all that has been encoded. */
  Formula complete(List<Formula> goal, List<Formula> guards) {
    List<Formula> all = new ArrayList<>(goal);
    List<Formula> apart = pairing.threadsDiffer() ? threadsApart() : Seq.of();
    all.addAll(0, apart);
    List<Formula> derived = lemmas.derive(!apart.isEmpty());
    if (samples.values().stream().anyMatch(sample -> sample > Samples.SMALL)) {
      keepOthersSmall();
    }
    all.addAll(definitions);
    all.addAll(derived);
    all.addAll(guards);
    return new Formula.All(Seq.copyOf(all));
  }

  Answer solve(Formula complete) {
    return pairing.region.answers().to(complete, system);
  }

  /** A solution with small values, if one is found. It meets what it can of {@code preferred}. */
  long @Nullable [] witness(Formula complete, List<Formula> preferred) {
    Search search = new Search();
    return search.solve(system, complete) == Answer.YES ? search.witness(preferred) : null;
  }

  /** That the two run on different threads, by every thread number that has come up. */
  private List<Formula> threadsApart() {
    List<Atom> numbers = new ArrayList<>(2);
    for (Term number : Seq.of(pairing.region.threadNumber(), pairing.taskThreadNumber())) {
      Atom atom = Objects.requireNonNull(number.soleAtom());
      if (knows(atom) && !numbers.contains(atom)) {
        numbers.add(atom);
      }
    }
    List<Formula> apart = new ArrayList<>();
    for (Atom one : numbers) {
      for (Atom other : numbers) {
        if (pairing.varies(one) || pairing.varies(other)) {
          apart.add(variable(one, 1).differentFrom(variable(other, 2)));
        }
      }
    }
    return apart;
  }

  /** So that an overlap cannot come of some other unknown happening to match a sample. */
  private void keepOthersSmall() {
    variables.forEach(
        (atom, sums) -> {
          Sum shared = sums[0];
          if (shared != null
              && !endsSampledLoop(atom)
              && !(atom instanceof Atom.Team)
              && (!(atom instanceof Atom.Apply apply)
                  || apply.op() == Op.PRODUCT
                  || apply.op() == Op.FUNCTION)) {
            require(
                Formula.all(
                    Sum.of(-Samples.SMALL).atMost(shared), shared.atMost(Sum.of(Samples.SMALL))));
          }
        });
  }

  /** A loop in large steps needs room for two of them. */
  private boolean endsSampledLoop(Atom atom) {
    return pairing.dividing.stream()
        .anyMatch(
            index ->
                !index.range().step().isConstant() && index.range().last().coefficientOf(atom) > 0);
  }

  private Term concrete(Term term) {
    return samples.isEmpty() ? term : term.map(this::sampled);
  }

  private Term sampled(Atom atom) {
    Term known = concretes.get(atom);
    if (known == null) {
      Long sample = samples.get(atom);
      if (sample == null && atom instanceof Atom.Apply apply && apply.op() != Op.FUNCTION) {
        known = Terms.reapply(apply, Seq.map(apply.operands(), this::concrete));
      } else {
        known = sample == null ? atom.term() : Term.of(sample);
      }
      concretes.put(atom, known);
    }
    return known;
  }

  private Sum variable(Atom atom, int run) {
    int slot = pairing.varies(atom) ? run : 0;
    @Nullable Sum[] sums = variables.computeIfAbsent(atom, key -> new Sum[3]);
    Sum known = sums[slot];
    if (known == null) {
      known = fresh();
      sums[slot] = known;
      define(atom, known, run);
    }
    return known;
  }

  private void define(Atom atom, Sum value, int run) {
    if (atom instanceof Atom.Index index) {
      Atom.Range range = index.range();
      require(among(value, range.first(), range.last(), range.step(), run));
    } else if (atom instanceof Atom.Team team) {
      defineTeam(team, value, run);
    } else if (atom instanceof Atom.Apply apply) {
      defineOperation(apply, value, run);
    } else if (atom instanceof Atom.Load load && load.aspect() == Atom.Aspect.SIZE) {
      require(ZERO.atMost(value));
    } else if (atom instanceof Atom.Load) {
      lemmas.noteFunction(atom, run);
    }
  }

  private void defineTeam(Atom.Team team, Sum value, int run) {
    Scope construct = team.construct();
    Scope asked = construct != null ? construct : pairing.region.summary().body();
    switch (team.query()) {
      case THREAD_NUMBER, TASK_THREAD_NUMBER, TEAM_NUMBER -> {
        Atom.Query count =
            team.query() == Atom.Query.TEAM_NUMBER
                ? Atom.Query.TEAM_COUNT
                : Atom.Query.THREAD_COUNT;
        require(
            Formula.all(ZERO.atMost(value), value.below(sum(Atom.Team.ask(count, asked), run))));
      }
      case THREAD_COUNT, TEAM_COUNT -> {
        boolean ofRegion =
            pairing.threadsDiffer()
                && pairing.region.threadNumber().soleAtom() instanceof Atom.Team number
                && number.construct() == construct;
        require(Sum.of(ofRegion ? 2 : 1).atMost(value));
        Term most = construct == null ? null : construct.details().parameter();
        if (most != null) {
          require(value.atMost(sum(most, run)));
        }
      }
      case IN_PARALLEL ->
          require(pairing.threadsDiffer() ? value.equalTo(Sum.of(1)) : Formula.all());
    }
  }

  private void defineOperation(Atom.Apply apply, Sum value, int run) {
    Seq<Term> operands = apply.operands();
    switch (apply.op()) {
      case CHOICE ->
          require(
              Formula.any(
                  Formula.all(
                      truth(operands.get(0), run, true), value.equalTo(sum(operands.get(1), run))),
                  Formula.all(
                      truth(operands.get(0), run, false),
                      value.equalTo(sum(operands.get(2), run)))));
      case NON_NEGATIVE, IS_ZERO, AND, NOT ->
          require(
              Formula.any(
                  Formula.all(truth(apply.term(), run, true), value.equalTo(Sum.of(1))),
                  Formula.all(truth(apply.term(), run, false), value.equalTo(ZERO))));
      case DIVIDE, MOD, MODULO -> defineDivision(apply, value, run);
      case PRODUCT -> lemmas.noteProduct(apply, value, run);
      case FUNCTION -> lemmas.noteFunction(apply, run);
    }
  }

  private void defineDivision(Atom.Apply apply, Sum value, int run) {
    Term divisor = apply.operands().get(1);
    Sum dividend = sum(apply.operands().get(0), run);
    if (!divisor.isConstant() || divisor.is(0)) {
      lemmas.noteDivision(apply, dividend, value, run);
      return;
    }
    long by = divisor.constant();
    Sum remainder = apply.op() == Op.DIVIDE ? dividend.plus(value, -by) : value;
    if (apply.op() != Op.DIVIDE) {
      require(dividend.equalTo(remainder.plus(fresh(), by)));
    }
    Sum modulus = Sum.of(Math.abs(by));
    require(
        apply.op() == Op.MODULO
            ? truncates(Sum.of(by), remainder, modulus)
            : truncates(dividend, remainder, modulus));
  }

  /** That a remainder is smaller than the modulus and has the sign of {@code dividend}. */
  static Formula truncates(Sum dividend, Sum remainder, Sum modulus) {
    return Formula.any(
        Formula.all(ZERO.atMost(dividend), ZERO.atMost(remainder), remainder.below(modulus)),
        Formula.all(
            dividend.below(ZERO), ZERO.minus(modulus).below(remainder), remainder.atMost(ZERO)));
  }
}
