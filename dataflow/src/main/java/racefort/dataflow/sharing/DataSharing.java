package racefort.dataflow.sharing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import racefort.ir.Attribute;
import racefort.ir.Clause;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.Leaf;
import racefort.ir.Procedure;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Type;
import racefort.ir.Variable;

/**
 * The data-sharing table of one leaf of an OpenMP construct, or of a DO CONCURRENT. It speaks of
 * names in the construct's own text: what a callee reaches by association is never a copy. The
 * index of a sequential loop in DO CONCURRENT is UNSPECIFIED, with the reason SEQUENTIAL_INDEX.
 */
public final class DataSharing {
  /** A variable's attribute, why it has it, and the clause that says so if one does. */
  public record Entry(Sharing sharing, Reason reason, @Nullable Clause clause) {
    public boolean makesCopy() {
      return sharing.makesCopy();
    }
  }

  private static final Entry INHERITED = new Entry(Sharing.SHARED, Reason.INHERITED, null);

  private final Stmt.Nest construct;
  private final @Nullable DataSharing enclosing;

  /** Null for DO CONCURRENT. */
  private final @Nullable Leaf leaf;

  private final List<Leaf> leaves;
  private final List<Stmt.Do> loops;
  private final Map<Variable, Entry> listed = new HashMap<>();
  private volatile @Nullable Contents contents;
  private volatile @Nullable List<Variable> copied;

  private DataSharing(Stmt.Nest construct, @Nullable DataSharing enclosing) {
    this.construct = construct;
    this.enclosing = enclosing;
    Stmt.Omp omp = construct instanceof Stmt.Omp directive ? directive : null;
    leaf = omp == null ? null : omp.leaf();
    leaves = omp == null ? List.of() : omp.directive().leaves();
    loops = omp == null ? List.of() : associatedLoops(omp);
    for (Clause clause : clausesOf(construct)) {
      list(clause);
    }
  }

  /**
   * The table of one leaf.
   *
   * @param construct a {@link Stmt.Omp} or a {@link Stmt.Concurrent}
   * @param enclosing the table of the leaf or DO CONCURRENT that lexically holds it
   */
  public static DataSharing of(Stmt construct, @Nullable DataSharing enclosing) {
    return new DataSharing((Stmt.Nest) construct, enclosing);
  }

  /** The clauses of a directive, the locality specs of a DO CONCURRENT, or else none. */
  public static List<Clause> clausesOf(Stmt stmt) {
    if (stmt instanceof Stmt.Omp omp) {
      return omp.directive().clauses();
    }
    return stmt instanceof Stmt.Concurrent loop ? loop.locality() : List.of();
  }

  /** The loops that this leaf, or a later one of its directive, divides; outermost first. */
  @SuppressWarnings("ReferenceEquality") // IR nodes are told apart by identity.
  public static List<Stmt.Do> associatedLoops(Stmt.Omp omp) {
    Stmt.Omp innermost = omp;
    while (innermost.body().size() == 1
        && innermost.body().get(0) instanceof Stmt.Omp inner
        && inner.directive() == omp.directive()) {
      innermost = inner;
    }
    if (!innermost.leaf().isLoopAssociated()) {
      return List.of();
    }
    Clause collapse = omp.directive().clause(Clause.Kind.COLLAPSE);
    long depth =
        collapse == null || collapse.values().isEmpty() ? 1 : constant(collapse.values().get(0));
    List<Stmt.Do> loops = new ArrayList<>();
    Stmt.Do loop = firstLoop(innermost.body());
    while (loop != null) {
      loops.add(loop);
      loop = loops.size() < depth ? firstLoop(loop.body()) : null;
    }
    return loops;
  }

  public Stmt construct() {
    return construct;
  }

  public @Nullable DataSharing enclosing() {
    return enclosing;
  }

