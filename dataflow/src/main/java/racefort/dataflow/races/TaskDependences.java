package racefort.dataflow.races;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.effects.Doubt;
import racefort.dataflow.symbolic.Extent;
import racefort.dataflow.symbolic.Location;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Step;
import racefort.dataflow.symbolic.Term;
import racefort.ir.Clause;
import racefort.ir.Seq;
import racefort.ir.Stmt;

/** The order that DEPEND clauses put between sibling tasks. */
final class TaskDependences {
  private final List<Scope> dependent = new ArrayList<>();

  TaskDependences(Region region) {
    for (Scope construct : region.summary().constructs()) {
      if (!construct.details().dependences().isEmpty() && construct.isIn(region.scope())) {
        dependent.add(construct);
      }
    }
  }

  /** The leaf below {@code outer} that runs {@code inner} at once, but after its dependences. */
  @Nullable Scope undeferred(Scope outer, Scope inner) {
    for (Scope scope : inner.below(outer)) {
      if (!scope.details().dependences().isEmpty()) {
        return scope;
      }
    }
    return null;
  }

  /** Whether the code after a directive with dependences runs only once {@code task} is done. */
  @SuppressWarnings("ReferenceEquality") // A statement is known by identity.
  boolean waitsFor(Stmt.Omp directive, Scope task) {
    for (Scope scope : dependent) {
      if (scope.omp() == directive && !scope.isDeferred() && !scope.has(Clause.Kind.NOWAIT)) {
        return chained(task, scope, location -> true, new HashSet<>());
      }
    }
    return false;
  }

  /**
   * Whether two tasks are sure not to overlap. If that hangs on their items' subscripts, the
   * pairing is told that those differ.
   */
  boolean order(@Nullable Scope first, @Nullable Scope second, Pairing pairing) {
    if (first == null || second == null) {
      return false;
    }
    Predicate<Location> same =
        item ->
            !pairing.separates(item.root()) && item.terms(null).stream().noneMatch(pairing::varies);
    if (chained(first, second, same, new HashSet<>())
        || chained(second, first, same, new HashSet<>())) {
      return true;
    }
    boolean shifted = false;
    for (Scope.Dependence one : first.details().dependences()) {
      for (Scope.Dependence other : second.details().dependences()) {
        Location mine = one.item();
        Location theirs = other.item();
        if (mine == null || theirs == null) {
          pairing.doubt = Doubt.Kind.TASK_ORDER;
        } else if (excludes(one, other)
            && mine.root().equals(theirs.root())
            && mine.slot().equals(theirs.slot())
            && !pairing.separates(mine.root())) {
          List<Term> starts = starts(mine);
          List<Term> otherStarts = starts(theirs);
          if (starts.size() != otherStarts.size()) {
            return true;
          }
          pairing.conditions.add(Pairing.differ(starts, otherStarts));
          shifted |= first == second && !mine.equals(theirs);
        }
      }
    }
    // Through tasks with several items, a chain may order what no one item does.
    boolean looped =
        !pairing.dividing.isEmpty()
            || first.details().dependences().stream()
                .anyMatch(each -> each.item() != null && each.item().hasSubscripts());
    if (shifted
        || (looped
            && (first != second
                ? links(first)
                    || links(second)
                    || dependent.stream().anyMatch(TaskDependences::links)
                : dependent.stream().anyMatch(third -> third != first && links(third))))) {
      pairing.doubt = Doubt.Kind.TASK_ORDER;
    }
    return false;
  }

  private static boolean links(Scope task) {
    return task.details().dependences().size() > 1;
  }

  private boolean chained(Scope from, Scope to, Predicate<Location> same, Set<Scope> seen) {
    if (conflict(from, to, same, true)) {
      return true;
    }
    int start = dependent.indexOf(from);
    for (int at = start + 1; start >= 0 && at < dependent.indexOf(to); at++) {
      Scope between = dependent.get(at);
      if (conflict(from, between, same, false)
          && seen.add(between)
          && chained(between, to, same, seen)) {
        return true;
      }
    }
    return false;
  }

  /** Tasks of one mutually exclusive set do not overlap, but neither are they in order. */
  private static boolean conflict(
      Scope first, Scope second, Predicate<Location> same, boolean exclusionCounts) {
    for (Scope.Dependence one : first.details().dependences()) {
      for (Scope.Dependence other : second.details().dependences()) {
        boolean counts =
            excludes(one, other)
                && (exclusionCounts
                    || !one.type().equals("mutexinoutset")
                    || !other.type().equals(one.type()));
        if (counts
            && one.item() != null
            && one.item().equals(other.item())
            && same.test(one.item())) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean excludes(Scope.Dependence one, Scope.Dependence other) {
    return !one.type().equals(other.type())
        || !(one.type().equals("in") || one.type().equals("inoutset"));
  }

  /** Items are either the same or apart, so their first elements tell which. */
  private static List<Term> starts(Location item) {
    List<Term> starts = new ArrayList<>();
    for (Step step : item.steps()) {
      for (Extent extent :
          step instanceof Step.Section section ? section.extents() : Seq.<Extent>of()) {
        starts.add(extent.lower() == null ? Term.ONE : extent.lower());
      }
    }
    return starts;
  }
}
