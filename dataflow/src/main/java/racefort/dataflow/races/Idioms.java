package racefort.dataflow.races;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.Calls;
import racefort.dataflow.calls.Site;
import racefort.dataflow.effects.Access;
import racefort.dataflow.effects.Doubt;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Location;
import racefort.dataflow.symbolic.Root;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Step;
import racefort.dataflow.symbolic.Term;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.Leaf;
import racefort.ir.Procedure;
import racefort.ir.Span;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Type;
import racefort.ir.Variable;

/** The ways of writing that look like a race but are often safe for reasons out of sight. */
final class Idioms {
  private static final int MOST_ATOMS_IN_FLAG_TEST = 30;

  private final Region region;
  private final Calls calls;
  private final IdentityHashMap<Access, Boolean> setUpSerially = new IdentityHashMap<>(4);

  Idioms(Region region, Calls calls) {
    this.region = region;
    this.calls = calls;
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
    } else if (passesMovingPointer(write) && passesMovingPointer(other)) {
      return Doubt.Kind.POINTER_TARGET;
    } else if (isKeptSerial(write)) {
      return Doubt.Kind.CONDITIONAL_TEAM;
    }
    return setUpSerially.computeIfAbsent(write, this::isSetUpSerially)
        ? Doubt.Kind.LAZY_SET_UP
        : null;
  }

  /** A path through a pointer that the region moves may lead elsewhere each time. */
  private boolean passesMovingPointer(Access access) {
    List<Step> slot = access.location().slot();
    int last = slot.lastIndexOf(Step.Deref.TARGET);
    return last >= 0
        && region.footprint().writes(access.location().root(), slot).stream()
            .anyMatch(
                move ->
                    move.mode() == Access.Mode.ASSOCIATE && move.location().slot().size() <= last);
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

  /** The write is one-time set-up behind a flag, and serial code may have done it already. */
  private boolean isSetUpSerially(Access write) {
    List<Scope> chain = write.callsBelow(region.scope());
    Access store = chain.isEmpty() ? null : flagStore(write);
    if (store == null) {
      return false;
    }
    for (Scope call : chain) {
      if (region.scope().parent() != null && isCalledBefore(call.procedure())) {
        return true;
      }
    }
    Variable flag = store.location().last();
    return calls.callers(setterOf(store)).stream()
        .anyMatch(site -> isSerial(site) && !isUnderTest(site, flag));
  }

  /**
   * A store to a scalar or status that guards the write, and that changes only where it is tested.
   */
  private @Nullable Access flagStore(Access write) {
    List<Access> found = new ArrayList<>(1);
    Scope owner = Worksharing.owner(region, write.scope());
    // A flag for each iteration marks work to do, not a set-up that all share.
    List<Atom.Index> divided =
        owner == null ? List.of() : Worksharing.indices(owner, write.scope());
    for (Term condition : write.guard().conditions()) {
      if (condition.weight() <= MOST_ATOMS_IN_FLAG_TEST
          && condition.mentions(
              atom ->
                  atom instanceof Atom.Load flag
                      && !flag.term().mentions(divided::contains)
                      && found.addAll(storesIfFlag(flag)))) {
        return found.get(0);
      }
    }
    return null;
  }

  private List<Access> storesIfFlag(Atom.Load flag) {
    Location location = flag.location();
    if (!region.shares(location.root())
        || (flag.aspect() == Atom.Aspect.VALUE
            && !(location.last().type() instanceof Type.Intrinsic))) {
      return List.of();
    }
    Predicate<Atom> isFlag =
        atom ->
            atom instanceof Atom.Load load
                && load.aspect() == flag.aspect()
                && load.location().root().equals(location.root())
                && load.location().slot().equals(location.slot());
    List<Access> stores = region.changesOf(flag);
    for (Access store : stores) {
      if (Accumulation.operatorOf(store) != null
          || (store.exact()
              && store.guard().conditions().stream().noneMatch(own -> own.mentions(isFlag)))) {
        return List.of();
      }
    }
    return stores;
  }

  /** The innermost procedure on the way to a store that knows the flag by its own name. */
  private Procedure setterOf(Access store) {
    for (Expr.Ref actual :
        store.origin().ref().last().equals(store.location().last())
            ? List.<Expr.Ref>of()
            : store.actuals()) {
      Procedure owner = actual.base().owner();
      if (owner != null && actual.last().equals(store.location().last())) {
        return owner;
      }
    }
    return store.scope().procedure();
  }

  private boolean isCalledBefore(Procedure callee) {
    Span construct = region.scope().stmt().span();
    return calls.sites(region.scope().procedure()).stream()
        .anyMatch(
            site ->
                site.stmt().span().compareTo(construct) < 0
                    && calls.definitions(site.call()).contains(callee)
                    && isSerial(site));
  }

  private boolean isSerial(Site site) {
    boolean later =
        region.scope().parent() != null
            && site.caller() == region.scope().procedure()
            && site.stmt().span().compareTo(region.scope().stmt().span()) > 0;
    return !later
        && !region.footprint().reaches(site.caller())
        && !holds(Stmts.outermostConstructs(site.caller().body()), site);
  }

  /** A call that tests the flag first is one more lazy use, and no set-up in advance. */
  private static boolean isUnderTest(Site site, Variable flag) {
    return Stmts.any(
        site.caller().body(),
        stmt ->
            stmt instanceof Stmt.If test
                && names(test.condition(), flag)
                && holds(test.then(), site));
  }

  private static boolean holds(List<Stmt> block, Site site) {
    return Stmts.any(block, stmt -> stmt == site.stmt());
  }

  private static boolean names(Expr condition, Variable flag) {
    if (condition instanceof Expr.Operation operation) {
      return operation.operands().stream().anyMatch(operand -> names(operand, flag));
    } else if (condition instanceof Expr.Call call) {
      return call.arguments().stream().anyMatch(argument -> names(argument.value(), flag));
    }
    return condition instanceof Expr.Ref ref && ref.last().equals(flag);
  }
}
