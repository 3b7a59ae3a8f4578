package racefort.dataflow.device;

import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.flow.ControlFlow;
import racefort.dataflow.locality.Storage;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Callee;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.Leaf;
import racefort.ir.LoopControl;
import racefort.ir.Stmt;
import racefort.ir.Uses;
import racefort.ir.Variable;

/** Which nodes of a procedure name which variables, so that an item's script can skip the rest. */
final class Mentions extends Uses {
  /** The nodes that name one variable, by the first component named; null for none. */
  private final Map<Variable, Map<@Nullable Variable, BitSet>> named = new HashMap<>();

  /** The nodes that may matter to any item: calls, jumps and associate names. */
  private final BitSet always = new BitSet();

  private int node;

  Mentions(ControlFlow graph, IdentityHashMap<Stmt, DataSharing> tables) {
    for (node = 1; node < graph.exit(); node++) {
      Stmt stmt = graph.stmt(node);
      if (stmt == null || !graph.evaluates(node)) {
        continue;
      }
      visit(stmt);
      if (stmt instanceof Stmt.Do loop) {
        use(loop.control().index(), Mode.WRITE);
      } else if (stmt instanceof Stmt.Omp omp
          && omp.leaf() != Leaf.UNKNOWN
          && omp.directive().problem() == null) {
        // A directive maps or copies the whole of a structure, whichever component it names.
        for (Variable variable : Objects.requireNonNull(tables.get(omp)).variables()) {
          note(variable, null);
        }
      } else if (!actsOnlyOnWhatItNames(stmt)) {
        always.set(node);
      }
    }
  }

  private static boolean actsOnlyOnWhatItNames(Stmt stmt) {
    return stmt instanceof Stmt.Assign
        || stmt instanceof Stmt.If
        || stmt instanceof Stmt.Label
        || stmt instanceof Stmt.Select
        || stmt instanceof Stmt.PointerAssign
        || stmt instanceof Stmt.Allocate
        || stmt instanceof Stmt.Deallocate
        || stmt instanceof Stmt.Transfer;
  }

  /** At least the nodes at which something can happen to a frame's item. */
  BitSet concerning(Frame frame) {
    BitSet nodes = new BitSet();
    nodes.or(always);
    Item item = frame.item();
    for (Map.Entry<Variable, Map<@Nullable Variable, BitSet>> each : named.entrySet()) {
      Frame.View view = frame.view(each.getKey(), frame.place());
      if (view == null) {
        continue;
      }
      for (Map.Entry<@Nullable Variable, BitSet> part : each.getValue().entrySet()) {
        if (part.getKey() == null
            || view.level() == item.lastLevel()
            || item.path().get(view.level() + 1).equals(part.getKey())) {
          nodes.or(part.getValue());
        }
      }
    }
    return nodes;
  }

  @Override
  public void use(Expr.Ref ref, Mode mode) {
    note(ref.base(), Storage.firstComponent(ref));
  }

  private void note(Variable variable, @Nullable Variable component) {
    if (variable.home() instanceof Home.Alias) {
      always.set(node);
      return;
    }
    named
        .computeIfAbsent(variable, unused -> new HashMap<>(2))
        .computeIfAbsent(component, unused -> new BitSet())
        .set(node);
  }

  @Override
  public void call(Expr.Call call) {
    if (!(call.callee() instanceof Callee.Intrinsic)) {
      always.set(node);
    }
    for (Expr.Argument argument : call.arguments()) {
      if (argument.value() instanceof Expr.Ref ref) {
        use(ref, Mode.READ);
      }
    }
  }

  @Override
  public void impliedDo(LoopControl control, Runnable items) {
    always.set(node);
  }
}
