package racefort.dataflow.device;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import racefort.ir.Attribute;
import racefort.ir.Expr;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Uses;

/** Lists designators whatever is done with them, actual arguments included. */
final class Refs extends Uses {
  private final Consumer<Expr.Ref> action;

  private Refs(Consumer<Expr.Ref> action) {
    this.action = action;
  }

  static void in(Expr expr, Consumer<Expr.Ref> action) {
    new Refs(action).read(expr);
  }

  static void in(List<Stmt> block, Consumer<Expr.Ref> action) {
    Stmts.forEach(block, new Refs(action)::visit);
  }

  /** The last names of the designators in a condition. */
  static Set<String> names(Expr condition) {
    Set<String> names = new HashSet<>();
    in(condition, ref -> names.add(ref.last().name()));
    return names;
  }

  @Override
  public void use(Expr.Ref ref, Mode mode) {
    action.accept(ref);
  }

  @Override
  public void call(Expr.Call call) {
    for (Expr.Argument argument : call.arguments()) {
      if (argument.value() instanceof Expr.Ref ref && !ref.base().has(Attribute.PARAMETER)) {
        action.accept(ref);
      }
    }
  }
}