  /** The construct whose verdict covers this leaf; null if the leaf is orphaned. */
  public @Nullable Stmt outermostConstruct() {
    Stmt outer = enclosing == null ? null : enclosing.outermostConstruct();
    return outer == null && Stmts.isConstruct(construct) ? construct : outer;
  }

  /** The variables that the construct names, in its clauses and then in its body. */
  public List<Variable> variables() {
    return new ArrayList<>(contents().named);
  }

  /** The variables of which this leaf makes a copy, those declared inside it included. */
  public List<Variable> copied() {
    if (leaf != null && !Leaves.canCopy(leaf)) {
      return List.of();
    }
    List<Variable> known = copied;
    if (known == null) {
      List<Variable> found = new ArrayList<>();
      for (Variable variable : contents().named) {
        if (entry(variable).makesCopy()) {
          found.add(variable);
        }
      }
      known = List.copyOf(found);
      copied = known;
    }
    return known;
  }

  /** Whether the statements in the construct name it, and not only its own clauses. */
  public boolean isUsedInside(Variable variable) {
    return contents().used.contains(variable);
  }

  public Entry entry(Variable variable) {
    Entry explicit = listed.get(variable);
    if (variable.has(Attribute.THREADPRIVATE)) {
      Clause copyin = explicit == null ? null : explicit.clause();
      return new Entry(Sharing.THREADPRIVATE, Reason.THREADPRIVATE, copyin);
    }
    if (explicit != null && explicit.makesCopy()) {
      return explicit;
    }
    if (leaf != null && leaf.isLoopAssociated() && isLoopIndex(variable)) {
      return because(loopIndexSharing(explicit), Reason.LOOP_INDEX);
    }
    if (explicit != null) {
      return explicit;
    }
    if (leaf != null && !Leaves.canCopy(leaf)) {
      return INHERITED;
    }
    Entry predetermined = predetermined(variable);
    return predetermined != null ? predetermined : implicit(variable);
  }

  private void list(Clause clause) {
    Sharing named =
        switch (clause.kind()) {
          case PRIVATE -> Sharing.PRIVATE;
          case FIRSTPRIVATE -> Sharing.FIRSTPRIVATE;
          case LASTPRIVATE -> Sharing.LASTPRIVATE;
          case REDUCTION, IN_REDUCTION -> Sharing.REDUCTION;
          case LINEAR -> Sharing.LINEAR;
          case MAP, DEVICE_ADDRESS -> Sharing.MAPPED;
          case SHARED, COPYIN -> Sharing.SHARED;
          default -> null;
        };
    if (named == null || leaf == Leaf.SECTION) {
      return;
    }
    Entry entry;
    if (leaf == null || Leaves.takes(leaf, leaves, clause.kind())) {
      entry = new Entry(named, Reason.LISTED, clause);
    } else if (leaf == Leaf.TARGET && named.copiesOut()) {
      entry = new Entry(Sharing.MAPPED, Reason.TARGET_RESULT, clause);
    } else if (leaf == Leaf.TARGET && named == Sharing.SHARED) {
      return;
    } else {
      entry = new Entry(Sharing.SHARED, Reason.OTHER_LEAF, clause);
    }
    for (Expr item : clause.items()) {
      if (item instanceof Expr.Ref ref) {
        Entry earlier = listed.get(ref.base());
        listed.put(ref.base(), earlier == null ? entry : combine(earlier, entry));
      }
    }
  }

  private static Entry combine(Entry first, Entry second) {
    if (first.reason() == Reason.OTHER_LEAF || second.reason() == Reason.OTHER_LEAF) {
      return first.reason() == Reason.OTHER_LEAF ? second : first;
    }
    if (first.sharing() == Sharing.MAPPED || second.sharing() == Sharing.MAPPED) {
      boolean keepFirst =
          second.sharing() != Sharing.MAPPED
              || (first.sharing() == Sharing.MAPPED && first.reason() == Reason.LISTED);
      return keepFirst ? first : second;
    }
    Sharing one = first.sharing();
    Sharing other = second.sharing();
    boolean both =
        (one == Sharing.FIRSTPRIVATE && other == Sharing.LASTPRIVATE)
            || (one == Sharing.LASTPRIVATE && other == Sharing.FIRSTPRIVATE);
    return both ? new Entry(Sharing.FIRST_AND_LASTPRIVATE, Reason.LISTED, first.clause()) : first;
  }

