package racefort.dataflow.effects;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.Calls;
import racefort.dataflow.sharing.DataSharing;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Location;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Term;
import racefort.dataflow.symbolic.Terms;
import racefort.dataflow.symbolic.View;
import racefort.ir.Attribute;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.Leaf;
import racefort.ir.LoopControl;
import racefort.ir.Seq;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Subscript;
import racefort.ir.Variable;

/**
 * Follows a procedure's control flow once, from top to bottom. A loop's body stands for any trip.
 */
final class Walker {
  private final Walk walk;
  private final Evaluator evaluator;
  private final Recorder recorder;
  private final ConstructWalker constructs;
  private final Map<Integer, State> jumps = new HashMap<>();
  private final IdentityHashMap<Stmt, Changes> serialChanges = new IdentityHashMap<>(4);
  private final IdentityHashMap<Stmt, Changes> recordedChanges = new IdentityHashMap<>(4);
  private @Nullable Set<Integer> backwardLabels;
  private @Nullable State returned;

  Walker(Walk walk) {
    this.walk = walk;
    this.evaluator = new Evaluator(walk);
    this.recorder = new Recorder(walk, evaluator);
    this.constructs = new ConstructWalker(walk, evaluator, recorder, this);
  }

  Evaluator evaluator() {
    return evaluator;
  }

  /** Walks the body, and gives the state in which it returns. */
  State run() {
    walk(walk.procedure().body());
    return returned == null ? walk.state : merge(returned, walk.state, null);
  }

  /** Whether a branch does no more than report an error and end the program. */
  static boolean aborts(List<Stmt> branch, Calls calls) {
    Stmt last = branch.isEmpty() ? null : branch.get(branch.size() - 1);
    if (last instanceof Stmt.Block
        || (last instanceof Stmt.Omp omp && omp.leaf() == Leaf.CRITICAL)) {
      return aborts(((Stmt.Nest) last).body(), calls) && !leaves(branch);
    } else if (!(last instanceof Stmt.Stop
        || (last instanceof Stmt.Invoke invoke && calls.neverReturns(invoke.call())))) {
      return false;
    }
    return !leaves(branch);
  }

  private static boolean leaves(List<Stmt> branch) {
    return Stmts.any(
        branch,
        stmt ->
            stmt instanceof Stmt.Jump || stmt instanceof Stmt.Return || Stmts.isConstruct(stmt));
  }

  void walk(List<Stmt> block) {
    for (int at = 0; at < block.size(); at++) {
      Stmt stmt = block.get(at);
      if (stmt instanceof Stmt.Label label) {
        arrive(label, block.subList(at, block.size()));
      } else if (walk.state.reachable) {
        step(stmt);
      } else if (!walk.recording) {
        // A construct gets its verdict even if no path leads to it.
        walk.state.reachable = true;
        step(stmt);
        walk.state.reachable = false;
      }
    }
  }

  Changes changes(Stmt.Nest nest) {
    return Changes.of(walk, walk.recording ? recordedChanges : serialChanges, nest);
  }

  State merge(State one, State other, @Nullable Term condition) {
    return walk.memory.merge(one, other, condition, walk.scope);
  }

  /** Runs a counted loop nest. */
  void iterate(Stmt.Nest loop, Seq<LoopControl> controls, @Nullable Expr mask, Runnable enter) {
    Seq<Atom.Range> ranges = Seq.of();
    for (LoopControl control : controls) {
      ranges = ranges.then(evaluator.range(control));
    }
    Scope outer = walk.scope;
    Changes changes = changes(loop);
    State before = walk.state.copy();
    if (walk.recording || loop instanceof Stmt.Concurrent || needsWalking(loop.body())) {
      if (loop instanceof Stmt.Do counted && !isDivided(counted)) {
        Counter.in(counted).forEach(this::follow);
      }
      walk.scope = outer.enter(loop, ranges, Scope.Details.NONE);
      enter.run();
      changes.forget(evaluator, true, null);
      recorder.begin(loop);
      for (int at = 0; at < controls.size(); at++) {
        recorder.set(controls.get(at).index(), walk.scope.indices().get(at).term());
      }
      if (!controls.isEmpty()) {
        stepLinears();
      }
      if (mask != null) {
        recorder.read(mask);
        Term condition = evaluator.value(mask);
        before.locks = HeldLock.given(walk.state.locks, Terms.not(condition));
        assume(condition);
      }
      walk(loop.body());
      before.locks = walk.state.reachable && mask == null ? walk.state.locks : before.locks;
      before.reachable = !(loop instanceof Stmt.While) || mask != null;
    }
    walk.scope = outer;
    walk.state = before;
    changes.forget(evaluator, false, null);
    for (LoopControl control : controls) {
      evaluator
          .data(control.index())
          .forEach(view -> walk.memory.forget(walk.state, view.location(), outer));
    }
  }

