package racefort.dataflow.locality;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Callee;
import racefort.ir.Dimension;
import racefort.ir.Expr;
import racefort.ir.Operator;
import racefort.ir.Stmt;
import racefort.ir.Subscript;
import racefort.ir.Type;
import racefort.ir.Variable;

/**
 * The elements of an array that have one constant subscript, such as the surface value of a column.
 * Code often sets these once, ahead of the loop that sets all the others.
 */
record Edge(int dimension, long subscript) {
  /** How a reference stands to the edge. */
  enum Overlap {
    SURE,
    POSSIBLE,
    NONE
  }

  /** The edges that the stores before a node pick out of an array, or cover with all the rest. */
  static List<Edge> storedBefore(Body body, Variable array, int node) {
    List<Edge> edges = new ArrayList<>();
    DataSharing owner = Body.owner(body.context(node), array);
    for (Mention mention : body.mentions(array)) {
      if (mention.node() >= node) {
        break;
      }
      if (mention.how() != Mention.How.WRITE
          || Body.owner(body.context(mention.node()), array) != owner) {
        continue;
      }
      List<Subscript> subscripts = Storage.subscripts(mention.ref());
      for (int at = 0; at < array.rank(); at++) {
        Dimension bounds = array.shape().get(at);
        if (at < subscripts.size() && subscripts.get(at) instanceof Subscript.Index index) {
          add(edges, at, index.value());
        } else if (bounds.upper() != null) {
          add(
              edges,
              at,
              bounds.lower() != null
                  ? bounds.lower()
                  : new Expr.Int(1, Type.Intrinsic.INTEGER, array.declaration()));
          add(edges, at, bounds.upper());
        }
      }
    }
    return edges;
  }

  private static void add(List<Edge> edges, int dimension, Expr subscript) {
    if (subscript instanceof Expr.Int constant) {
      for (Edge known : edges) {
        if (known.dimension == dimension && known.subscript == constant.value()) {
          return;
        }
      }
      edges.add(new Edge(dimension, constant.value()));
    }
  }

  Overlap overlap(Body body, Mention mention) {
    List<Subscript> subscripts = Storage.subscripts(mention.ref());
    // A callee may use only some of what it is given, or run on past an element.
    if (mention.call() != null && !(mention.call().callee() instanceof Callee.Intrinsic)) {
      return Overlap.POSSIBLE;
    }
    if (dimension >= subscripts.size()) {
      return mention.ref().parts().isEmpty() ? Overlap.SURE : Overlap.POSSIBLE;
    }
    Expr lowest;
    if (subscripts.get(dimension) instanceof Subscript.Triplet range) {
      if (range.stride() != null || range.lower() == null) {
        return range.stride() == null && range.upper() == null ? Overlap.SURE : Overlap.POSSIBLE;
      }
      lowest = range.lower();
    } else {
      lowest = ((Subscript.Index) subscripts.get(dimension)).value();
    }
    Long first = firstValue(body, lowest, mention.node());
    if (first == null || first < subscript) {
      boolean fixed =
          lowest instanceof Expr.Int && subscripts.get(dimension) instanceof Subscript.Index;
      return fixed ? Overlap.NONE : Overlap.POSSIBLE;
    }
    return first > subscript
        ? Overlap.NONE
        : isSkippable(body, lowest, mention) ? Overlap.POSSIBLE : Overlap.SURE;
  }

  /** Whether a branch inside the loop may leave out the iteration that is at the edge. */
  private static boolean isSkippable(Body body, Expr subscript, Mention mention) {
    if (subscript instanceof Expr.Int) {
      return false;
    }
    for (Stmt guard :
        new Guards(body, null).around(mention.node(), body.start(body.context(mention.node())))) {
      if (!(guard instanceof Stmt.Do)
          && !Conditions.any(
              guard,
              part -> part instanceof Expr.Ref ref && ref.type().is(Type.Category.LOGICAL))) {
        return true;
      }
    }
    return false;
  }

  /** The first and lowest value of a constant, or of a loop's index plus one. */
  private static @Nullable Long firstValue(Body body, Expr expr, int node) {
    if (expr instanceof Expr.Int constant) {
      return constant.value();
    } else if (expr instanceof Expr.Operation sum
        && (sum.operator() == Operator.ADD || sum.operator() == Operator.SUBTRACT)
        && sum.operands().get(1) instanceof Expr.Int offset) {
      Long first = firstValue(body, sum.operands().get(0), node);
      return first == null
          ? null
          : first + (sum.operator() == Operator.ADD ? offset.value() : -offset.value());
    } else if (expr instanceof Expr.Ref ref) {
      for (Stmt holder : body.ancestors(node, body.graph.entry())) {
        if (holder instanceof Stmt.Do loop && loop.control().index().base().equals(ref.base())) {
          return loop.control().step() == null && loop.control().first() instanceof Expr.Int first
              ? first.value()
              : null;
        }
      }
    }
    return null;
  }
}
