package racefort.dataflow.symbolic;

import java.util.Arrays;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A symbolic integer: a constant plus a sum of multiples of atoms. A logical value is a term too, 1
 * or 0.
 */
public final class Term {
  private static final Atom[] NO_ATOMS = {};
  private static final long[] NO_COEFFICIENTS = {};
  private static final long[] ONCE = {1};

  public static final Term ZERO = new Term(0, NO_ATOMS, NO_COEFFICIENTS);
  public static final Term ONE = new Term(1, NO_ATOMS, NO_COEFFICIENTS);

  private final long constant;
  private final Atom[] atoms;
  private final long[] coefficients;
  private final int hash;
  private final int traits;
  private final int weight;

  private Term(long constant, Atom[] atoms, long[] coefficients) {
    this.constant = constant;
    this.atoms = atoms;
    this.coefficients = coefficients;
    int sum = (int) constant;
    int allTraits = 0;
    int allWeight = 0;
    for (int at = 0; at < atoms.length; at++) {
      sum += atoms[at].hashCode() * (2 * (int) coefficients[at] + 1);
      allTraits |= atoms[at].traits();
      allWeight += atoms[at].weight();
    }
    this.hash = sum;
    this.traits = allTraits;
    this.weight = allWeight;
  }

  public static Term of(long value) {
    return value == 0 ? ZERO : value == 1 ? ONE : new Term(value, NO_ATOMS, NO_COEFFICIENTS);
  }

  public static Term of(boolean value) {
    return value ? ONE : ZERO;
  }

  static Term of(Atom atom) {
    return new Term(0, new Atom[] {atom}, ONCE);
  }

  public long constant() {
    return constant;
  }

  /** How many atoms it sums. */
  public int size() {
    return atoms.length;
  }

  public Atom atom(int at) {
    return atoms[at];
  }

  public long coefficient(int at) {
    return coefficients[at];
  }

  public boolean isConstant() {
    return atoms.length == 0;
  }

  public boolean is(long value) {
    return atoms.length == 0 && constant == value;
  }

  /** The atom that it is nothing more than, if there is one. */
  public @Nullable Atom soleAtom() {
    return atoms.length == 1 && constant == 0 && coefficients[0] == 1 ? atoms[0] : null;
  }

  /** Whether an atom at any depth has one of these {@link Atom} traits. */
  public boolean has(int someTraits) {
    return (traits & someTraits) != 0;
  }

  /** The traits that an unknown made from it inherits. */
  public int threadTraits() {
    return traits & (Atom.THREAD | Atom.NUMBER);
  }

  int traits() {
    return traits;
  }

  /** The number of atoms at all depths, which bounds the cost of working with it. */
  public int weight() {
    return weight;
  }

  public long coefficientOf(Atom atom) {
    int at = indexOf(atoms, atoms.length, atom);
    return at < 0 ? 0 : coefficients[at];
  }

  public Term plus(long amount) {
    return amount == 0 ? this : new Term(constant + amount, atoms, coefficients);
  }

  public Term plus(Term other) {
    return plus(other, 1);
  }

  /** This plus {@code factor} times {@code other}. */
  public Term plus(Term other, long factor) {
    if (other.isConstant() || factor == 0) {
      return plus(other.constant * factor);
    } else if (isConstant() && factor == 1) {
      return other.plus(constant);
    }
    // The quick compiler makes Arrays.copyOf of an Atom[] a reflective call.
    Atom[] sumAtoms = new Atom[atoms.length + other.atoms.length];
    System.arraycopy(atoms, 0, sumAtoms, 0, atoms.length);
    long[] sums = Arrays.copyOf(coefficients, sumAtoms.length);
    int count = atoms.length;
    for (int at = 0; at < other.atoms.length; at++) {
      int place = indexOf(sumAtoms, count, other.atoms[at]);
      if (place < 0) {
        place = count++;
        sumAtoms[place] = other.atoms[at];
        sums[place] = 0;
      }
      sums[place] += factor * other.coefficients[at];
      if (sums[place] == 0) {
        count--;
        sumAtoms[place] = sumAtoms[count];
        sums[place] = sums[count];
      }
    }
    return new Term(
        constant + factor * other.constant,
        count == sums.length ? sumAtoms : Arrays.copyOf(sumAtoms, count),
        count == sums.length ? sums : Arrays.copyOf(sums, count));
  }

  public Term minus(Term other) {
    return plus(other, -1);
  }

  public Term times(long factor) {
    return ZERO.plus(this, factor);
  }

  /** The term with each atom replaced. */
  public Term map(Function<Atom, Term> replacement) {
    if (atoms.length == 0) {
      return this;
    }
    Term result = of(constant);
    for (int at = 0; at < atoms.length; at++) {
      result = result.plus(replacement.apply(atoms[at]), coefficients[at]);
    }
    return result;
  }

  /** Whether an atom at any depth passes a test. */
  public boolean mentions(Predicate<Atom> test) {
    for (Atom atom : atoms) {
      if (test.test(atom)) {
        return true;
      }
      for (Term operand : atom.operands()) {
        if (operand.mentions(test)) {
          return true;
        }
      }
    }
    return false;
  }

  private static int indexOf(Atom[] among, int count, Atom atom) {
    for (int at = 0; at < count; at++) {
      if (among[at].equals(atom)) {
        return at;
      }
    }
    return -1;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (this == other) {
      return true;
    }
    return other instanceof Term term
        && hash == term.hash
        && constant == term.constant
        && isOffsetOf(term);
  }

  /** Whether the two differ at most by a constant. */
  public boolean isOffsetOf(Term other) {
    boolean same = atoms.length == other.atoms.length;
    for (int at = 0; same && at < atoms.length; at++) {
      same = other.coefficientOf(atoms[at]) == coefficients[at];
    }
    return same;
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder().append(constant);
    for (int at = 0; at < atoms.length; at++) {
      text.append('+').append(coefficients[at]).append('*').append(atoms[at]);
    }
    return text.toString();
  }
}