  private Sharing loopIndexSharing(@Nullable Entry explicit) {
    Clause clause = explicit == null ? null : explicit.clause();
    if (clause != null && clause.kind() == Clause.Kind.PRIVATE) {
      return Sharing.PRIVATE;
    }
    if (leaf == Leaf.SIMD && loops.size() == 1) {
      return Sharing.LINEAR;
    }
    return leaf == Leaf.LOOP || leaves.contains(Leaf.SIMD) ? Sharing.LASTPRIVATE : Sharing.PRIVATE;
  }

  private @Nullable Entry predetermined(Variable variable) {
    if (variable.has(Attribute.PARAMETER)
        || (variable.type() instanceof Type.Callable && !variable.has(Attribute.POINTER))) {
      return because(Sharing.SHARED, Reason.CONSTANT);
    }
    if (contents().declared.contains(variable)) {
      return variable.isStatic()
          ? because(Sharing.SHARED, Reason.SAVED_INSIDE)
          : because(
              Sharing.PRIVATE,
              isConcurrentIndex(variable) ? Reason.LOOP_INDEX : Reason.DECLARED_INSIDE);
    }
    if (isLoopIndex(variable) && leaf != Leaf.TARGET) {
      return because(Sharing.SHARED, Reason.OTHER_LEAF);
    }
    if (contents().sequential.contains(variable)) {
      if (leaf == null) {
        return because(Sharing.UNSPECIFIED, Reason.SEQUENTIAL_INDEX);
      }
      // Lanes, and the threads that a LOOP may use, cannot share a counter: compilers copy it.
      if (Leaves.generates(leaf) || leaf == Leaf.SIMD || leaf == Leaf.LOOP) {
        return because(Sharing.PRIVATE, Reason.SEQUENTIAL_INDEX);
      }
    }
    Sharing original = leaf == Leaf.TARGET ? Sharing.MAPPED : Sharing.SHARED;
    if (leaf == null) {
      return null;
    } else if (variable.home() instanceof Home.Alias) {
      return because(original, Reason.ASSOCIATE_NAME);
    } else if (variable.has(Attribute.ASSUMED_SIZE)) {
      return because(original, Reason.ASSUMED_SIZE);
    }
    return variable.has(Attribute.CRAY_POINTEE) ? because(original, Reason.CRAY_POINTEE) : null;
  }

  private Entry implicit(Variable variable) {
    if (leaf == null) {
      return because(Sharing.UNSPECIFIED, Reason.IMPLICIT);
    }
    if (leaf == Leaf.TARGET) {
      return onTarget(variable);
    }
    if (!Leaves.generates(leaf)) {
      return INHERITED;
    }
    Clause fallback = defaultFor(Clause.Kind.DEFAULT, variable);
    if (fallback != null) {
      Sharing sharing =
          fallback.words().contains("private")
              ? Sharing.PRIVATE
              : fallback.words().contains("firstprivate") ? Sharing.FIRSTPRIVATE : Sharing.SHARED;
      return new Entry(sharing, Reason.DEFAULT_CLAUSE, fallback);
    }
    return leaf == Leaf.TASK || leaf == Leaf.TASKLOOP
        ? inTask(variable)
        : because(Sharing.SHARED, Reason.IMPLICIT);
  }

