package racefort.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Questions about the form of expressions. */
public final class Exprs {
  private Exprs() {}

  /** The first argument, if the expression is a call of that intrinsic. */
  public static @Nullable Expr argumentOf(String intrinsic, Expr expr) {
    return expr instanceof Expr.Call call
            && call.callee() instanceof Callee.Intrinsic called
            && called.name().equals(intrinsic)
            && !call.arguments().isEmpty()
        ? call.arguments().get(0).value()
        : null;
  }

  /** Whether two expressions are written alike; {@code a} and {@code a(:)} are. */
  public static boolean same(@Nullable Expr one, @Nullable Expr other) {
    if (one instanceof Expr.Ref left && other instanceof Expr.Ref right) {
      return left.base().equals(right.base())
          && left.designator().equals(right.designator())
          && same(subscripts(left), subscripts(right));
    } else if (one instanceof Expr.Operation left && other instanceof Expr.Operation right) {
      return left.operator() == right.operator() && same(left.operands(), right.operands());
    } else if (one instanceof Expr.Call left && other instanceof Expr.Call right) {
      return left.callee().name().equals(right.callee().name())
          && same(
              left.arguments().stream().map(Expr.Argument::value).toList(),
              right.arguments().stream().map(Expr.Argument::value).toList());
    } else if (one instanceof Expr.Literal left && other instanceof Expr.Literal right) {
      return left.text().equals(right.text());
    }
    return one instanceof Expr.Int left
        && other instanceof Expr.Int right
        && left.value() == right.value();
  }

  private static boolean same(List<Expr> one, List<Expr> other) {
    for (int at = 0; at < one.size() && one.size() == other.size(); at++) {
      if (!same(one.get(at), other.get(at))) {
        return false;
      }
    }
    return one.size() == other.size();
  }

  private static List<Expr> subscripts(Expr.Ref ref) {
    List<Expr> all = new ArrayList<>();
    for (Part part : ref.parts()) {
      for (Subscript subscript :
          part instanceof Part.Subscripts list ? list.subscripts() : List.<Subscript>of()) {
        if (subscript instanceof Subscript.Index index) {
          all.add(index.value());
        } else if (subscript instanceof Subscript.Triplet triplet && triplet.lower() != null) {
          all.add(triplet.lower());
        }
      }
    }
    return all;
  }
}
