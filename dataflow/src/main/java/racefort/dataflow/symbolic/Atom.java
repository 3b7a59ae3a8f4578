package racefort.dataflow.symbolic;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import racefort.ir.Leaf;
import racefort.ir.Seq;
import racefort.ir.Type;

/** A value that a {@link Term} cannot split further. */
public abstract sealed class Atom {
  /** Trait: it depends on which thread or team runs the code. */
  public static final int THREAD = 1;

  /** Trait: it is computed from real-valued data. */
  public static final int DATA = 2;

  /** Trait: it depends on a loop index or an unknown, and so not on entry values alone. */
  public static final int INNER = 4;

  /** Trait: it depends on something that has a name, and not on unknowns alone. */
  public static final int NAMED = 8;

  /** Trait: it is the thread's number or computed from it, and not just data that it selects. */
  public static final int NUMBER = 16;

  private final Seq<Term> operands;
  private final int traits;
  private final int weight;
  private final int hash;
  private @Nullable Term term;

  private Atom(Seq<Term> operands, int ownTraits, int ownHash) {
    this(operands, ownTraits, ownHash, true);
  }

  private Atom(Seq<Term> operands, int ownTraits, int ownHash, boolean ordered) {
    this.operands = operands;
    int allTraits = ownTraits;
    int allWeight = 1;
    int sum = ownHash * 0x9E3779B1;
    for (int at = 0; at < operands.size(); at++) {
      Term operand = operands.get(at);
      allTraits |= operand.traits();
      allWeight += operand.weight();
      sum += Integer.rotateLeft(operand.hashCode() * 0x85EBCA6B, 13 + (ordered ? at : 0));
    }
    this.traits = this instanceof Load ? (allTraits & ~NUMBER) | (ownTraits & NUMBER) : allTraits;
    this.weight = allWeight;
    this.hash = sum;
  }

  /** The terms that its value is a function of. */
  public Seq<Term> operands() {
    return operands;
  }

  public Term term() {
    if (term == null) {
      term = Term.of(this);
    }
    return term;
  }

  int traits() {
    return traits;
  }

  int weight() {
    return weight;
  }

  boolean sameAs(Atom other) {
    return false;
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return this == other || (other instanceof Atom atom && hash == atom.hash && sameAs(atom));
  }

  @Override
  public final int hashCode() {
    return hash;
  }

  /** The values that a loop index takes. */
  public record Range(String name, Term first, Term last, Term step) {}

  /** A loop's index in some iteration. */
  public static final class Index extends Atom {
    private final Scope loop;
    private final Range range;

    Index(Scope loop, Range range, int ownHash) {
      super(
          Seq.of(),
          INNER | NAMED | ((range.first().traits() | range.last().traits()) & THREAD),
          ownHash);
      this.loop = loop;
      this.range = range;
    }

    public Scope loop() {
      return loop;
    }

    public Range range() {
      return range;
    }

    @Override
    public String toString() {
      return range.name();
    }
  }

  /** A value that is not followed. It may differ each time its scope is run. */
  public static final class Unknown extends Atom {
    private final Scope scope;
    private final @Nullable Term initial;

    /** {@code initial} is its value in the first trip of its scope, if that is a loop. */
    public Unknown(Scope scope, @Nullable Term initial, int traits) {
      super(Seq.of(), INNER | (traits & ~NAMED), scope.nextSerial());
      this.scope = scope;
      this.initial = initial;
    }

    public Scope scope() {
      return scope;
    }

    public @Nullable Term initial() {
      return initial;
    }

    /** Its like in another scope. */
    public Unknown movedTo(Scope otherScope, @Nullable Term otherInitial) {
      return new Unknown(otherScope, otherInitial, traits());
    }

    @Override
    public String toString() {
      return "?";
    }
  }

  /** What a {@link Load} asks of its storage. */
  public enum Aspect {
    VALUE,
    PRESENT,
    SIZE,
    LOWER_BOUND,
    /** Whether it is allocated or associated. */
    STATUS
  }

  /** Something read from storage whose content is not known. */
  public static final class Load extends Atom {
    private final Aspect aspect;
    private final Location location;
    private final int dimension;
    private final @Nullable Term version;

