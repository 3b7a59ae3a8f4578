package racefort.dataflow.locality;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.flow.Solver;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Attribute;
import racefort.ir.Callee;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.Leaf;
import racefort.ir.Procedure;
import racefort.ir.Span;
import racefort.ir.Stmt;
import racefort.ir.Variable;

/**
 * Tells the values that are known to differ between the threads of a team, by following scalars
 * back to their definitions. Any other value is taken to be one that all threads agree on.
 */
final class ThreadValues {
  private final Locality locality;
  private final Body body;
  private final @Nullable DataSharing team;
  private final Map<Variable, Span> given;
  private final boolean countsShares;
  private final Map<Integer, @Nullable Span> definitions = new HashMap<>();

  /**
   * @param team a parallel leaf, or null for a procedure that all the threads call
   * @param given the dummy arguments that differ, each with the place where that arises
   */
  ThreadValues(
      Locality locality, Body body, @Nullable DataSharing team, Map<Variable, Span> given) {
    this(locality, body, team, given, true);
  }

  /** Only the values that tell which thread it is, and not those from its share of a loop. */
  static ThreadValues identities(Locality locality, Body body, @Nullable DataSharing team) {
    return new ThreadValues(locality, body, team, Map.of(), false);
  }

  private ThreadValues(
      Locality locality,
      Body body,
      @Nullable DataSharing team,
      Map<Variable, Span> given,
      boolean countsShares) {
    this.countsShares = countsShares;
    this.locality = locality;
    this.body = body;
    this.team = team;
    this.given = given;
  }

  /**
   * Where an expression at a node comes to differ between threads, or null if it is not known to.
   */
  @Nullable Span source(Expr expr, int node) {
    List<Expr> operands = List.of();
    if (expr instanceof Expr.Ref ref) {
      if (ref.parts().isEmpty()) {
        return source(ref.base(), node);
      }
      operands = Storage.indices(ref);
    } else if (expr instanceof Expr.Operation operation) {
      operands = operation.operands();
    } else if (expr instanceof Expr.Call call) {
      if (isThreadNumber(call) || wrapsThreadNumber(call)) {
        return call.span();
      }
      if (call.callee() instanceof Callee.Intrinsic && !call.callee().name().equals("present")) {
        operands = new ArrayList<>();
        for (Expr.Argument argument : call.arguments()) {
          operands.add(argument.value());
        }
      }
    }
    return firstSource(operands, node);
  }

  private @Nullable Span firstSource(List<Expr> exprs, int node) {
    for (Expr expr : exprs) {
      Span source = source(expr, node);
      if (source != null) {
        return source;
      }
    }
    return null;
  }

  private @Nullable Span source(Variable variable, int node) {
    if (!given.containsKey(variable) && !isOwnScalar(variable, node)) {
      return null;
    }
    BitSet defining = new BitSet();
    for (Mention mention : body.mentions(variable)) {
      if (defines(mention)
          && Body.owner(body.context(mention.scope()), variable)
              == Body.owner(body.context(node), variable)) {
        defining.set(mention.node());
      }
    }
    if (defining.isEmpty()) {
      return given.get(variable);
    }
    int start = body.start(team);
    BitSet reached =
        new Walk(Solver.Direction.BACKWARD) {
          @Override
          boolean passes(int at) {
            return at > start && !defining.get(at);
          }
        }.from(body.graph, node);
    Span source = reached.get(start) ? given.get(variable) : null;
    for (int at = defining.nextSetBit(start + 1);
        at >= 0 && source == null;
        at = defining.nextSetBit(at + 1)) {
      source = reached.get(at) ? definition(at) : null;
    }
    return source;
  }

  private boolean isOwnScalar(Variable variable, int node) {
    if (variable.rank() > 0
        || variable.has(Attribute.POINTER)
        || variable.has(Attribute.PARAMETER)) {
      return false;
    }
    return variable.has(Attribute.THREADPRIVATE)
        || (team != null
            ? Body.owner(body.context(node), variable) == team
            : variable.owner() == body.procedure
                && !variable.isStatic()
                && !(variable.home() instanceof Home.Dummy));
  }

  private boolean defines(Mention mention) {
    Expr.Call call = mention.call();
    if (call == null || !mention.mayChange()) {
      return mention.mayChange();
    }
    Variable dummy =
        Arguments.dummy(locality.calls().targets(call).get(0), call, mention.position());
    return dummy == null || dummy.has(Attribute.INTENT_OUT) || dummy.has(Attribute.INTENT_INOUT);
  }

  private @Nullable Span definition(int node) {
    if (!definitions.containsKey(node)) {
      definitions.put(node, null);
      definitions.put(node, evaluate(node));
    }
    return definitions.get(node);
  }

  private @Nullable Span evaluate(int node) {
    Stmt stmt = body.stmt(node);
    if (stmt instanceof Stmt.Do loop) {
      return source(loop.control().first(), node);
    }
    if (!(stmt instanceof Stmt.Assign assign)) {
      return null;
    }
    Span source = source(assign.value(), node);
    for (Stmt holder : body.ancestors(node, body.start(team))) {
      if (source == null
          && (Guards.isForOneThread(holder) || (countsShares && Body.leafOf(holder) == Leaf.DO))) {
        source = assign.span();
      } else if (source == null && Conditions.isBranch(holder)) {
        source = firstSource(Conditions.of(holder), body.graph.start(holder));
      }
    }
    return source;
  }

  static boolean isThreadNumber(Expr expr) {
    return expr instanceof Expr.Call call && call.callee().name().equals("omp_get_thread_num");
  }

  private boolean wrapsThreadNumber(Expr.Call call) {
    for (Procedure function :
        call.arguments().isEmpty() ? locality.calls().definitions(call) : List.<Procedure>of()) {
      for (Stmt stmt : function.body()) {
        if (stmt instanceof Stmt.Assign assign
            && assign.target() instanceof Expr.Ref target
            && target.base().equals(function.result())
            && Conditions.any(assign.value(), ThreadValues::isThreadNumber)) {
          return true;
        }
      }
    }
    return false;
  }
}
