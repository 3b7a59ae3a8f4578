package racefort.dataflow.effects;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Step;
import racefort.ir.Leaf;
import racefort.ir.Seq;
import racefort.ir.Stmt;

/** Keeps a callee's accesses few: it drops repeats, and widens what is left past a limit. */
final class Condenser {
  private static final int MOST_IN_ALL = 64;
  private static final int MOST_EXACT = 8;
  private static final int MOST_WIDENED = 8;

  /** The accesses that touch one slot in one way, under the same synchronization. */
  private record Group(
      Seq<Step> slot, Access.Mode mode, Access.Manner manner, int locks, Seq<Object> context) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Group group
          && mode == group.mode
          && manner == group.manner
          && locks == group.locks
          && slot.equals(group.slot)
          && context.equals(group.context);
    }

    @Override
    public int hashCode() {
      return 31 * slot.hashCode() + context.hashCode() + mode.name().hashCode();
    }
  }

  private Condenser() {}

  static List<Access> condense(List<Access> accesses, Summary owner, Effects effects) {
    if (accesses.size() < 2) {
      return accesses;
    }
    Map<Group, List<Access>> groups = new HashMap<>();
    List<Access> kept = new ArrayList<>();
    for (Access given : accesses) {
      Access access = kept.size() < MOST_IN_ALL ? given : given.merged();
      Group group =
          new Group(
              access.location().slot(),
              access.mode(),
              access.origin().manner(),
              access.locks().size(),
              owner.synchronizes() || access.scope().isInLeaf()
                  ? context(access, effects)
                  : Seq.of());
      List<Access> members = groups.computeIfAbsent(group, key -> new ArrayList<>());
      if (isCovered(access, members)) {
        continue;
      }
      Access member = access;
      if (members.size() >= (access.location().hasSubscripts() ? MOST_EXACT : MOST_EXACT / 2)) {
        boolean keepSlices = members.size() < MOST_EXACT + MOST_WIDENED;
        member = access.widened(term -> !keepSlices || term.has(Atom.INNER));
      }
      if (member.exact()
          || (members.size() < 2 * (MOST_EXACT + MOST_WIDENED) && !isCovered(member, members))) {
        members.add(member);
        kept.add(member);
      }
    }
    return kept;
  }

  /** Adds what further levels of a recursion may touch, with subscripts of their own. */
  static List<Access> withRecursion(List<Access> accesses) {
    List<Access> all = new ArrayList<>(accesses);
    for (Access access : accesses) {
      if (access.location().hasSubscripts()) {
        all.add(access.widened(term -> !term.isConstant()));
      }
    }
    return all;
  }

  private static boolean isCovered(Access access, List<Access> members) {
    for (Access member : members) {
      boolean asOften =
          member.guard().sameAs(Guard.ALWAYS) || member.guard().sameAs(access.guard());
      if (asOften
          && (member.exact() || !access.exact())
          && member.location().equals(access.location())) {
        return true;
      }
    }
    return false;
  }

  /**
   * The leaves around an access, and its statement in each procedure whose order of events matters.
   */
  private static Seq<Object> context(Access access, Effects effects) {
    List<Object> context = new ArrayList<>(0);
    Stmt stmt = access.origin().stmt();
    for (Scope scope = access.scope(); scope != null; scope = scope.parent()) {
      Stmt.Omp omp = scope.omp();
      if (omp != null
          && omp.leaf() != Leaf.ATOMIC
          && !(omp.leaf() == Leaf.MASKED && context.contains(Leaf.MASKED))) {
        context.add(
            omp.leaf() == Leaf.CRITICAL
                ? omp.directive().name()
                : omp.leaf() == Leaf.MASKED ? omp.leaf() : omp.span());
      } else if (scope.parent() == null || scope.call() != null) {
        if (effects.callee(scope.procedure()).synchronizes()) {
          context.add(stmt.span());
        }
        stmt = scope.parent() == null ? stmt : scope.stmt();
      }
    }
    return Seq.copyOf(context);
  }
}
