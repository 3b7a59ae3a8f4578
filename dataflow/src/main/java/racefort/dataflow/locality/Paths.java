package racefort.dataflow.locality;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.flow.ControlFlow;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Callee;
import racefort.ir.Expr;
import racefort.ir.Leaf;
import racefort.ir.Operator;
import racefort.ir.Part;
import racefort.ir.Stmt;
import racefort.ir.Subscript;
import racefort.ir.Type;

/** Judges whether a path that reaches a read past all the stores can really be taken. */
final class Paths {
  /** Their guards are compared in pairs. */
  private static final int MOST_STORES = 100;

  private final Touches touches;
  private final Body body;
  private final Guards guards;
  private final int start;

  Paths(Touches touches, @Nullable DataSharing scope) {
    this.touches = touches;
    body = touches.body;
    guards = new Guards(body, scope);
    start = body.start(scope);
  }

  Exposure.Kind judge(int read, List<Integer> stores, int origin) {
    if (stores.isEmpty()) {
      return Exposure.Kind.NEVER_SET;
    } else if (stores.size() > MOST_STORES) {
      return Exposure.Kind.DOUBTFUL;
    }
    List<Integer> earlier = new ArrayList<>();
    for (int store : stores) {
      if (read < origin || store < origin || touches.at(store).write() == null) {
        return Exposure.Kind.DOUBTFUL;
      }
      if (store < read && !areAlternatives(store, read)) {
        earlier.add(store);
      }
    }
    return earlier.isEmpty() ? carried(read, stores) : skipped(read, earlier);
  }

  private Exposure.Kind carried(int read, List<Integer> stores) {
    Exposure.Kind kind = Exposure.Kind.CARRIED;
    for (int store : stores) {
      Stmt loop = commonAncestor(store, read);
      while (loop != null && !ControlFlow.isLoop(loop)) {
        loop = body.graph.parent(loop);
      }
      if (loop == null || mayReadNothing(read)) {
        return Exposure.Kind.DOUBTFUL;
      }
      for (Stmt guard : guardsOfRead(read, body.graph.start(loop))) {
        if (guards.remembers(guard)) {
          return Exposure.Kind.DOUBTFUL;
        }
        // The data may be such that a sequential loop's first iteration never reads.
        if (body.divider(loop) < 0 && !(guard instanceof Stmt.Do)) {
          kind = Exposure.Kind.PERHAPS;
        }
      }
    }
    return kind;
  }

  private Exposure.Kind skipped(int read, List<Integer> stores) {
    List<Stmt> skipped = new ArrayList<>();
    BitSet listed = new BitSet();
    int oneThread = 0;
    int after = Integer.MAX_VALUE;
    for (int store : stores) {
      Stmt common = commonAncestor(store, read);
      int fork = common == null ? start : Math.max(start, body.graph.start(common));
      after = Math.min(after, fork);
      boolean alone = false;
      List<Stmt> around = guards.around(store, fork);
      BitSet shared = new BitSet();
      guards.around(read, fork).forEach(guard -> shared.set(body.graph.start(guard)));
      int bypass = firstBypass(around, store);
      for (Stmt guard : around) {
        alone |= Guards.isForOneThread(guard);
        int head = body.graph.start(guard);
        if (!(guard instanceof Stmt.Do)
            && head <= bypass
            && !listed.get(head)
            && !shared.get(head)) {
          listed.set(head);
          skipped.add(guard);
        }
      }
      oneThread += alone ? 1 : 0;
    }
    List<Stmt> extra = guardsOfRead(read, after);
    if (oneThread > 0) {
      return oneThread == stores.size() && isForAnyThread(extra) && !inEverySection(skipped)
          ? Exposure.Kind.ONE_THREAD
          : Exposure.Kind.DOUBTFUL;
    }
    if (skipped.isEmpty()
        || !canAllBeSkipped(skipped, read)
        || complainsBetween(body.graph.start(skipped.get(skipped.size() - 1)), read)) {
      return Exposure.Kind.DOUBTFUL;
    }
    for (Stmt guard : extra) {
      if (!isIndependent(guard, skipped)) {
        return Exposure.Kind.DOUBTFUL;
      }
    }
    return skipped.size() == 1
            && !mayListEveryCase(skipped.get(0))
            && !isSearch(skipped.get(0), read)
        ? Exposure.Kind.SOMETIMES
        : Exposure.Kind.PERHAPS;
  }

  /** A SELECT with several arms and no default is how people list all the values that occur. */
  private static boolean mayListEveryCase(Stmt guard) {
    if (guard instanceof Stmt.Select select && select.arms().size() == 1) {
      List<Subscript> values = select.arms().get(0).values();
      return values.size() != 1 || !(values.get(0) instanceof Subscript.Index);
    }
    return !(guard instanceof Stmt.If);
  }

  /**
   * The head of the outermost branch with a way that holds no store; those inside do not matter.
   */
  private int firstBypass(List<Stmt> guardsOfStore, int store) {
    int first = store;
    for (Stmt guard : guardsOfStore) {
      if (guard instanceof Stmt.If branch
          && body.holds(branch, store)
          && !(stores(branch.then()) && stores(branch.otherwise()))) {
        first = Math.min(first, body.graph.start(branch));
      }
    }
    return first;
  }

  private boolean stores(List<Stmt> arm) {
    return !arm.isEmpty()
        && touches.maySet(
            body.graph.start(arm.get(0)) - 1, body.graph.end(arm.get(arm.size() - 1)) + 1);
  }

