package racefort.dataflow.races;

import java.util.ArrayList;
import java.util.List;
import racefort.dataflow.effects.Access;
import racefort.dataflow.effects.Footprint;
import racefort.dataflow.effects.Summary;
import racefort.dataflow.sharing.DataSharing;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Root;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Step;
import racefort.dataflow.symbolic.Term;
import racefort.ir.Attribute;
import racefort.ir.Clause;
import racefort.ir.Expr;
import racefort.ir.Seq;
import racefort.ir.Variable;

/** Code whose statements may run at the same time as each other, and what it does. */
public record Region(
    Kind kind, Scope scope, Summary summary, Footprint footprint, Answers answers) {
  /** What runs at the same time. */
  public enum Kind {
    /** The threads of a PARALLEL construct. */
    TEAM,
    /** The teams of a TEAMS construct. */
    LEAGUE,
    /** The lanes of a SIMD loop. */
    LANES,
    /** The iterations of a TASKLOOP, or of a LOOP that no team divides. */
    ITERATIONS,
    /** The iterations of a DO CONCURRENT. */
    CONCURRENT,
    /** The tasks that a procedure makes outside any PARALLEL construct of its own. */
    TASKS,
    /** A team out of sight that meets a procedure's worksharing directives. */
    UNSEEN_TEAM,
    /** Threads out of sight that call a procedure, each with its own arguments. */
    UNSEEN_CALLERS
  }

  /** Whether different threads, or teams, run the whole of it. */
  boolean hasThreads() {
    return kind == Kind.TEAM
        || kind == Kind.LEAGUE
        || kind == Kind.UNSEEN_TEAM
        || kind == Kind.UNSEEN_CALLERS;
  }

  /** Whether all that run it reach the same instance of a root. */
  boolean shares(Root root) {
    if (root.isThreadprivate() && isPointerCopiedIn(root)) {
      return true;
    }
    if (kind == Kind.TASKS
        || root.isCreatedIn(scope)
        || (root.isThreadprivate() && kind != Kind.LANES && kind != Kind.CONCURRENT)) {
      return false;
    }
    return kind != Kind.UNSEEN_CALLERS || root.isStatic();
  }

  /** COPYIN gives every thread's pointer the same target, until the thread changes it. */
  private boolean isPointerCopiedIn(Root root) {
    Variable pointer = root.variable();
    return kind == Kind.TEAM
        && pointer.has(Attribute.POINTER)
        && DataSharing.clausesOf(scope.stmt()).stream()
            .anyMatch(
                clause ->
                    clause.kind() == Clause.Kind.COPYIN
                        && clause.items().stream()
                            .anyMatch(
                                item -> item instanceof Expr.Ref ref && ref.base().equals(pointer)))
        && footprint.writes(root).stream().noneMatch(write -> write.location().steps().isEmpty());
  }

  /** The number of the thread, or team, that runs a statement directly in it. */
  Term threadNumber() {
    return Atom.Team.ask(
        kind == Kind.LEAGUE ? Atom.Query.TEAM_NUMBER : Atom.Query.THREAD_NUMBER, scope);
  }

  /** Its writes that may change what a load reads. */
  List<Access> changesOf(Atom.Load load) {
    Seq<Step> slot = load.location().slot();
    List<Access> writes = footprint.writes(load.location().root(), slot);
    if (load.aspect() == Atom.Aspect.VALUE || writes.isEmpty()) {
      return writes;
    }
    List<Access> rebinds = new ArrayList<>(writes);
    rebinds.removeIf(
        write ->
            load.aspect() == Atom.Aspect.PRESENT
                || !write.mode().rebinds()
                || write.location().slot().size() > slot.size());
    return rebinds;
  }

  /** Whether it may change what a load reads, anywhere in {@code within}. */
  boolean changes(Atom.Load load, Scope within) {
    for (Access write : changesOf(load)) {
      if (write.scope().isIn(within)) {
        return true;
      }
    }
    return false;
  }
}
