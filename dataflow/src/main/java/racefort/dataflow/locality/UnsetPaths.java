package racefort.dataflow.locality;

import static racefort.dataflow.locality.Formulas.FALSE;
import static racefort.dataflow.locality.Formulas.TRUE;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.Target;
import racefort.dataflow.effects.Doubt;
import racefort.dataflow.flow.ControlFlow;
import racefort.dataflow.locality.Quantities.Need;
import racefort.dataflow.locality.Quantities.Place;
import racefort.ir.Expr;
import racefort.ir.Leaf;
import racefort.ir.LoopControl;
import racefort.ir.Procedure;
import racefort.ir.Span;
import racefort.ir.Stmt;
import racefort.ir.Variable;

/**
 * Tries to show that a private copy is set before each read. It carries forward the condition under
 * which the copy is still unset, into the callees too, and doubts a read where that can hold.
 */
final class UnsetPaths {
  private final Arguments arguments;
  private final Formulas formulas = new Formulas();

  /** Null for the first attempt, which looks at no condition and is enough for most copies. */
  private final @Nullable Tested tested;

  private @Nullable Span read;
  private boolean leftByCallee;

  private UnsetPaths(Arguments arguments, @Nullable Tested tested) {
    this.arguments = arguments;
    this.tested = tested;
  }

  /**
   * Null if the copy is shown to be set. Each attempt knows more, and costs more, than the last.
   */
  static @Nullable Doubt doubt(Touches touches, PrivateCopy copy) {
    int start = touches.body.start(copy.table());
    int end = touches.body.end(copy.table());
    if (touches.isAssignedBeforeEachRead(start, end)) {
      return null;
    }
    String name = touches.subject.designator();
    Doubt doubt = new Doubt(Doubt.Kind.UNSET_BUDGET, name, copy.cause());
    try {
      for (int attempt = 0; attempt < 4; attempt++) {
        UnsetPaths paths =
            new UnsetPaths(touches.arguments, attempt == 0 ? null : new Tested(attempt > 1));
        Span read = paths.search(touches, start, end, attempt == 3);
        if (read == null) {
          return null;
        } else if (attempt > 0) {
          doubt =
              new Doubt(
                  paths.leftByCallee ? Doubt.Kind.UNSET_BY_CALLEE : Doubt.Kind.UNSET_COPY,
                  name,
                  read);
        }
      }
    } catch (Formulas.OutOfSteps tooHard) {
      return doubt;
    }
    return doubt;
  }

  private @Nullable Span search(Touches touches, int start, int end, boolean fromEntry) {
    Frame frame = new Frame(touches.body, arguments, formulas);
    int initial = TRUE;
    if (tested != null) {
      tested.add(frame, touches, start, end);
    }
    if (fromEntry) {
      Pass before = new Pass(frame, null, 0, lastBefore(touches.body, start), false);
      before.run(TRUE);
      // A construct that cannot be reached is judged like any other.
      initial = before.states[start] == FALSE ? TRUE : before.states[start];
    }
    Pass pass = new Pass(frame, touches, start, end, true);
    pass.hurries = !fromEntry;
    pass.run(initial);
    return read;
  }

  /** The last node that may run before a given one. */
  private static int lastBefore(Body body, int node) {
    for (int at = body.jumps.nextSetBit(node); at >= 0; at = body.jumps.nextSetBit(at + 1)) {
      for (int target : body.graph.successors(at)) {
        if (target < at) {
          return body.graph.exit();
        }
      }
    }
    int last = node;
    for (Stmt holder : body.ancestors(node, body.graph.entry())) {
      last = ControlFlow.isLoop(holder) ? body.graph.end(holder) : last;
    }
    return last;
  }

  /** The walk over one leaf or one body. */
  private final class Pass {
    private final Frame frame;
    private final Body body;
    private final ControlFlow graph;
    private final Premises premises;
    private final Branching branching;
    private final Renewals renewals;
    private final @Nullable Touches touches;
    private final int start;
    private final int end;
    private final boolean concurrent;
    private final int[] states;
    private final BitSet pending = new BitSet();

    /** Whether it passes over long stretches, and knows nothing after them. */
    boolean hurries;

    /** With no {@code touches}, it only gathers what holds at each node. */
    Pass(Frame frame, @Nullable Touches touches, int start, int end, boolean concurrent) {
      this.frame = frame;
      this.touches = touches;
      this.start = start;
      this.end = end;
      this.concurrent = concurrent;
      body = frame.body;
      graph = body.graph;
      premises = new Premises(formulas, frame);
      branching = new Branching(formulas, premises, frame);
      renewals = new Renewals(formulas, frame, touches, start, end);
      states = new int[end - start + 1];
    }

