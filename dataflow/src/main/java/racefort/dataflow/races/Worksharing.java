package racefort.dataflow.races;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.sharing.DataSharing;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Scope;
import racefort.ir.Clause;
import racefort.ir.Leaf;
import racefort.ir.Stmt;

/** How the leaves between a region and an access divide the work. */
final class Worksharing {
  private Worksharing() {}

  /** The leaf that hands an access to one of the region's threads or teams, if any does. */
  static @Nullable Scope owner(Region region, Scope inner) {
    boolean directlyInside = true;
    for (Scope scope : inner.below(region.scope())) {
      Stmt.Omp omp = scope.omp();
      if (scope.startsTeam() || region.kind() == Region.Kind.UNSEEN_CALLERS) {
        return null;
      } else if (omp == null) {
        continue;
      }
      boolean divides =
          region.kind() == Region.Kind.LEAGUE
              ? omp.leaf() == Leaf.DISTRIBUTE
              : omp.leaf().isWorksharing() && omp.leaf() != Leaf.SCOPE;
      if (divides || (omp.leaf() == Leaf.LOOP && directlyInside && !bindsTo(omp, "thread"))) {
        return scope;
      }
      directlyInside = false;
    }
    return null;
  }

  static boolean bindsTo(Stmt.Omp loop, String binding) {
    Clause bind = loop.directive().clause(Clause.Kind.BIND);
    return bind != null && bind.words().contains(binding);
  }

  /** The indices that a loop leaf divides, as far as {@code inner} lies in their loops. */
  static List<Atom.Index> indices(Scope leaf, Scope inner) {
    Stmt.Omp omp = leaf.omp();
    return omp == null
        ? leaf.indices()
        : indices(leaf, inner, DataSharing.associatedLoops(omp).size());
  }

  /** The indices of the first loops below a leaf. */
  static List<Atom.Index> indices(Scope leaf, Scope inner, int most) {
    List<Atom.Index> indices = new ArrayList<>();
    for (Scope scope : inner.below(leaf)) {
      if (indices.size() >= most || scope.call() != null) {
        break;
      } else if (scope.stmt() instanceof Stmt.Do) {
        indices.addAll(scope.indices());
      }
    }
    return indices;
  }

  /** The innermost scope that holds both. */
  static Scope common(Scope one, Scope other) {
    while (one != other) {
      if (one.depth() < other.depth()) {
        other = Objects.requireNonNull(other.parent());
      } else {
        one = Objects.requireNonNull(one.parent());
      }
    }
    return one;
  }
}
