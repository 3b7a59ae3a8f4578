package racefort.dataflow.device;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.device.Event.Motion;
import racefort.dataflow.device.Event.Plain;
import racefort.dataflow.device.Place.Side;
import racefort.dataflow.flow.ControlFlow;
import racefort.dataflow.sharing.DataSharing;
import racefort.dataflow.sharing.Reason;
import racefort.dataflow.sharing.Sharing;
import racefort.ir.Clause;
import racefort.ir.Expr;
import racefort.ir.Leaf;
import racefort.ir.LoopControl;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Variable;

/** The events at each node of one frame's control flow. */
final class Script {
  private final Offload offload;
  private final Frame frame;
  private final ControlFlow graph;
  private final Map<Integer, List<Event>> events = new HashMap<>();
  private final BitSet eventful = new BitSet();
  private final BitSet relevant;

  /** For the heads that need only go one way, that successor; zero for the other nodes. */
  private final int[] decided;

  Script(Offload offload, Frame frame) {
    this.offload = offload;
    this.frame = frame;
    graph = frame.outline().graph();
    relevant = frame.outline().mentions().concerning(frame);
    decided = new int[graph.size()];
    write(frame.procedure().body(), frame.place());
  }

  List<Event> at(int node) {
    return eventful.get(node) ? events.getOrDefault(node, List.of()) : List.of();
  }

  /** The first node from this one on that has events, or -1. */
  int next(int node) {
    return eventful.nextSetBit(node);
  }

  boolean mayPass(int from, int to) {
    return decided[from] == 0 || decided[from] == to;
  }

  private void decide(int head, int way) {
    decided[head] = graph.successors(head)[way];
  }

  private List<Event> listAt(int node) {
    eventful.set(node);
    return events.computeIfAbsent(node, unused -> new ArrayList<>());
  }

  private void write(List<Stmt> block, Place outer) {
    Place place = outer;
    for (Stmt stmt : block) {
      int start = graph.start(stmt);
      int next = relevant.nextSetBit(start);
      if (next < 0 || next > graph.end(start)) {
        // Every way through it is alike, and the last is the shortest.
        decide(start, graph.successors(start).length - 1);
        continue;
      }
      List<Event> own = next == start ? StatementEvents.of(offload, frame, stmt, place) : List.of();
      if (!own.isEmpty()) {
        listAt(start).addAll(own);
      }
      if (!stmt.blocks().isEmpty()) {
        Place around = place.on(place.side(), place.target());
        int before = events.size();
        writeBlocks(stmt, around);
        if (events.size() > before) {
          listAt(start).add(new Event.Approach(around));
        }
      }
      if (stmt instanceof Stmt.If branch && leaves(branch.then())) {
        // What follows an early exit runs only if its condition is false.
        place = place.inBranch(Refs.names(branch.condition()));
      }
    }
  }

  private void writeBlocks(Stmt stmt, Place place) {
    if (stmt instanceof Stmt.If branch) {
      writeBranch(branch, place);
    } else if (stmt instanceof Stmt.Select select) {
      for (Stmt.Arm arm : select.arms()) {
        write(arm.body(), place.inBranch(Refs.names(select.selector())));
      }
    } else if (stmt instanceof Stmt.Where where) {
      write(where.body(), place.inBranch(Set.of()));
    } else if (stmt instanceof Stmt.Omp omp) {
      writeDirective(omp, place);
    } else if (stmt instanceof Stmt.Nest nest && !copiesItem(nest, place)) {
      write(nest.body(), ControlFlow.isLoop(nest) ? enterLoop(nest, place) : place);
    }
  }

  private static boolean leaves(List<Stmt> block) {
    Stmt last = block.isEmpty() ? null : block.get(block.size() - 1);
    return last instanceof Stmt.Return || last instanceof Stmt.Jump;
  }

  private void writeBranch(Stmt.If branch, Place place) {
    boolean holds = frame.values().is(true, branch.condition(), place);
    if (holds || frame.values().is(false, branch.condition(), place)) {
      decide(graph.start(branch), holds ? 0 : 1);
      write(holds ? branch.then() : branch.otherwise(), place);
      return;
    }
    Set<String> names = Refs.names(branch.condition());
    boolean first = !branch.otherwise().isEmpty() && Outline.holdsTarget(branch.then());
    boolean second = Outline.holdsTarget(branch.otherwise());
    // The host's alternative to a kernel runs where, most likely, nothing is on a device.
    Place fallback = place.side() == Side.HOST ? place.on(Side.EITHER, null) : place;
    write(branch.then(), (second && !first ? fallback : place).inBranch(names));
    write(branch.otherwise(), (first && !second ? fallback : place).inBranch(names));
  }