    /** Returns the condition under which the subject is still unset at the end. */
    int run(int initial) {
      send(start, initial);
      for (int at = 0; at >= 0 && read == null; at = pending.nextSetBit(0)) {
        formulas.step();
        pending.clear(at);
        int node = start + at;
        int state = node == end || passesOver(node) ? FALSE : through(node, states[at]);
        if (state != FALSE) {
          leave(node, state);
        }
      }
      return states[end - start];
    }

    /** What is known between two uses is worth the walk. */
    private boolean passesOver(int node) {
      if (!hurries
          || touches == null
          || node == start
          || (states[node - start] != TRUE && touches.next(node) < end)) {
        return false;
      }
      int landing = Stretches.end(touches, node, end);
      if (landing > node) {
        send(landing, TRUE);
      }
      return landing > node;
    }

    private void send(int node, int state) {
      if (node >= start && node <= end) {
        int joined = formulas.or(states[node - start], state);
        if (joined != states[node - start]) {
          states[node - start] = joined;
          pending.set(node - start);
        }
      }
    }

    private int through(int node, int before) {
      if (node == start) {
        return node == graph.entry() ? before : renewals.atLeaf(node, before);
      }
      Touch touch = touches == null ? Touch.NONE : touches.at(node);
      List<Descent> descents =
          touches != null && (touch.sets() || touch.read() != null)
              ? Descent.at(touches, frame, node)
              : List.of();
      Expr.Call followed = descents.isEmpty() ? null : descents.get(0).call();
      int state = before;
      if (followed != null) {
        state = followAll(descents, state);
        leftByCallee |= touch.sets() && state != FALSE && read == null;
      } else {
        if (touch.read() != null && mayRead(node, touch, state)) {
          read = touch.read().origin();
        }
        state = touch.sets() ? FALSE : state;
      }
      if (state == FALSE || aborts(node, state)) {
        return FALSE;
      }
      return tested == null ? state : change(node, state, followed, tested);
    }

    private boolean mayRead(int node, Touch touch, int state) {
      if (touch.certainty() == Touch.Certainty.DEFAULTED) {
        return false;
      } else if (tested == null || touches == null) {
        return true;
      }
      Stmt stmt = body.stmt(node);
      Expr condition = stmt instanceof Stmt.If branch ? branch.condition() : null;
      for (Mention mention : touches.mentions(node - 1, node + 1)) {
        Place place = frame.place(mention.ref(), Need.VALUE);
        if (condition != null && formulas.and(state, premises.needs(condition, place)) != FALSE) {
          return true;
        }
      }
      return condition == null || body.calling.get(node);
    }

    /** The arguments of a call are in no order, so one may be read after another has set it. */
    private int followAll(List<Descent> descents, int state) {
      int after = TRUE;
      boolean settles = false;
      Span first = null;
      for (Descent descent : descents) {
        int unset = follow(descent, state);
        if (read == null) {
          after = formulas.and(after, unset);
          settles |= unset == FALSE;
        }
        first = first != null ? first : read;
        read = null;
      }
      read = settles ? null : first;
      return read == null ? after : FALSE;
    }

    private int follow(Descent descent, int state) {
      int after = FALSE;
      for (Touches there : descent.callees()) {
        int unset = call(descent.call(), there.body, there, state);
        if (read != null) {
          read = descent.span();
          return FALSE;
        }
        Variable variable = there.subject.variable();
        Procedure callee = there.body.procedure;
        // What a callee stores in a VALUE argument stays there.
        boolean input = callee.dummies().contains(variable) && !Subject.isOutput(variable);
        after = formulas.or(after, input ? state : unset);
        if (callee.result() != null && descent.callees().size() == 1) {
          frame.returns(descent.call(), callee.result());
        }
      }
      return after;
    }

    private int call(Expr.Call call, Body callee, @Nullable Touches there, int state) {
      Frame inner = new Frame(frame, call, callee);
      int exit = callee.graph.exit();
      if (tested != null && there != null) {
        tested.add(inner, there, 0, exit);
      } else if (tested != null) {
        tested.addBranches(callee);
      }
      int fresh = forgetLocals(state, callee.procedure, null);
      int after = new Pass(inner, there, 0, exit, concurrent).run(fresh);
      return forgetLocals(after, callee.procedure, callee.procedure.result());
    }

    private int forgetLocals(int state, Procedure procedure, @Nullable Variable kept) {
      return state <= TRUE
          ? state
          : formulas.forget(
              state,
              frame
                  .quantities
                  .only(formulas.support(state))
                  .on(place -> place.root().owner() == procedure && !place.root().equals(kept)));
    }