  @SuppressWarnings("ReferenceEquality") // A statement is known by identity.
  private boolean isDivided(Stmt.Do loop) {
    return walk.sharing != null
        && walk.sharing.construct() instanceof Stmt.Omp omp
        && DataSharing.associatedLoops(omp).stream().anyMatch(each -> each == loop);
  }

  private void follow(Counter counter) {
    Seq<View> views = evaluator.data(counter.variable());
    if (views.size() == 1) {
      walk.linears.add(
          new Walk.Linear(
              views.get(0).location(),
              evaluator.value(counter.variable()),
              Term.of(counter.step())));
    }
  }

  private void stepLinears() {
    for (Walk.Linear linear : walk.linears) {
      Atom.Index index = walk.scope.indices().get(0);
      Term trips = Terms.divide(index.term().minus(index.range().first()), index.range().step());
      walk.memory.store(
          walk.state,
          linear.copy(),
          linear.first().plus(Terms.multiply(trips, linear.step())),
          walk.scope);
    }
    walk.linears.clear();
  }

  void assume(Term condition) {
    if (walk.recording || !condition.isConstant()) {
      walk.state.guard = walk.state.guard.and(condition);
      walk.state.reachable &= !condition.is(0);
      walk.state.locks = HeldLock.given(walk.state.locks, condition);
    }
  }

  private void step(Stmt stmt) {
    if (stmt instanceof Stmt.Omp omp) {
      constructs.run(omp);
      return;
    } else if (stmt instanceof Stmt.While loop) {
      iterate(loop, Seq.of(), loop.condition(), () -> {});
      return;
    }
    recorder.run(stmt);
    if (stmt instanceof Stmt.If branch) {
      branch(branch);
    } else if (stmt instanceof Stmt.Do loop) {
      iterate(loop, Seq.of(loop.control()), null, () -> {});
    } else if (stmt instanceof Stmt.Select select) {
      select(select);
    } else if (stmt instanceof Stmt.Nest nest) {
      nest(nest);
    } else if (stmt instanceof Stmt.Jump jump) {
      for (int label : jump.labels()) {
        State earlier = jumps.get(label);
        jumps.put(
            label, earlier == null ? walk.state.copy() : merge(earlier, walk.state.copy(), null));
      }
      walk.state.reachable = jump.mayFallThrough();
    } else if (stmt instanceof Stmt.Return) {
      returned =
          returned == null
              ? walk.state.copy()
              : merge(returned, walk.state.copy(), distinction(returned));
      walk.state.reachable = false;
    } else if (stmt instanceof Stmt.Stop) {
      walk.state.reachable = false;
    } else if (stmt instanceof Stmt.Opaque opaque) {
      walk.doubt(Doubt.Kind.UNPARSED_STATEMENT, opaque.reason(), opaque.span());
      if (!walk.recording) {
        walk.memory.forgetValues(walk.state, (root, stored) -> true, walk.scope);
      }
    }
  }

  /** The condition that an earlier path took and the current one did not, if there is just one. */
  private @Nullable Term distinction(State earlier) {
    Term taken = earlier.guard.condition();
    return walk.state.guard.conditions().contains(Terms.not(taken)) ? taken : null;
  }

  private void nest(Stmt.Nest nest) {
    if (nest instanceof Stmt.Concurrent loop) {
      constructs.run(loop);
    } else if (nest instanceof Stmt.Forall loop) {
      iterate(loop, loop.controls(), loop.mask(), () -> {});
    } else if (nest instanceof Stmt.Block block) {
      walk.shadowing(
          block.locals(),
          () -> {
            walk.scope = walk.scope.enter(block, Seq.of(), Scope.Details.NONE);
            for (Variable local : block.locals()) {
              if (!local.isStatic() && !local.has(Attribute.PARAMETER)) {
                walk.instantiate(local, null);
              }
            }
            walk(block.body());
          });
    } else if (nest instanceof Stmt.Associate associate) {
      walk.shadowing(
          associate.names(),
          () -> {
            associate.names().forEach(this::bind);
            walk(associate.body());
          });
    } else {
      walk(nest.body());
    }
  }

  private void bind(Variable name) {
    Expr selector = ((Home.Alias) name.home()).selector();
    if (selector instanceof Expr.Ref ref && !ref.base().has(Attribute.PARAMETER)) {
      walk.names.put(name, evaluator.target(ref));
      return;
    }
    Location value = Location.of(walk.instantiate(name, null));
    if (Evaluator.isFollowed(selector.type()) && selector.rank() == 0) {
      walk.memory.store(walk.state, value, evaluator.value(selector), walk.scope);
    }
  }

