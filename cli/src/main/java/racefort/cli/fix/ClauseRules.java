package racefort.cli.fix;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import racefort.checkers.Repair.SetClause;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Attribute;
import racefort.ir.Clause;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.Leaf;
import racefort.ir.Span;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Type;
import racefort.ir.Variable;

/** What compilers accept in a data clause. Analysing the edited code does not check that. */
final class ClauseRules {
  private static final Pattern NAME = Pattern.compile("[A-Za-z][\\w$]*");

  private static final Set<Clause.Kind> COPIED_IN_OR_OUT =
      Set.of(
          Clause.Kind.FIRSTPRIVATE,
          Clause.Kind.LASTPRIVATE,
          Clause.Kind.REDUCTION,
          Clause.Kind.LINEAR);

  private ClauseRules() {}

  static boolean allow(SetClause change) {
    Variable variable = change.variable();
    if (variable.home() instanceof Home.Alias
        || variable.home() instanceof Home.Unresolved
        || variable.has(Attribute.ASSUMED_SIZE)
        || variable.has(Attribute.ASSUMED_RANK)
        || variable.has(Attribute.CRAY_POINTEE)
        || variable.has(Attribute.COARRAY)
        || variable.has(Attribute.THREADPRIVATE) != change.clause().equals("copyin")) {
      return false;
    }
    if (!change.operator().isEmpty()
        && (!(variable.type() instanceof Type.Intrinsic) || variable.has(Attribute.POINTER))) {
      return false;
    }
    return !(change.construct() instanceof Stmt.Omp omp)
        || (takes(omp.directive().leaves(), change.clause()) && !mustStayShared(change, omp));
  }

  /** Whether the clause makes copies, other than those of a reduction. */
  static boolean privatizes(SetClause change) {
    return change.clause().endsWith("private") || change.clause().startsWith("local");
  }

  /** A worksharing construct can copy in or out only a variable that its team shares. */
  private static boolean mustStayShared(SetClause change, Stmt.Omp outer) {
    List<Stmt> inner = new ArrayList<>();
    Stmts.forEach(outer.body(), inner::add);
    for (Stmt stmt : inner) {
      if (stmt instanceof Stmt.Omp omp
          && !omp.span().equals(outer.span())
          && (omp.leaf().isWorksharing() || omp.leaf() == Leaf.DISTRIBUTE)
          && !omp.directive().leaves().contains(Leaf.PARALLEL)
          && lists(omp, change.variable(), COPIED_IN_OR_OUT::contains)) {
        return !change.clause().equals("shared");
      }
    }
    return false;
  }

  /** Whether a construct has the variable in a clause of a wanted kind. */
  static boolean lists(Stmt construct, Variable variable, Predicate<Clause.Kind> wanted) {
    for (Clause clause : DataSharing.clausesOf(construct)) {
      for (Expr item : clause.items()) {
        if (wanted.test(clause.kind())
            && item instanceof Expr.Ref ref
            && ref.base().equals(variable)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean takes(List<Leaf> leaves, String clause) {
    return switch (clause) {
      case "copyin" -> leaves.contains(Leaf.PARALLEL) && !leaves.contains(Leaf.TARGET);
      case "shared" -> hasAny(leaves, Leaf.PARALLEL, Leaf.TEAMS, Leaf.TASK, Leaf.TASKLOOP);
      case "lastprivate" ->
          hasAny(leaves, Leaf.DO, Leaf.SIMD, Leaf.DISTRIBUTE, Leaf.TASKLOOP, Leaf.SECTIONS);
      case "reduction" ->
          hasAny(leaves, Leaf.PARALLEL, Leaf.TEAMS, Leaf.DO, Leaf.SIMD, Leaf.LOOP)
              || hasAny(leaves, Leaf.TASKLOOP, Leaf.SECTIONS, Leaf.SCOPE);
      case "firstprivate" ->
          takes(leaves, "private") && !List.of(Leaf.SIMD, Leaf.LOOP).containsAll(leaves);
      default ->
          hasAny(leaves, Leaf.PARALLEL, Leaf.TEAMS, Leaf.TARGET, Leaf.TASK)
              || hasAny(leaves, Leaf.SECTIONS, Leaf.SINGLE, Leaf.SCOPE)
              || leaves.stream().anyMatch(Leaf::isLoopAssociated);
    };
  }

  private static boolean hasAny(List<Leaf> leaves, Leaf... wanted) {
    return List.of(wanted).stream().anyMatch(leaves::contains);
  }

  /** Whether the variable must leave a clause of this kind. It may be both first and last. */
  static boolean displaces(SetClause change, Clause.Kind kind) {
    return switch (kind) {
      case FIRSTPRIVATE -> !change.clause().equals("lastprivate");
      case LASTPRIVATE -> !change.clause().equals("firstprivate");
      case PRIVATE, SHARED, REDUCTION, LINEAR, COPYIN -> true;
      case MAP -> privatizes(change) && !change.clause().equals("lastprivate");
      default -> false;
    };
  }

  /** The variable's name as the construct spells it, which a USE may have changed. */
  static String spelling(SetClause change) {
    Variable variable = change.variable();
    List<Expr> uses = new ArrayList<>();
    DataSharing.clausesOf(change.construct()).forEach(clause -> uses.addAll(clause.items()));
    Stmts.forEach(
        List.of(change.construct()), stmt -> uses.addAll(Footprint.of(variable, stmt).refs()));
    for (Expr use : uses) {
      if (use instanceof Expr.Ref ref && ref.base().equals(variable) && !ref.span().generated()) {
        String name = leadingName(ref.span());
        boolean mayBeRenamed = variable.home() instanceof Home.Module && !name.isEmpty();
        if (mayBeRenamed || name.equalsIgnoreCase(variable.name())) {
          return name;
        }
      }
    }
    return variable.name();
  }

  /** The name that a range starts with, or nothing. */
  static String leadingName(Span span) {
    Matcher name = NAME.matcher(span.text());
    return name.lookingAt() ? name.group() : "";
  }
}
