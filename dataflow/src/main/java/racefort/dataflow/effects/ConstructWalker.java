package racefort.dataflow.effects;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.effects.Access.Manner;
import racefort.dataflow.sharing.DataSharing;
import racefort.dataflow.sharing.Reason;
import racefort.dataflow.sharing.Sharing;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Location;
import racefort.dataflow.symbolic.Root;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Term;
import racefort.dataflow.symbolic.Terms;
import racefort.dataflow.symbolic.View;
import racefort.ir.Clause;
import racefort.ir.Expr;
import racefort.ir.Leaf;
import racefort.ir.Seq;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Variable;

/** Walks OpenMP leaves and DO CONCURRENT loops: their copies, clauses and choice of threads. */
final class ConstructWalker {
  private final Walk walk;
  private final Evaluator evaluator;
  private final Recorder recorder;
  private final Walker walker;

  ConstructWalker(Walk walk, Evaluator evaluator, Recorder recorder, Walker walker) {
    this.walk = walk;
    this.evaluator = evaluator;
    this.recorder = recorder;
    this.walker = walker;
  }

  void run(Stmt.Concurrent loop) {
    within(
        loop,
        sharing -> {
          List<Variable> copies = new ArrayList<>();
          for (Variable variable : sharing.variables()) {
            DataSharing.Entry entry = sharing.entry(variable);
            if (entry.makesCopy() || entry.reason() == Reason.SEQUENTIAL_INDEX) {
              copies.add(variable);
            }
          }
          recordClauses(loop, sharing, Manner.PLAIN);
          walk.shadowing(
              copies,
              () ->
                  walker.iterate(
                      loop,
                      loop.controls(),
                      loop.mask(),
                      () -> {
                        walk.summary.addConstruct(walk.scope);
                        copies.forEach(variable -> copy(variable, sharing));
                      }));
          forgetResults(sharing, copies);
        });
  }

  void run(Stmt.Omp omp) {
    if (!walk.recording
        && !Stmts.isConstruct(omp)
        && omp.leaf() != Leaf.LOOP
        && omp.leaf() != Leaf.UNKNOWN) {
      walker.walk(omp.body());
      return;
    }
    within(
        omp,
        sharing -> {
          recorder.begin(omp);
          boolean atWorksharing =
              omp.leaf().isWorksharing()
                  || omp.leaf() == Leaf.LOOP
                  || omp.leaf() == Leaf.DISTRIBUTE;
          if (omp.leaf() == omp.directive().leaves().get(0)) {
            omp.directive().clauses().forEach(clause -> clause.values().forEach(recorder::read));
          }
          if (!atWorksharing) {
            recordClauses(omp, sharing, Manner.CLAUSE);
          }
          List<Variable> copies = sharing.copied();
          walk.shadowing(
              copies,
              () -> {
                walk.scope = walk.scope.enter(omp, Seq.of(), details(omp));
                walk.summary.addConstruct(walk.scope);
                if (omp.directive().problem() != null) {
                  walk.doubt(Doubt.Kind.UNPARSED_DIRECTIVE, omp.directive().problem(), omp.span());
                }
                if (atWorksharing) {
                  recordClauses(omp, sharing, Manner.CLAUSE);
                }
                copies.forEach(variable -> copy(variable, sharing));
                runBody(omp);
              });
          forgetResults(sharing, copies);
        });
  }

  private void within(Stmt construct, Consumer<DataSharing> action) {
    DataSharing outer = walk.sharing;
    boolean wasRecording = walk.recording;
    DataSharing sharing = DataSharing.of(construct, outer);
    walk.sharing = sharing;
    walk.recording = true;
    action.accept(sharing);
    walk.sharing = outer;
    walk.recording = wasRecording;
  }

