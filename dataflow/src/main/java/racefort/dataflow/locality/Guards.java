package racefort.dataflow.locality;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.flow.ControlFlow;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Attribute;
import racefort.ir.Callee;
import racefort.ir.Expr;
import racefort.ir.Leaf;
import racefort.ir.Operator;
import racefort.ir.Stmt;
import racefort.ir.Type;
import racefort.ir.Variable;

/** What decides whether the statements of a leaf, or of a whole procedure, run. */
final class Guards {
  private final Body body;
  private final int start;
  private final int end;

  Guards(Body body, @Nullable DataSharing leaf) {
    this.body = body;
    start = body.start(leaf);
    end = body.end(leaf);
  }

  /** Whether a branch or a jump can keep a node from running. Loops are taken to run. */
  boolean isGuarded(int node) {
    for (Stmt guard : around(node, start)) {
      if (!(guard instanceof Stmt.Do)) {
        return true;
      }
    }
    return false;
  }

  /**
   * The branches, loops and one-thread constructs that begin after a node and can keep a later one
   * from running: those that hold it, and those that hold a jump past it.
   */
  List<Stmt> around(int node, int after) {
    List<Stmt> found = new ArrayList<>();
    for (Stmt holder : body.ancestors(node, after)) {
      if (!Conditions.of(holder).isEmpty()
          || isForOneThread(holder)
          || Body.leafOf(holder) == Leaf.TASK) {
        found.add(holder);
      }
    }
    BitSet jumps = body.jumps;
    for (int at = jumps.nextSetBit(after + 1);
        at >= 0 && at < node;
        at = jumps.nextSetBit(at + 1)) {
      if (landing(at) > node) {
        int before = found.size();
        for (Stmt holder : body.ancestors(at, after)) {
          if (Conditions.isBranch(holder) && !body.holds(holder, node)) {
            found.add(holder);
          }
        }
        if (found.size() == before && body.graph.successors(at).length > 1) {
          found.add(body.stmt(at));
        }
      }
    }
    return found;
  }

  /** Whether every branch that holds the first node also holds the second. */
  boolean leadsTo(int first, int second) {
    for (Stmt holder : body.ancestors(first, start)) {
      if ((Conditions.isBranch(holder) || isForOneThread(holder)) && !body.holds(holder, second)) {
        return false;
      }
    }
    return true;
  }

  /** The furthest node that a jump leads to. */
  int landing(int jump) {
    int furthest = 0;
    for (int target : body.graph.successors(jump)) {
      furthest = Math.max(furthest, target);
    }
    return furthest;
  }

  static boolean isForOneThread(Stmt stmt) {
    Leaf leaf = Body.leafOf(stmt);
    return leaf == Leaf.SINGLE || leaf == Leaf.MASKED || leaf == Leaf.SECTION;
  }

  /**
   * Whether a guard may know what has run before it, as a test of a counter or of a first-time flag
   * does. The index of a divided loop tells a thread nothing about its own past.
   */
  boolean remembers(Stmt guard) {
    int head = body.graph.start(guard);
    return Conditions.of(guard).isEmpty() || Conditions.any(guard, part -> isState(part, head));
  }

  boolean isDividedIndex(Variable variable, int node) {
    for (Mention mention : body.mentions(variable)) {
      if (mention.how() == Mention.How.INDEX
          && mention.node() >= start
          && body.holds(body.stmt(mention.node()), node)
          && body.divider(body.stmt(mention.node())) >= 0) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether a guard looks like a way to tell a procedure how it is being called, or to ask the
   * runtime: a flag, a mode, a thread count. Which way it goes is then not free.
   */
  static boolean isSwitch(Stmt guard) {
    return Conditions.isBranch(guard)
        && (guard instanceof Stmt.Select || Conditions.any(guard, Guards::isSwitch));
  }

  /** Whether a switch that comes after one node decides if a later one runs. */
  static boolean isSwitched(Body body, int node, int after) {
    for (Stmt guard : new Guards(body, null).around(node, after)) {
      if (isSwitch(guard)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isSwitch(Expr part) {
    if (part instanceof Expr.Call call) {
      return !(call.callee() instanceof Callee.Intrinsic) || call.type().is(Type.Category.LOGICAL);
    } else if (part instanceof Expr.Operation test && test.operands().size() == 2) {
      boolean equality = test.operator() == Operator.EQUAL || test.operator() == Operator.NOT_EQUAL;
      Expr left = test.operands().get(0);
      Expr right = test.operands().get(1);
      return test.type().is(Type.Category.LOGICAL)
          && left instanceof Expr.Ref
          && !Conditions.isSubscripted(left)
          && !left.type().is(Type.Category.REAL)
          && (equality || (right instanceof Expr.Int bound && bound.value() <= 2));
    }
    return part instanceof Expr.Ref ref
        && !Conditions.isSubscripted(ref)
        && (ref.type().is(Type.Category.LOGICAL) || ref.type() instanceof Type.Unknown);
  }

  /** Whether it is a shared element at the divided index, tested once before it is changed. */
  private boolean isOwnInput(Expr.Ref ref, int head) {
    if (!isOwnElement(ref, head) || changesBetween(ref.base(), start, head)) {
      return false;
    }
    for (Stmt holder : body.ancestors(head, start)) {
      if (ControlFlow.isLoop(holder) && body.divider(holder) < 0) {
        return false;
      }
    }
    return true;
  }

  /** Whether it is an element of shared storage that the divided index picks. */
  boolean isOwnElement(Expr.Ref ref, int node) {
    for (Expr index : Storage.indices(ref)) {
      if (index instanceof Expr.Ref counter && isDividedIndex(counter.base(), node)) {
        return Body.owner(body.context(node), ref.base()) == null;
      }
    }
    return false;
  }

  private boolean changesBetween(Variable variable, int after, int before) {
    for (Mention mention : body.mentions(variable)) {
      if (mention.node() > after && mention.node() < before && mention.mayChange()) {
        return true;
      }
    }
    return false;
  }

  private boolean isState(Expr part, int head) {
    if (part instanceof Expr.Call call) {
      return !(call.callee() instanceof Callee.Intrinsic);
    }
    if (!(part instanceof Expr.Ref ref) || isDividedIndex(ref.base(), head)) {
      return false;
    }
    if (isOwnInput(ref, head)) {
      return false;
    }
    // A real number worked out earlier in the iteration is data; an integer may be a count.
    int after = ref.type().is(Type.Category.REAL) ? head : start;
    Variable component = Storage.firstComponent(ref);
    for (Mention mention : body.mentions(ref.base())) {
      if (mention.node() > after
          && mention.node() < end
          && mention.mayChange()
          && !ref.base().has(Attribute.INTENT_IN)
          && (component == null || mention.ref().last().equals(ref.last()))) {
        return true;
      }
    }
    return false;
  }
}
