package racefort.dataflow.symbolic;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import racefort.ir.Clause;
import racefort.ir.Expr;
import racefort.ir.Leaf;
import racefort.ir.Procedure;
import racefort.ir.Seq;
import racefort.ir.Stmt;

/**
 * One level of the context in which a statement runs: a procedure body, call, loop, block or OpenMP
 * leaf. Identity is equality. A callee's scopes are copied below each call that is looked into.
 */
public final class Scope {
  private final @Nullable Scope parent;
  private final int depth;
  private final Procedure procedure;
  private final @Nullable Stmt stmt;
  private final Expr.@Nullable Call call;
  private final Seq<Atom.Index> indices;
  private final Stmt.@Nullable Omp omp;
  private final Details details;
  private final int hash;
  private final boolean inLeaf;
  private int serial;

  /** One item of a DEPEND clause; {@code item} is null when it cannot be followed. */
  public record Dependence(String type, @Nullable Location item) {}

  /**
   * What the clauses of a leaf come to.
   *
   * @param parameter its thread or team count, safe length, chunk size or, for a task, IF condition
   */
  public record Details(@Nullable Term parameter, List<Dependence> dependences) {
    public static final Details NONE = new Details(null, Seq.of());
  }

  private Scope(
      @Nullable Scope parent,
      Procedure procedure,
      @Nullable Stmt stmt,
      Expr.@Nullable Call call,
      Seq<Atom.Range> ranges,
      Details details) {
    this.parent = parent;
    this.depth = parent == null ? 0 : parent.depth + 1;
    this.procedure = procedure;
    this.stmt = stmt;
    this.call = call;
    this.omp = call == null && stmt instanceof Stmt.Omp construct ? construct : null;
    this.details = details;
    this.serial =
        (parent == null ? procedure.span().start() : parent.nextSerial()) * 0x01000193 + depth;
    this.hash = serial;
    this.inLeaf = omp != null || (parent != null && parent.inLeaf);
    Seq<Atom.Index> made = Seq.of();
    for (Atom.Range range : ranges) {
      made = made.then(new Atom.Index(this, range, ++serial));
    }
    this.indices = made;
  }

  public static Scope body(Procedure procedure) {
    return new Scope(null, procedure, null, null, Seq.of(), Details.NONE);
  }

  public Scope enter(Stmt nested, Seq<Atom.Range> ranges, Details nestedDetails) {
    return new Scope(this, procedure, nested, null, ranges, nestedDetails);
  }

  public Scope enterCall(Stmt at, Expr.Call made, Procedure callee) {
    return new Scope(this, callee, at, made, Seq.of(), Details.NONE);
  }

  public @Nullable Scope parent() {
    return parent;
  }

  public int depth() {
    return depth;
  }

  /** The procedure whose statements run in it: for a call, the callee. */
  public Procedure procedure() {
    return procedure;
  }

  /** The statement that opens it; a procedure's own body has none. */
  public Stmt stmt() {
    return Objects.requireNonNull(stmt);
  }

  public Expr.@Nullable Call call() {
    return call;
  }

  public Seq<Atom.Index> indices() {
    return indices;
  }

  public Details details() {
    return details;
  }

  public Stmt.@Nullable Omp omp() {
    return omp;
  }

  public boolean is(Leaf leaf) {
    return omp != null && omp.leaf() == leaf;
  }

  /** Whether it is a leaf whose directive has such a clause. */
  public boolean has(Clause.Kind clause) {
    return omp != null && omp.directive().has(clause);
  }

  public boolean isLoop() {
    return call == null
        && (stmt instanceof Stmt.Do
            || stmt instanceof Stmt.While
            || stmt instanceof Stmt.Concurrent);
  }

  /** Whether the code in it runs in other teams than the code around it. */
  public boolean startsTeam() {
    return is(Leaf.PARALLEL) || is(Leaf.TEAMS) || is(Leaf.TARGET);
  }

  /** Whether it makes tasks that may still run after its end. */
  public boolean isDeferred() {
    if (is(Leaf.TASK)) {
      return details.parameter() == null || !details.parameter().is(0);
    }
    return (is(Leaf.TASKLOOP) && has(Clause.Kind.NOGROUP))
        || (is(Leaf.TARGET) && has(Clause.Kind.NOWAIT));
  }

  /** Whether it is {@code outer} or lies in it. */
  public boolean isIn(Scope outer) {
    Scope scope = this;
    while (scope != null && scope.depth > outer.depth) {
      scope = scope.parent;
    }
    return scope == outer;
  }

  /** The innermost leaf of a kind that it is or lies in. */
  public @Nullable Scope nearest(Leaf leaf) {
    Scope scope = this;
    while (scope != null && !scope.is(leaf)) {
      scope = scope.parent;
    }
    return scope;
  }

  /** Whether it is or lies in an explicit task of the innermost team. */
  public boolean isInTask() {
    for (Scope scope = this; scope != null && !scope.startsTeam(); scope = scope.parent) {
      if (scope.is(Leaf.TASK) || scope.is(Leaf.TASKLOOP)) {
        return true;
      }
    }
    return false;
  }

  /** The scopes from just inside {@code outer} down to this one. */
  public Seq<Scope> below(Scope outer) {
    Scope[] chain = new Scope[Math.max(0, depth - outer.depth)];
    for (Scope scope = this; scope != null && scope.depth > outer.depth; scope = scope.parent) {
      chain[scope.depth - outer.depth - 1] = scope;
    }
    return Seq.of(chain);
  }

  /** Whether it is, or lies in, any OpenMP leaf. */
  public boolean isInLeaf() {
    return inLeaf;
  }

  /** Asking the JVM for an identity hash costs as much as making the scope. */
  @Override
  public int hashCode() {
    return hash;
  }

  /** Numbers its atoms, so that their hash codes are the same on every run. */
  int nextSerial() {
    return ++serial;
  }
}