  /** Whether a branch is in a loop that ends before the read, so that it has many chances. */
  private boolean isSearch(Stmt branch, int read) {
    for (Stmt holder : body.ancestors(body.graph.start(branch), start)) {
      if (ControlFlow.isLoop(holder) && !body.holds(holder, read)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isForAnyThread(List<Stmt> guardsOfRead) {
    for (Stmt guard : guardsOfRead) {
      if (!(guard instanceof Stmt.Do) && Body.leafOf(guard) != Leaf.SINGLE) {
        return false;
      }
    }
    return true;
  }

  private static boolean inEverySection(List<Stmt> skipped) {
    int sections = 0;
    for (Stmt guard : skipped) {
      sections += Body.leafOf(guard) == Leaf.SECTION ? 1 : 0;
    }
    return sections > 1;
  }

  /** Whether nothing suggests that the stores' conditions cover all the cases between them. */
  private boolean canAllBeSkipped(List<Stmt> skipped, int read) {
    List<Stmt> outer = guards.around(read, body.graph.entry());
    for (Stmt guard : skipped) {
      if (guards.remembers(guard)) {
        return false;
      }
      for (Stmt other : skipped) {
        if (other != guard
            && Conditions.related(guard, other)
            && !(isCase(guard) && isCase(other))) {
          return false;
        }
      }
      for (Stmt other : outer) {
        if (Conditions.isBranch(other) && Conditions.related(guard, other)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Whether it picks one value out of many, which leaves others. */
  private static boolean isCase(Stmt guard) {
    return guard instanceof Stmt.If branch
        && branch.condition() instanceof Expr.Operation test
        && test.operator() == Operator.EQUAL
        && Conditions.isConstant(test.operands().get(1));
  }

  /** Whether a guard of the read can hold while the guards of the stores fail. */
  private boolean isIndependent(Stmt guard, List<Stmt> skipped) {
    boolean options = true;
    for (Stmt other : skipped) {
      if (Conditions.related(guard, other)) {
        return false;
      }
      options &=
          !Conditions.any(
              other,
              part ->
                  part.type().is(Type.Category.REAL)
                      && !(part instanceof Expr.Ref ref && isInquired(other, ref)));
    }
    if (guard instanceof Stmt.Do) {
      // A count that is set along with the subject keeps the loop from running without it.
      return !guards.remembers(guard) || !isSetUnder(skipped, guard);
    }
    return options && isAboutData(guard);
  }

  private static boolean isInquired(Stmt guard, Expr.Ref ref) {
    return Conditions.any(
        guard,
        part ->
            part instanceof Expr.Call call
                && call.type().is(Type.Category.LOGICAL)
                && !call.arguments().isEmpty()
                && call.arguments().get(0).value() == ref);
  }

  private boolean isSetUnder(List<Stmt> skipped, Stmt guard) {
    return Conditions.any(
        guard,
        part -> {
          for (Mention mention :
              part instanceof Expr.Ref ref ? body.mentions(ref.base()) : List.<Mention>of()) {
            for (Stmt other : skipped) {
              if (mention.mayChange() && body.holds(other, mention.node())) {
                return true;
              }
            }
          }
          return false;
        });
  }

  /** Whether it compares elements of real arrays, and tests no flag or count. */
  private static boolean isAboutData(Stmt guard) {
    return Conditions.any(
            guard, part -> Conditions.isSubscripted(part) && part.type().is(Type.Category.REAL))
        && !Conditions.any(
            guard, part -> part instanceof Expr.Ref && !part.type().is(Type.Category.REAL));
  }

  /** Whether some branch on the way may give up, perhaps just when nothing was stored. */
  private boolean complainsBetween(int first, int read) {
    for (int node = first; node < read; node++) {
      if (Conditions.complains(body.graph.stmt(node))) {
        List<Stmt> holders = body.ancestors(node, first - 1);
        if (!holders.isEmpty()
            && Conditions.isBranch(holders.get(0))
            && !storesIn(holders.get(0), node)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether the arm of a branch that holds a node also stores to the subject. */
  private boolean storesIn(Stmt branch, int node) {
    for (List<Stmt> arm : branch.blocks()) {
      if (body.holds(arm, node)) {
        return stores(arm);
      }
    }
    return false;
  }

  /** A condition with AND or OR may itself guard the part of it that reads. */
  private List<Stmt> guardsOfRead(int read, int after) {
    List<Stmt> found = guards.around(read, after);
    Stmt own = body.stmt(read);
    if (Conditions.any(
        own,
        part ->
            part instanceof Expr.Operation test
                && (test.operator() == Operator.AND || test.operator() == Operator.OR))) {
      found.add(own);
    }
    return found;
  }

  /** Whether it reads a section with bounds, or leaves the choice of elements to a callee. */
  private boolean mayReadNothing(int read) {
    for (Mention mention : touches.mentions(read - 1, read + 1)) {
      if (mention.call() != null
          && !(mention.call().callee() instanceof Callee.Intrinsic)
          && touches.subject.last().rank() > 0) {
        return true;
      }
      for (Part part : mention.ref().parts()) {
        for (Subscript subscript :
            part instanceof Part.Subscripts list ? list.subscripts() : List.<Subscript>of()) {
          if (subscript instanceof Subscript.Triplet range
              && (range.lower() != null || range.upper() != null)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private boolean areAlternatives(int first, int second) {
    Stmt common = commonAncestor(first, second);
    if (common == null || !Conditions.isBranch(common)) {
      return false;
    }
    for (List<Stmt> arm : common.blocks()) {
      if (body.holds(arm, first)) {
        return !body.holds(arm, second);
      }
    }
    return false;
  }

  private @Nullable Stmt commonAncestor(int first, int second) {
    Stmt holder = body.graph.stmt(first);
    while (holder != null && !body.holds(holder, second)) {
      holder = body.graph.parent(holder);
    }
    return holder;
  }
}