  private Place enterLoop(Stmt.Nest loop, Place outside) {
    List<LoopControl> controls = List.of();
    boolean masked = false;
    Place place = outside;
    if (loop instanceof Stmt.Do counted) {
      controls = List.of(counted.control());
    } else if (loop instanceof Stmt.Forall forall) {
      controls = forall.controls();
      masked = forall.mask() != null;
    } else if (loop instanceof Stmt.Concurrent concurrent) {
      controls = concurrent.controls();
      masked = concurrent.mask() != null;
      place = place.side() == Side.HOST ? launch(concurrent, place) : place;
    }
    long guarded = masked || holdsJump(loop.body()) ? place.nextLoop() : 0;
    Map<Variable, Interval> ranges = new HashMap<>();
    for (LoopControl control : controls) {
      Interval range = frame.values().ofLoop(control, place);
      ranges.put(control.index().base(), range);
      guarded |= range.loops() & (place.nextLoop() - 1);
    }
    Place body = place.inLoop(ranges, guarded);
    listAt(graph.repeat(loop)).add(new Event.Repeat(body, place.nextLoop()));
    return body;
  }

  /** Compilers that offload DO CONCURRENT use the arrays that are mapped, and copy the others. */
  private Place launch(Stmt.Concurrent loop, Place place) {
    DataSharing sharing = frame.outline().sharing(loop);
    if (sharing != null && offload.runsOnDevice(loop)) {
      for (Variable variable : sharing.variables()) {
        Frame.View view = frame.view(variable, place);
        if (view != null && variable.rank() > 0 && frame.item().isStoredIn(view.level())) {
          for (Motion.Kind kind : List.of(Motion.Kind.ENTER, Motion.Kind.EXIT)) {
            listAt(kind == Motion.Kind.ENTER ? graph.start(loop) : graph.end(loop))
                .add(new Motion(frame, place, loop, view.region(), null, kind, MapType.TOFROM, ""));
          }
          return place.on(Side.DEVICE, loop);
        }
      }
    }
    return place.on(Side.EITHER, null);
  }

  private static boolean holdsJump(List<Stmt> block) {
    return Stmts.any(block, stmt -> stmt instanceof Stmt.Jump || stmt instanceof Stmt.Return);
  }

  private void writeDirective(Stmt.Omp omp, Place place) {
    if (omp.leaf() != Leaf.SECTIONS) {
      // Some thread runs a SINGLE, MASKED or TASK, and it does not matter here which.
      decide(graph.start(omp), 0);
    }
    Place inside = place;
    if (Mappings.isDataDirective(omp.leaf())) {
      Mappings mappings = new Mappings(frame, omp, place);
      listAt(graph.start(omp)).addAll(mappings.atStart());
      listAt(graph.end(omp)).addAll(mappings.atEnd());
      inside = mappings.inside();
    }
    if (!copiesItem(omp, omp.leaf() == Leaf.TARGET ? place : inside)) {
      write(omp.body(), inside);
    }
  }

  /** If a leaf works on a private copy, records what it does to the original. */
  private boolean copiesItem(Stmt.Nest construct, Place place) {
    DataSharing sharing = frame.outline().sharing(construct);
    for (Variable variable : sharing == null ? List.<Variable>of() : sharing.copied()) {
      Frame.View view = frame.view(variable, place);
      DataSharing.Entry entry = view == null || sharing == null ? null : sharing.entry(variable);
      if (view != null && entry != null && !Mappings.isImplicitCopy(entry)) {
        Expr.Ref listed = listing(entry.clause(), variable);
        if (listed == null || view.level() < frame.item().lastLevel() || variable.hasDescriptor()) {
          listAt(graph.start(construct))
              .addAll(isPlainlyPrivate(entry) ? List.of() : List.of(Plain.LOSE));
        } else {
          touchOriginal(construct, entry.sharing(), listed, view, place);
        }
        return true;
      }
    }
    return false;
  }

  private static boolean isPlainlyPrivate(DataSharing.Entry entry) {
    return entry.sharing() == Sharing.PRIVATE || entry.reason() == Reason.LOOP_INDEX;
  }

  private void touchOriginal(
      Stmt construct, Sharing sharing, Expr.Ref listed, Frame.View whole, Place place) {
    Frame.View part = frame.view(listed, place);
    Region region = (part == null ? whole : part).region();
    if (!sharing.startsUndefined()) {
      listAt(graph.start(construct))
          .add(new Event.Access(frame, place, construct, region, listed, false));
    }
    if (sharing.copiesOut()) {
      listAt(graph.end(construct))
          .add(new Event.Access(frame, place, construct, region, listed, true));
    }
  }

  private static Expr.@Nullable Ref listing(@Nullable Clause clause, Variable variable) {
    for (Expr item : clause == null ? List.<Expr>of() : clause.items()) {
      if (item instanceof Expr.Ref ref && ref.base().equals(variable)) {
        return ref;
      }
    }
    return null;
  }
}
