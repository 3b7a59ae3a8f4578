package racefort.dataflow.races;

import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.Calls;
import racefort.dataflow.effects.Access;
import racefort.dataflow.effects.Doubt;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Root;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Step;
import racefort.dataflow.symbolic.Term;
import racefort.ir.Attribute;
import racefort.ir.Home;
import racefort.ir.Lazy;
import racefort.ir.Leaf;
import racefort.ir.Seq;
import racefort.ir.Stmt;
import racefort.ir.Type;

/** The ways of writing that look like a race but are often safe for reasons out of sight. */
final class Idioms {

  private final Region region;
  private final Calls calls;
  private final LazySetUp lazySetUp;
  private final Supplier<Boolean> holdsUnknownDirective = Lazy.of(this::findUnknownDirective);

  Idioms(Region region, Graphs graphs, Calls calls) {
    this.lazySetUp = new LazySetUp(region, graphs, calls);
    this.region = region;
    this.calls = calls;
  }

  /** Why an overlap is only a doubt, or null if it is a conflict. */
  Doubt.@Nullable Kind excuse(Access write, Access other, Pairing pairing, List<Access> related) {
    Root root = write.location().root();
    if (root.variable().home() instanceof Home.Unresolved && root.scope() == null) {
      // The declaration may make it threadprivate.
      return Doubt.Kind.UNDECLARED;
    } else if (root.variable().has(Attribute.UNREAD)
        || write.origin().ref().isUnread()
        || other.origin().ref().isUnread()) {
      return Doubt.Kind.UNREAD_DECLARATION;
    } else if (isMisread(write) || isMisread(other)) {
      return Doubt.Kind.UNPARSED_DIRECTIVE;
    } else if (isForOneIteration(write, other, pairing) && !isScratch(related)) {
      return Doubt.Kind.ONE_ITERATION;
    } else if (passesMovingPointer(write, pairing) && passesMovingPointer(other, pairing)) {
      return Doubt.Kind.POINTER_TARGET;
    } else if (isKeptSerial(write)) {
      return Doubt.Kind.CONDITIONAL_TEAM;
    }
    return lazySetUp.mayBeDoneSerially(write) ? Doubt.Kind.LAZY_SET_UP : null;
  }

  /** A path through a pointer that the region moves may lead elsewhere each time. */
  private boolean passesMovingPointer(Access access, Pairing pairing) {
    Seq<Step> slot = access.location().slot();
    int last = slot.lastIndexOf(Step.Deref.TARGET);
    return last >= 0
        && region.footprint().writes(access.location().root(), slot).stream()
            .anyMatch(
                move ->
                    move.movesPointer()
                        && (move.mode() == Access.Mode.ASSOCIATE
                            || pairing.relation == Conflict.Relation.TASKS)
                        && move.location().slot().size() <= last);
  }

  private boolean isMisread(Access access) {
    for (Scope scope = access.scope(); scope != null; scope = scope.parent()) {
      Stmt.Omp omp = scope.omp();
      if (omp != null && omp.directive().problem() != null) {
        return true;
      }
    }
    return holdsUnknownDirective.get();
  }

  /** It may be the one that divides or orders the statements after it. */
  private boolean findUnknownDirective() {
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
        && first.location().variable().home() instanceof Home.Local
        && related.stream().anyMatch(access -> access.mode() == Access.Mode.READ);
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
}