    /**
     * @param dimension from 1, or 0 for the whole
     * @param version stands for the last write in sight, if there is one
     */
    public Load(Aspect aspect, Location location, int dimension, @Nullable Term version) {
      super(
          location.terms(version),
          !location.root().isThreadprivate()
              ? NAMED
              : location.last().type().is(Type.Category.REAL) || location.hasSubscripts()
                  ? NAMED | THREAD
                  : NAMED | THREAD | NUMBER,
          location.hashCode() + 7 * aspect.name().hashCode() + dimension);
      this.aspect = aspect;
      this.location = location;
      this.dimension = dimension;
      this.version = version;
    }

    public Aspect aspect() {
      return aspect;
    }

    public Location location() {
      return location;
    }

    public int dimension() {
      return dimension;
    }

    public @Nullable Term version() {
      return version;
    }

    @Override
    boolean sameAs(Atom other) {
      return other instanceof Load load
          && aspect == load.aspect
          && dimension == load.dimension
          && location.equals(load.location)
          && Objects.equals(version, load.version);
    }

    @Override
    public String toString() {
      return aspect == Aspect.VALUE ? location.toString() : aspect + "(" + location + ")";
    }
  }

  /** The operations that are not linear. */
  public enum Op {
    PRODUCT,
    /** Fortran's, which truncates. */
    DIVIDE,
    MOD,
    MODULO,
    /** The second operand if the first holds, else the third. */
    CHOICE,
    NON_NEGATIVE,
    IS_ZERO,
    AND,
    NOT,
    /** Some function of the operands; its tag tells it from others. */
    FUNCTION
  }

  /** An operation on terms; {@link Terms} makes them. */
  public static final class Apply extends Atom {
    private final Op op;
    private final @Nullable Object tag;

    Apply(Op op, @Nullable Object tag, Seq<Term> operands, int traits) {
      super(operands, traits, op.name().hashCode() + 1 + Objects.hashCode(tag), op != Op.PRODUCT);
      this.op = op;
      this.tag = tag;
    }

    public Op op() {
      return op;
    }

    @Nullable Object tag() {
      return tag;
    }

    @Override
    boolean sameAs(Atom other) {
      if (!(other instanceof Apply apply)
          || op != apply.op
          || !(tag instanceof String name ? name.equals(apply.tag) : tag == apply.tag)) {
        return false;
      } else if (op != Op.PRODUCT) {
        return operands().equals(apply.operands());
      }
      List<Term> unmatched = new ArrayList<>(apply.operands());
      for (Term factor : operands()) {
        if (!unmatched.remove(factor)) {
          return false;
        }
      }
      return unmatched.isEmpty();
    }

    @Override
    public String toString() {
      return op + operands().toString();
    }
  }

  /** What the OpenMP library tells a thread. */
  public enum Query {
    THREAD_NUMBER,
    /** The number of the thread that runs a task, which need not be the one that made it. */
    TASK_THREAD_NUMBER,
    THREAD_COUNT,
    TEAM_NUMBER,
    TEAM_COUNT,
    IN_PARALLEL
  }

  /** The answer to a {@link Query}. */
  public static final class Team extends Atom {
    private final Query query;
    private final @Nullable Scope construct;

    private Team(Query query, @Nullable Scope construct) {
      super(
          Seq.of(),
          query == Query.THREAD_NUMBER
                  || query == Query.TASK_THREAD_NUMBER
                  || query == Query.TEAM_NUMBER
              ? NAMED | THREAD | NUMBER
              : NAMED,
          101 + query.name().hashCode());
      this.query = query;
      this.construct = construct;
    }

    /** The answer for code in {@code scope}. */
    public static Term ask(Query query, Scope scope) {
      boolean league = query == Query.TEAM_NUMBER || query == Query.TEAM_COUNT;
      Scope construct = scope.nearest(league ? Leaf.TEAMS : Leaf.PARALLEL);
      if (query == Query.THREAD_NUMBER && scope.isInTask()) {
        return new Team(Query.TASK_THREAD_NUMBER, construct).term();
      }
      return query == Query.IN_PARALLEL && construct != null
          ? Term.ONE
          : new Team(query, construct).term();
    }

    public Query query() {
      return query;
    }

    /** The PARALLEL or TEAMS construct that answers, or null for that of the caller. */
    public @Nullable Scope construct() {
      return construct;
    }

    @Override
    boolean sameAs(Atom other) {
      return other instanceof Team team && query == team.query && construct == team.construct;
    }

    @Override
    public String toString() {
      return query.toString();
    }
  }
}