  private void runBody(Stmt.Omp omp) {
    switch (omp.leaf()) {
      case PARALLEL, TEAMS, TASK, TASKLOOP, TARGET -> runApart(omp);
      case SINGLE, SECTION, MASKED -> runOnOneThread(omp);
      case ATOMIC -> {
        walk.synchronize();
        walk.atomic = AtomicTarget.of(omp);
        walker.walk(omp.body());
        walk.atomic = null;
      }
      case CRITICAL, ORDERED, BARRIER, TASKWAIT, FLUSH -> {
        walk.synchronize();
        walker.walk(omp.body());
      }
      default -> walker.walk(omp.body());
    }
    if (omp.leaf().isWorksharing()) {
      walk.synchronize();
    }
  }

  /** Other threads or tasks may change what the body changes, at any time. */
  private void runApart(Stmt.Omp omp) {
    Scope construct = walk.scope;
    State before = walk.state.copy();
    Changes changes = walker.changes(omp);
    changes.forget(evaluator, false, construct);
    if (construct.isDeferred()) {
      walk.state.locks = Seq.of();
    }
    walker.walk(omp.body());
    walk.state = before;
    walk.scope = Objects.requireNonNull(construct.parent());
    changes.forget(evaluator, false, construct);
  }

  private void runOnOneThread(Stmt.Omp omp) {
    State skipped = walk.state.copy();
    if (omp.leaf() == Leaf.MASKED) {
      Term filter = valueOf(omp, Clause.Kind.FILTER);
      walker.assume(
          Terms.equal(
              Atom.Team.ask(Atom.Query.THREAD_NUMBER, walk.scope),
              filter == null ? Term.ZERO : filter));
    }
    walker.walk(omp.body());
    walk.state.guard = skipped.guard;
    Clause broadcast = omp.directive().clause(Clause.Kind.COPYPRIVATE);
    walk.state =
        broadcast != null && walk.state.reachable
            ? walk.state
            : walker.merge(walk.state, skipped, null);
    for (Expr item : broadcast == null ? Seq.<Expr>of() : broadcast.items()) {
      if (item instanceof Expr.Ref pointer && Evaluator.isPointer(pointer.base())) {
        // Every thread's pointer now leads to one target.
        recorder.begin(omp);
        recorder.rebind(pointer, null);
      }
    }
  }

  private void copy(Variable variable, DataSharing sharing) {
    Sharing how = sharing.entry(variable).sharing();
    Seq<View> outside = evaluator.named(variable);
    Location original = outside.get(0).location();
    boolean inherits = how == Sharing.FIRSTPRIVATE || how == Sharing.FIRST_AND_LASTPRIVATE;
    Root copy =
        walk.instantiate(variable, inherits && original.steps().isEmpty() ? original.root() : null);
    Clause clause = sharing.entry(variable).clause();
    if (how == Sharing.LINEAR && clause != null) {
      Term step = clause.values().isEmpty() ? Term.ONE : evaluator.value(clause.values().get(0));
      Term first = new Atom.Unknown(walk.summary.body(), null, 0).term();
      walk.linears.add(new Walk.Linear(Location.of(copy), first, step));
    }
  }

  private void forgetResults(DataSharing sharing, List<Variable> copies) {
    for (Variable variable : copies) {
      if (sharing.entry(variable).sharing().copiesOut()
          && Evaluator.holdsFollowed(variable.type())) {
        evaluator
            .named(variable)
            .forEach(view -> walk.memory.forget(walk.state, view.location(), walk.scope));
      }
    }
  }

