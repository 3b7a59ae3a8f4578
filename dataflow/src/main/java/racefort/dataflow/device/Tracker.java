package racefort.dataflow.device;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.device.Event.Access;
import racefort.dataflow.device.Event.Plain;
import racefort.dataflow.flow.Solver;
import racefort.ir.Attribute;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.Seq;
import racefort.ir.Stmt;
import racefort.ir.Variable;

/** Follows one item's copies from one procedure, through every call that can see the item. */
final class Tracker {
  private static final int MAX_STEPS = 400_000;

  private final Offload offload;
  private final Frame first;
  private final Map<Frame, Script> scripts = new HashMap<>();
  private final Map<Frame, Map<Copies, Solver<Copies>>> solutions = new HashMap<>();
  private int steps;

  Tracker(Offload offload, Frame first) {
    this.offload = offload;
    this.first = first;
  }

  /** The faults met from a starting state, in the order of the code; none if it takes too long. */
  List<MapFault> faults(Copies initial) {
    List<MapFault> faults = new ArrayList<>();
    Solver<Copies> solution = solve(first, initial);
    if (steps <= MAX_STEPS) {
      report(first, solution, faults);
      reportResult(solution.before(first.outline().graph().exit()), faults);
    }
    return steps <= MAX_STEPS ? faults : Seq.of();
  }

  private Script script(Frame frame) {
    Script script = scripts.get(frame);
    if (script == null) {
      script = new Script(offload, frame);
      scripts.put(frame, script);
    }
    return script;
  }

  private Solver<Copies> solve(Frame frame, Copies entry) {
    Map<Copies, Solver<Copies>> known = solutions.computeIfAbsent(frame, unused -> new HashMap<>());
    Solver<Copies> solution = known.get(entry);
    if (solution == null) {
      solution = Solver.solve(frame.outline().graph(), new Flow(script(frame), entry));
      known.put(entry, solution);
    }
    return solution;
  }

  private @Nullable Copies apply(Event event, Copies copies) {
    if (event instanceof Event.Call call) {
      return call(call, copies);
    } else if (event == Plain.HALT) {
      return null;
    } else if (event == Plain.RENEW) {
      return Copies.withCount(0);
    } else if (event == Plain.LOSE || copies.isLost()) {
      return Copies.LOST;
    } else if (event instanceof Event.Approach approach) {
      return copies.approach(approach.inside());
    } else if (event instanceof Event.Repeat repeat) {
      return copies.repeat(repeat);
    } else if (event instanceof Event.Motion motion) {
      return copies.move(motion);
    }
    Access access = (Access) event;
    return access.isWrite ? copies.write(access) : copies;
  }

  private @Nullable Copies call(Event.Call call, Copies before) {
    if (steps > MAX_STEPS) {
      return Copies.LOST;
    }
    Copies after = call.maySkip() ? before : null;
    for (Frame callee : call.callees()) {
      Copies result = solve(callee, before).before(callee.outline().graph().exit());
      if (result != null) {
        after = after == null ? result : after.meet(result);
      }
    }
    return after;
  }

  private void report(Frame frame, Solver<Copies> solution, List<MapFault> faults) {
    Script script = script(frame);
    for (int node = script.next(0); node >= 0 && steps <= MAX_STEPS; node = script.next(node + 1)) {
      Copies copies = solution.before(node);
      for (Event event : script.at(node)) {
        if (copies == null) {
          break;
        } else if (event instanceof Access access) {
          add(Diagnosis.of(access, copies), faults);
        } else if (event instanceof Event.Call call) {
          for (Frame callee : call.callees()) {
            report(callee, solve(callee, copies), faults);
          }
        }
        copies = apply(event, copies);
      }
    }
  }

  /** Whoever calls the procedure wants its results on the host, unless they are still mapped. */
  private void reportResult(@Nullable Copies atExit, List<MapFault> faults) {
    Variable base = first.item().base();
    Frame.View view = first.view(base, Place.TOP);
    boolean isResult =
        base.home() instanceof Home.Result
            || base.has(Attribute.INTENT_OUT)
            || (base.has(Attribute.INTENT_INOUT) && base.rank() == 0);
    if (atExit != null && view != null && isResult && first.item().lastLevel() == 0) {
      Expr.Ref name = new Expr.Ref(base, Seq.of(), base.type(), base.rank(), base.declaration());
      Stmt end = new Stmt.Return(base.declaration());
      MapFault fault =
          Diagnosis.of(new Access(first, Place.TOP, end, view.region(), name, false), atExit);
      if (fault != null
          && (fault.kind() == MapFault.Kind.SCALAR_LEFT_BEHIND
              || fault.kind() == MapFault.Kind.NOT_COPIED_BACK)) {
        faults.add(fault);
      }
    }
  }

  private static void add(@Nullable MapFault fault, List<MapFault> faults) {
    if (fault != null) {
      faults.add(fault);
    }
  }

  private final class Flow implements Solver.Problem<Copies> {
    private final Script script;
    private final Copies entry;

    Flow(Script script, Copies entry) {
      this.script = script;
      this.entry = entry;
    }

    @Override
    public Solver.Direction direction() {
      return Solver.Direction.FORWARD;
    }

    @Override
    public Copies boundary() {
      return entry;
    }

    @Override
    public Copies meet(Copies one, Copies other) {
      return one.meet(other);
    }

    @Override
    public @Nullable Copies transfer(int node, Copies before) {
      steps++;
      Copies copies = before;
      List<Event> events = script.at(node);
      for (int at = 0; at < events.size() && copies != null; at++) {
        copies = apply(events.get(at), copies);
      }
      return copies;
    }

    @Override
    public @Nullable Copies along(int from, int to, Copies copies) {
      return script.mayPass(from, to) ? copies : null;
    }
  }
}
