package racefort.dataflow.races;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.Calls;
import racefort.dataflow.calls.Site;
import racefort.dataflow.effects.Access;
import racefort.dataflow.effects.Doubt;
import racefort.dataflow.locality.Locality;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Location;
import racefort.dataflow.symbolic.Root;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Term;
import racefort.ir.Home;
import racefort.ir.Leaf;
import racefort.ir.Procedure;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Type;

/** The ways of writing that look like a race but are often safe for reasons out of sight. */
final class Idioms {
  private static final int MOST_ATOMS_IN_FLAG_TEST = 30;

  private final Region region;
  private final Calls calls;
  private final Locality locality;

  Idioms(Region region, Calls calls, Locality locality) {
    this.locality = locality;
    this.region = region;
    this.calls = calls;
  }

  Locality locality() {
    return locality;
  }

  /** Why an overlap is only a doubt, or null if it is a conflict. */
  Doubt.@Nullable Kind excuse(Access write, Access other, Pairing pairing, List<Access> related) {
    Root root = write.location().root();
    if (root.variable().home() instanceof Home.Unresolved && root.scope() == null) {
      // The declaration may make it threadprivate.
      return Doubt.Kind.UNDECLARED;
    } else if (isMisread(write) || isMisread(other)) {
      return Doubt.Kind.UNPARSED_DIRECTIVE;
    } else if (isForOneIteration(write, other, pairing) && !isScratch(related)) {
      return Doubt.Kind.ONE_ITERATION;
    } else if (isKeptSerial(write)) {
      return Doubt.Kind.CONDITIONAL_TEAM;
    }
    return isSetUpSerially(write) ? Doubt.Kind.LAZY_SET_UP : null;
  }

  private boolean isMisread(Access access) {
    for (Scope scope = access.scope(); scope != null; scope = scope.parent()) {
      Stmt.Omp omp = scope.omp();
      if (omp != null && omp.directive().problem() != null) {
        return true;
      }
    }
    // A directive that is not understood may be the one that divides or orders the statements after
    // it.
    return region.summary().constructs().stream()
        .anyMatch(leaf -> leaf.is(Leaf.UNKNOWN) && leaf.isIn(region.scope()));
  }

  /** Both touch array elements only where {@code table(i)} has some value, as it may for one i. */
  private static boolean isForOneIteration(Access write, Access other, Pairing pairing) {
    if (write.origin().ref().last().rank() == 0 && !write.location().hasSubscripts()) {
      return false;
    }
    for (Term condition : write.guard().conditions()) {
      if (picksByTable(condition, pairing) && other.guard().conditions().contains(condition)) {
        return true;
      }
    }
    return false;
  }

  private static boolean picksByTable(Term condition, Pairing pairing) {
    if (!(condition.soleAtom() instanceof Atom.Apply test)) {
      return false;
    } else if (test.op() == Atom.Op.AND) {
      return picksByTable(test.operands().get(0), pairing)
          || picksByTable(test.operands().get(1), pairing);
    }
    return test.op() == Atom.Op.IS_ZERO
        && condition.mentions(
            atom ->
                atom instanceof Atom.Load load
                    && load.location().terms(null).size() == 1
                    && load.operands().get(0).mentions(pairing.dividing::contains));
  }

  private static boolean isScratch(List<Access> related) {
    Access first =
        related.stream()
            .filter(access -> access.mode() != Access.Mode.INQUIRE)
            .findFirst()
            .orElseThrow();
    return first.writes()
        && Accumulation.operatorOf(first) == null
        && first.location().slot().isEmpty()
        && first.location().variable().home() instanceof Home.Local;
  }

  /** The IF clause asks the very object whose type picks the callee. */
  private boolean isKeptSerial(Access write) {
    Term threads = region.kind() == Region.Kind.TEAM ? region.scope().details().parameter() : null;
    return threads != null
        && threads.mentions(
            atom ->
                atom instanceof Atom.Load load
                    && load.location().variable().type() instanceof Type.Derived type
                    && type.polymorphic())
        && write.callsBelow(region.scope()).stream()
            .anyMatch(call -> calls.definitions(Objects.requireNonNull(call.call())).size() > 1);
  }

  /** The write is one-time set-up behind a flag, in a procedure that serial code calls too. */
  private boolean isSetUpSerially(Access write) {
    List<Scope> chain = write.callsBelow(region.scope());
    if (chain.isEmpty() || write.guard().conditions().stream().noneMatch(this::testsOwnFlag)) {
      return false;
    }
    Set<Procedure> onChain = new HashSet<>();
    chain.forEach(call -> onChain.add(call.procedure()));
    for (int at = chain.size() - 1; at >= 0; at--) {
      for (Site site : calls.callers(chain.get(at).procedure())) {
        if (!onChain.contains(site.caller()) && isSerial(site)) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * Whether a condition tests a shared scalar or status that is changed only where it is tested.
   */
  private boolean testsOwnFlag(Term condition) {
    return condition.weight() <= MOST_ATOMS_IN_FLAG_TEST
        && condition.mentions(atom -> atom instanceof Atom.Load flag && isOwnFlag(flag));
  }

  private boolean isOwnFlag(Atom.Load flag) {
    Location location = flag.location();
    List<Access> stores =
        region.shares(location.root())
                && (flag.aspect() != Atom.Aspect.VALUE
                    || location.last().type() instanceof Type.Intrinsic)
            ? region.changesOf(flag)
            : List.of();
    Predicate<Atom> isFlag =
        atom ->
            atom instanceof Atom.Load load
                && load.aspect() == flag.aspect()
                && load.location().root().equals(location.root())
                && load.location().slot().equals(location.slot());
    return !stores.isEmpty()
        && stores.stream()
            .allMatch(
                store ->
                    Accumulation.operatorOf(store) == null
                        && (!store.exact()
                            || store.guard().conditions().stream()
                                .anyMatch(own -> own.mentions(isFlag))));
  }

  private boolean isSerial(Site site) {
    boolean inConstruct =
        Stmts.any(Stmts.outermostConstructs(site.caller().body()), stmt -> stmt == site.stmt());
    boolean later =
        region.scope().parent() != null
            && site.caller() == region.scope().procedure()
            && site.stmt().span().compareTo(region.scope().stmt().span()) > 0;
    return !inConstruct && !later && !region.footprint().reaches(site.caller());
  }
}