  /** Copies read and write their originals. */
  @SuppressWarnings("ReferenceEquality") // A clause is known by identity.
  private void recordClauses(Stmt construct, DataSharing sharing, Manner manner) {
    recorder.begin(construct);
    for (Clause clause : DataSharing.clausesOf(construct)) {
      for (Expr item : clause.items()) {
        if (item instanceof Expr.Ref ref
            && sharing.entry(ref.base()).clause() == clause
            && sharing.entry(ref.base()).makesCopy()) {
          Sharing how = sharing.entry(ref.base()).sharing();
          if (how.copiesOut() && clause.kind() != Clause.Kind.IN_REDUCTION) {
            recorder.note(ref, evaluator.data(ref), Access.Mode.WRITE, manner);
          } else if (how == Sharing.FIRSTPRIVATE) {
            recorder.note(ref, evaluator.descriptor(ref), Access.Mode.READ, manner);
          }
        }
      }
    }
    if (construct instanceof Stmt.Omp omp && omp.leaf() == Leaf.TASK) {
      for (Variable variable : sharing.copied()) {
        DataSharing.Entry entry = sharing.entry(variable);
        if (entry.sharing() == Sharing.FIRSTPRIVATE
            && entry.reason() != Reason.LISTED
            && sharing.isUsedInside(variable)) {
          Expr.Ref implied =
              new Expr.Ref(variable, Seq.of(), variable.type(), variable.rank(), omp.span());
          recorder.note(implied, evaluator.named(variable), Access.Mode.READ, manner);
        }
      }
    }
  }

  private Scope.Details details(Stmt.Omp omp) {
    Term parameter =
        switch (omp.leaf()) {
          case PARALLEL -> serialUnless(conditionOf(omp), threadCount(omp));
          case TEAMS -> valueOf(omp, Clause.Kind.NUM_TEAMS);
          case SIMD -> valueOf(omp, Clause.Kind.SAFELEN);
          case DO -> valueOf(omp, Clause.Kind.SCHEDULE);
          case DISTRIBUTE -> valueOf(omp, Clause.Kind.DIST_SCHEDULE);
          case TASK -> conditionOf(omp);
          default -> null;
        };
    List<Scope.Dependence> dependences = new ArrayList<>();
    for (Clause clause : omp.directive().clauses()) {
      if (clause.kind() == Clause.Kind.DEPEND
          && omp.leaf() != Leaf.ORDERED
          && !clause.words().isEmpty()) {
        String type = clause.words().get(clause.words().size() - 1);
        boolean plain = clause.words().size() == 1 && !type.equals("depobj");
        for (Expr item : clause.items()) {
          Seq<View> views = plain && item instanceof Expr.Ref ref ? evaluator.data(ref) : Seq.of();
          dependences.add(
              new Scope.Dependence(type, views.size() == 1 ? views.get(0).location() : null));
        }
        if (clause.items().isEmpty()) {
          dependences.add(new Scope.Dependence(type, null));
        }
      }
    }
    return parameter == null && dependences.isEmpty()
        ? Scope.Details.NONE
        : new Scope.Details(parameter, dependences);
  }

  private @Nullable Term threadCount(Stmt.Omp parallel) {
    Term count = valueOf(parallel, Clause.Kind.NUM_THREADS);
    if (count != null
        || walk.scope.nearest(Leaf.PARALLEL) != null
        || walk.scope.nearest(Leaf.TARGET) != null) {
      return count;
    }
    Term setting = walk.memory.load(walk.state, walk.teamSize());
    return setting.isConstant() ? setting : null;
  }

  /** The most threads that a team has, or null if nothing limits it. */
  private static @Nullable Term serialUnless(Term condition, @Nullable Term threads) {
    if (condition.is(1)) {
      return threads;
    }
    return Terms.choice(
        condition, threads != null ? threads : Term.of(Integer.MAX_VALUE), Term.ONE);
  }

  /** The IF clause that applies to this leaf, or true. */
  private Term conditionOf(Stmt.Omp omp) {
    for (Clause clause : omp.directive().clauses()) {
      if (clause.kind() == Clause.Kind.IF
          && !clause.values().isEmpty()
          && (clause.words().isEmpty() || clause.words().contains(omp.leaf().keyword()))) {
        return evaluator.value(clause.values().get(0));
      }
    }
    return Term.ONE;
  }

  private @Nullable Term valueOf(Stmt.Omp omp, Clause.Kind kind) {
    Clause clause = omp.directive().clause(kind);
    return clause == null || clause.values().isEmpty()
        ? null
        : evaluator.value(clause.values().get(clause.values().size() - 1));
  }
}