  private void branch(Stmt.If branch) {
    Term condition = evaluator.value(branch.condition());
    State before = walk.state;
    int constructsBefore = walk.summary.constructs().size();
    State then = arm(before, condition, branch.then());
    State otherwise = arm(before, Terms.not(condition), branch.otherwise());
    if (walk.recording && walk.summary.constructs().size() > constructsBefore) {
      walk.summary.testsAroundBarriers().add(new Summary.Test(branch, condition));
    }
    walk.state = merge(then, otherwise, condition);
  }

  private State arm(State before, Term condition, List<Stmt> body) {
    walk.state = before.copy();
    assume(condition);
    boolean wasAborting = walk.aborting;
    boolean aborts = walk.recording && walk.state.reachable && aborts(body, walk.calls());
    walk.aborting |= aborts;
    walk(body);
    walk.aborting = wasAborting;
    walk.state.reachable &= !aborts;
    return walk.state;
  }

  private void select(Stmt.Select select) {
    Term selector = evaluator.value(select.selector());
    boolean followed = Evaluator.isFollowed(select.selector().type());
    Term chosen = followed ? selector : Terms.evaluation(select.span(), Seq.of(selector), 0);
    List<Term> conditions = new ArrayList<>();
    Term any = Term.ZERO;
    for (Stmt.Arm arm : select.arms()) {
      Term condition =
          followed && !arm.values().isEmpty()
              ? matches(selector, arm)
              : Terms.equal(chosen, Term.of(conditions.size()));
      conditions.add(Terms.bounded(condition, walk.scope));
      any = arm.isDefault() ? any : Terms.bounded(Terms.or(any, condition), walk.scope);
    }
    State before = walk.state;
    List<Stmt> fallback = Seq.of();
    for (Stmt.Arm arm : select.arms()) {
      fallback = arm.isDefault() ? arm.body() : fallback;
    }
    State merged = arm(before, Terms.not(any), fallback);
    for (int at = 0; at < conditions.size(); at++) {
      if (!select.arms().get(at).isDefault()) {
        merged =
            merge(
                arm(before, conditions.get(at), select.arms().get(at).body()),
                merged,
                conditions.get(at));
      }
    }
    walk.state = merged;
  }

  private Term matches(Term selector, Stmt.Arm arm) {
    Term any = Term.ZERO;
    for (Subscript value : arm.values()) {
      if (value instanceof Subscript.Index index) {
        any = Terms.or(any, Terms.equal(selector, evaluator.value(index.value())));
      } else if (value instanceof Subscript.Triplet range) {
        Term above =
            range.lower() == null
                ? Term.ONE
                : Terms.atMost(evaluator.value(range.lower()), selector);
        Term below =
            range.upper() == null
                ? Term.ONE
                : Terms.atMost(selector, evaluator.value(range.upper()));
        any = Terms.or(any, Terms.and(above, below));
      }
    }
    return any;
  }

  /** {@code rest} is the label and what follows it in its block. */
  private void arrive(Stmt.Label label, List<Stmt> rest) {
    State jumped = jumps.remove(label.id());
    if (jumped != null) {
      walk.state = merge(jumped, walk.state, distinction(jumped));
    }
    if (backwardLabels().contains(label.id())) {
      int end = rest.size();
      while (end > 1 && !jumpsTo(rest.get(end - 1), label)) {
        end--;
      }
      new Changes(walk, walk.recording ? recordedChanges : serialChanges, rest.subList(0, end))
          .forget(evaluator, false, null);
      walk.state.reachable = true;
    }
  }

  private Set<Integer> backwardLabels() {
    if (backwardLabels == null) {
      Set<Integer> seen = new HashSet<>();
      Set<Integer> backward = new HashSet<>();
      Stmts.forEach(
          walk.procedure().body(),
          stmt -> {
            if (stmt instanceof Stmt.Label label) {
              seen.add(label.id());
            } else if (stmt instanceof Stmt.Jump jump) {
              for (int label : jump.labels()) {
                if (seen.contains(label)) {
                  backward.add(label);
                }
              }
            }
          });
      backwardLabels = backward;
    }
    return backwardLabels;
  }

  private static boolean jumpsTo(Stmt stmt, Stmt.Label label) {
    return Stmts.any(
        Seq.of(stmt), each -> each instanceof Stmt.Jump jump && jump.labels().contains(label.id()));
  }

  /** Whether a serial loop matters for more than what it changes. */
  private static boolean needsWalking(List<Stmt> block) {
    return Stmts.any(
        block,
        stmt ->
            stmt instanceof Stmt.Omp
                || stmt instanceof Stmt.Concurrent
                || stmt instanceof Stmt.Jump
                || stmt instanceof Stmt.Label);
  }
}
