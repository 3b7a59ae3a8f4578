package racefort.dataflow.effects;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import racefort.dataflow.symbolic.Extent;
import racefort.dataflow.symbolic.Location;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Step;
import racefort.dataflow.symbolic.Term;
import racefort.ir.Attribute;
import racefort.ir.Expr;
import racefort.ir.Seq;
import racefort.ir.Span;
import racefort.ir.Stmt;

/**
 * One access to storage, in terms of the procedure that is being looked at.
 *
 * @param origin the statement that makes it, in that procedure or a callee
 * @param scope where it runs, through every call on the way
 * @param actuals the arguments by which the storage was handed down, innermost first
 * @param order its place among that procedure's accesses and calls
 * @param exact false once it stands for accesses that were merged or that could not be followed
 */
public record Access(
    Location location,
    Mode mode,
    Origin origin,
    Scope scope,
    Guard guard,
    Seq<HeldLock> locks,
    Seq<Expr.Ref> actuals,
    int order,
    boolean exact) {

  /** What is done to the storage. */
  public enum Mode {
    READ,
    /** Only its shape or status is read. */
    INQUIRE,
    WRITE,
    /** It is allocated, deallocated or nullified. */
    ALLOCATE,
    /** It is a pointer, and is pointed at storage that others may reach. */
    ASSOCIATE;

    public boolean writes() {
      return this != READ && this != INQUIRE;
    }

    public boolean rebinds() {
      return this == ALLOCATE || this == ASSOCIATE;
    }
  }

  /** What sets some accesses apart from plain ones. */
  public enum Manner {
    PLAIN,
    ATOMIC,
    /** A library routine adds to it. */
    UPDATE,
    /** A data-sharing clause copies it in or out. */
    CLAUSE,
    /** A call copies a section with gaps back into it. */
    COPY_OUT,
    /** It stands for many accesses to what lies below it, pointers' targets included. */
    MERGED,
    /** It is a lock, given to a lock routine. */
    LOCK,
    /** The program stops soon after. */
    ABORTING
  }

  /** Where an access is written down. */
  public record Origin(Expr.Ref ref, Stmt stmt, Manner manner) {}

  public static int compareOrder(Access one, Access other) {
    return Integer.compare(one.order, other.order);
  }

  public boolean writes() {
    return mode.writes();
  }

  /** Whether it gives a pointer another target, and leaves the old one alone. */
  public boolean movesPointer() {
    return mode == Mode.ASSOCIATE
        || (mode == Mode.ALLOCATE
            && origin.stmt() instanceof Stmt.Allocate
            && location.last().has(Attribute.POINTER));
  }

  public Span span() {
    return origin.ref().span();
  }

  /** How the outermost procedure that names the storage spells it. */
  public Expr.Ref spelling() {
    return actuals.isEmpty() ? origin.ref() : actuals.get(actuals.size() - 1);
  }

  public boolean is(Manner manner) {
    return origin.manner() == manner;
  }

  /** The calls on the way from {@code outer} to it. */
  public List<Scope> callsBelow(Scope outer) {
    List<Scope> calls = new ArrayList<>();
    for (Scope each : scope.below(outer)) {
      if (each.call() != null) {
        calls.add(each);
      }
    }
    return calls;
  }

  /**
   * One that stands for all below the first steps of its path, up to and past the first pointer.
   */
  Access merged() {
    Seq<Step> steps = location.steps();
    int end = Math.min(steps.size(), Math.max(3, steps.indexOf(Step.Deref.TARGET) + 2));
    if (end == steps.size()) {
      return this;
    }
    Mode wider = writes() ? Mode.WRITE : Mode.READ;
    Origin source =
        is(Manner.ABORTING) ? origin : new Origin(origin.ref(), origin.stmt(), Manner.MERGED);
    return new Access(
        new Location(location.root(), steps.subList(0, end)),
        wider,
        source,
        scope,
        guard.threadTests(),
        locks,
        actuals,
        order,
        false);
  }

  /** The same, keeping only what its caller's values decide. */
  Access widened(Predicate<Term> isLost) {
    Location wider =
        location.map(
            extent -> extent.terms().stream().anyMatch(isLost) ? Extent.SOMEWHERE : extent);
    return new Access(
        wider, mode, origin, scope, guard.threadTests(), locks, actuals, order, false);
  }
}