    /** Telling which calls abort lowers their callees, so only those in a branch are asked. */
    private boolean aborts(int node, int state) {
      if (!(graph.stmt(node) instanceof Stmt.Invoke invoke)
          || !(graph.parent(invoke) instanceof Stmt.If
              || graph.parent(invoke) instanceof Stmt.Select)
          || tested == null
          || (!concurrent && !Conditions.complains(invoke))) {
        return false;
      } else if (arguments.locality().calls().neverReturns(invoke.call())) {
        return true;
      }
      // An error routine may stop only for the severity that it is given here.
      List<Target> targets = arguments.locality().calls().targets(invoke.call());
      return touches != null
          && tested.followsValues
          && Conditions.complains(invoke)
          && targets.size() == 1
          && targets.get(0) instanceof Target.Defined defined
          && !frame.isWithin(defined.procedure())
          && call(invoke.call(), arguments.locality().body(defined.procedure()), null, state)
              == FALSE;
    }

    private int change(int node, int state, Expr.@Nullable Call followed, Tested tested) {
      Stmt stmt = body.stmt(node);
      if (!graph.evaluates(node)) {
        return graph.role(node) == ControlFlow.Role.END ? renewals.atLeaf(node, state) : state;
      }
      Expr.Ref target =
          stmt instanceof Stmt.Assign assign
                  && assign.target() instanceof Expr.Ref ref
                  && ref.rank() == 0
                  && tested.has(frame, ref)
              ? ref
              : null;
      if (state == TRUE && target == null) {
        return state;
      }
      // An assignment also asks whether its own value is stale.
      Quantities.Some asked =
          target != null ? frame.quantities.all() : frame.quantities.only(formulas.support(state));
      BitSet stale = StaleValues.at(frame, asked, node, concurrent, followed);
      return target != null
          ? premises.assign(state, target, ((Stmt.Assign) stmt).value(), stale)
          : renewals.atLeaf(node, formulas.forget(state, stale));
    }

    private void leave(int node, int state) {
      Stmt stmt = graph.stmt(node);
      ControlFlow.Role role = graph.role(node);
      // The test of a DO WHILE is made again here, since only the first is taken to pass.
      boolean again = role == ControlFlow.Role.REPEAT && stmt instanceof Stmt.While;
      int from = again ? graph.start(body.stmt(node)) : node;
      int after = again ? through(from, state) : state;
      int[] next = graph.successors(from);
      for (int way = 0; way < next.length && after != FALSE; way++) {
        if (stmt == null || role == ControlFlow.Role.SIMPLE || role == ControlFlow.Role.END) {
          send(next[way], after);
        } else if (role != ControlFlow.Role.HEAD || way == 0 || !isTakenToRun(stmt, node)) {
          send(next[way], tested == null ? after : along(stmt, role, way, after, tested));
        }
      }
    }

    private boolean isTakenToRun(Stmt stmt, int head) {
      Leaf leaf = Body.leafOf(stmt);
      boolean runs =
          ControlFlow.isLoop(stmt)
              || leaf == Leaf.TASK
              // All the threads of an inner team share the copy.
              || ((leaf == Leaf.SINGLE || leaf == Leaf.MASKED)
                  && body.start(body.team(head)) > start);
      return runs && touches != null && touches.maySet(head, graph.end(head));
    }

    private int along(Stmt stmt, ControlFlow.Role role, int way, int state, Tested tested) {
      boolean tests =
          (role == ControlFlow.Role.HEAD || stmt instanceof Stmt.While) && tested.has(frame, stmt);
      int after = tests ? formulas.and(state, branching.on(stmt, way)) : state;
      if (stmt instanceof Stmt.Do loop) {
        Expr.Ref index = loop.control().index();
        boolean counted = tested.has(frame, index);
        if (role == ControlFlow.Role.LATCH && way == 0) {
          return after;
        } else if (role == ControlFlow.Role.LATCH && counted) {
          after = formulas.and(after, branching.onLeaving(loop));
        }
        after = renewals.atIndex(index, after);
        return way == 0 && counted
            ? formulas.and(after, branching.inIteration(loop, role == ControlFlow.Role.HEAD))
            : after;
      }
      for (LoopControl control :
          stmt instanceof Stmt.Concurrent loop
              ? loop.controls()
              : stmt instanceof Stmt.Forall loop ? loop.controls() : List.<LoopControl>of()) {
        after = renewals.atIndex(control.index(), after);
      }
      return after;
    }
  }
}
