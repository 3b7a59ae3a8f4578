package racefort.dataflow.locality;

import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Set;
import racefort.dataflow.flow.ControlFlow;
import racefort.dataflow.locality.Quantities.Place;
import racefort.ir.Expr;
import racefort.ir.Seq;
import racefort.ir.Stmt;
import racefort.ir.Type;
import racefort.ir.Variable;

/**
 * The branches and variables that may decide if a subject is set or read. Following all the others
 * would only make the formulas grow.
 */
final class Tested {
  final boolean followsValues;
  private final Set<Stmt> guards = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Object> names = new HashSet<>();

  /** Unless it {@code followsValues}, only the branches around the subject's uses count. */
  Tested(boolean followsValues) {
    this.followsValues = followsValues;
  }

  boolean has(Frame frame, Expr.Ref ref) {
    return followsValues && names.contains(nameOf(frame, ref));
  }

  boolean has(Frame frame, Stmt branch) {
    return guards.contains(branch)
        || (followsValues
            && Conditions.any(branch, part -> part instanceof Expr.Ref ref && has(frame, ref)));
  }

  /** Adds those of the statements between two nodes. */
  void add(Frame frame, Touches touches, int start, int end) {
    Body body = frame.body;
    Guards around = new Guards(body, null);
    for (int node = touches.next(start + 1); node < end; node = touches.next(node + 1)) {
      Touch touch = touches.at(node);
      if (touch.sets() || touch.read() != null) {
        for (Stmt guard : around.around(node, start)) {
          addGuard(frame, touches, guard);
        }
        if (followsValues && body.calling.get(node)) {
          addOperands(frame, node);
        }
        // A store settles the rest of its block.
        node = touch.sets() && !body.calling.get(node) ? body.lastReachedOnlyThrough(node) : node;
      }
    }
    if (followsValues) {
      addSources(frame, end);
    }
  }

  /** Adds all those of a body, such as an error routine's. */
  void addBranches(Body body) {
    for (int node = 1; node < body.graph.exit(); node++) {
      if (Conditions.isBranch(body.stmt(node))) {
        guards.add(body.stmt(node));
      }
    }
  }

  /** A loop that holds a store is taken to run, whatever its bounds. */
  private void addGuard(Frame frame, Touches touches, Stmt guard) {
    ControlFlow graph = frame.body.graph;
    boolean idle =
        guard instanceof Stmt.Do
            && (!followsValues || touches.maySet(graph.start(guard), graph.end(guard)));
    if (!idle && guards.add(guard) && followsValues) {
      for (Expr condition : Conditions.of(guard)) {
        add(frame, condition, true);
      }
    }
  }

  /** The flags that a call takes and the status that it gives back. */
  private void addOperands(Frame frame, int node) {
    for (Body.Call call : frame.body.calls(node - 1, node + 1)) {
      add(frame, call.site().call(), false);
    }
    if (frame.body.stmt(node) instanceof Stmt.Assign assign) {
      add(frame, assign.target(), false);
    }
  }

  private void addSources(Frame frame, int end) {
    Body body = frame.body;
    Variable result = body.procedure.result();
    if (result != null) {
      add(frame, new Expr.Ref(result, Seq.of(), result.type(), 0, result.declaration()), false);
    }
    for (int node = end - 1; node > 0; node--) {
      if (body.stmt(node) instanceof Stmt.Assign assign
          && assign.target() instanceof Expr.Ref target
          && (target.type().is(Type.Category.LOGICAL) || assign.value() instanceof Expr.Ref)
          && has(frame, target)) {
        add(frame, assign.value(), false);
      }
    }
  }

  private void add(Frame frame, Expr expr, boolean evenReals) {
    Conditions.any(
        expr,
        part -> {
          if (part instanceof Expr.Ref ref
              && ref.rank() == 0
              && (evenReals || !ref.type().is(Type.Category.REAL))) {
            names.add(nameOf(frame, ref));
          }
          return false;
        });
  }

  private static Object nameOf(Frame frame, Expr.Ref ref) {
    Place place = frame.place(ref, Quantities.Need.VALUE);
    return Storage.key(place.last());
  }
}