  private Entry inTask(Variable variable) {
    for (DataSharing outer = enclosing; outer != null; outer = outer.enclosing) {
      if (outer.entry(variable).makesCopy()) {
        return because(Sharing.FIRSTPRIVATE, Reason.TASK_PRIVATE_OUTSIDE);
      }
      if (outer.leaf == Leaf.PARALLEL || outer.leaf == Leaf.TEAMS || outer.leaf == Leaf.TARGET) {
        return because(Sharing.SHARED, Reason.TASK_SHARED_OUTSIDE);
      }
    }
    if (variable.isStatic()
        || (variable.home() instanceof Home.Local local
            && local.owner().kind() == Procedure.Kind.PROGRAM)) {
      return because(Sharing.SHARED, Reason.TASK_SHARED_OUTSIDE);
    }
    boolean dummy = variable.home() instanceof Home.Dummy;
    return because(Sharing.FIRSTPRIVATE, dummy ? Reason.TASK_DUMMY : Reason.TASK_LOCAL);
  }

  private Entry onTarget(Variable variable) {
    if (variable.has(Attribute.DECLARE_TARGET) || variable.has(Attribute.DECLARE_TARGET_LINK)) {
      return because(Sharing.MAPPED, Reason.DECLARE_TARGET);
    }
    Clause fallback = defaultFor(Clause.Kind.DEFAULTMAP, variable);
    if (fallback != null && !fallback.words().contains("default")) {
      boolean copied = fallback.words().contains("firstprivate");
      return new Entry(copied ? Sharing.FIRSTPRIVATE : Sharing.MAPPED, Reason.DEFAULTMAP, fallback);
    }
    // A name whose declaration is out of sight may well be an array.
    return category(variable).equals("scalar")
            && !variable.has(Attribute.TARGET)
            && !(variable.home() instanceof Home.Unresolved)
        ? because(Sharing.FIRSTPRIVATE, Reason.TARGET_SCALAR)
        : because(Sharing.MAPPED, Reason.TARGET_MAPPED);
  }

  /** The DEFAULT or DEFAULTMAP clause that covers a variable's category. */
  private @Nullable Clause defaultFor(Clause.Kind kind, Variable variable) {
    for (Clause clause : clausesOf(construct)) {
      List<String> words = clause.words();
      if (clause.kind() == kind
          && (words.size() < 2 || words.contains("all") || words.contains(category(variable)))) {
        return clause;
      }
    }
    return null;
  }

  private static String category(Variable variable) {
    if (variable.has(Attribute.POINTER)) {
      return "pointer";
    } else if (variable.has(Attribute.ALLOCATABLE)) {
      return "allocatable";
    }
    boolean scalar = variable.rank() == 0 && variable.type() instanceof Type.Intrinsic;
    return scalar ? "scalar" : "aggregate";
  }

  private boolean isLoopIndex(Variable variable) {
    for (Stmt.Do loop : loops) {
      if (loop.control().index().base().equals(variable)) {
        return true;
      }
    }
    return false;
  }

  private boolean isConcurrentIndex(Variable variable) {
    if (construct instanceof Stmt.Concurrent loop) {
      for (int at = 0; at < loop.controls().size(); at++) {
        if (loop.controls().get(at).index().base().equals(variable)) {
          return true;
        }
      }
    }
    return false;
  }

  private Contents contents() {
    Contents known = contents;
    if (known == null) {
      known = new Contents(construct);
      contents = known;
    }
    return known;
  }

  private static Entry because(Sharing sharing, Reason reason) {
    return new Entry(sharing, reason, null);
  }

  private static Stmt.@Nullable Do firstLoop(List<Stmt> block) {
    for (Stmt stmt : block) {
      if (stmt instanceof Stmt.Do loop) {
        return loop;
      }
      if (stmt instanceof Stmt.Omp omp && omp.leaf() == Leaf.INERT && !omp.body().isEmpty()) {
        return firstLoop(omp.body());
      }
    }
    return null;
  }

  private static long constant(Expr expr) {
    if (expr instanceof Expr.Ref ref && ref.base().initializer() != null) {
      return constant(ref.base().initializer());
    }
    return expr instanceof Expr.Int literal ? literal.value() : 1;
  }
}
