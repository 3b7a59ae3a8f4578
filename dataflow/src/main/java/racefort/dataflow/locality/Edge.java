package racefort.dataflow.locality;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.ir.Callee;
import racefort.ir.Expr;
import racefort.ir.Operator;
import racefort.ir.Part;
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

  /** The edges that the stores before a node pick out of an array. */
  static List<Edge> storedBefore(Body body, Variable array, int node) {
    List<Edge> edges = new ArrayList<>();
    Set<Long> seen = new HashSet<>();
    for (Mention mention : body.mentions(array)) {
      List<Subscript> subscripts = subscriptsOf(mention.ref());
      if (mention.node() >= node) {
        break;
      }
      for (int at = 0; at < subscripts.size() && mention.how() == Mention.How.WRITE; at++) {
        if (subscripts.get(at) instanceof Subscript.Index index
            && index.value() instanceof Expr.Int constant
            && Body.owner(body.context(mention.node()), array)
                == Body.owner(body.context(node), array)
            && seen.add(constant.value() * subscripts.size() + at)) {
          edges.add(new Edge(at, constant.value()));
        }
      }
    }
    return edges;
  }

  Overlap overlap(Body body, Mention mention) {
    List<Subscript> subscripts = subscriptsOf(mention.ref());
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

  private static List<Subscript> subscriptsOf(Expr.Ref ref) {
    return !ref.parts().isEmpty() && ref.parts().get(0) instanceof Part.Subscripts list
        ? list.subscripts()
        : List.of();
  }
}
