package racefort.dataflow.effects;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.ir.Callee;
import racefort.ir.Expr;
import racefort.ir.Operator;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Type;
import racefort.ir.Uses;

/** A variable that a loop steps by the same amount on every trip, and changes in no other way. */
record Counter(Expr.Ref variable, long step) {
  static List<Counter> in(Stmt.Do loop) {
    List<Counter> counters = new ArrayList<>(0);
    for (Stmt stmt : loop.body()) {
      Counter counter = stmt instanceof Stmt.Assign assign ? of(assign) : null;
      if (counter != null
          && !Stmts.any(
              loop.body(),
              other ->
                  other != stmt && (other instanceof Stmt.Jump || counter.mayBeChangedBy(other)))) {
        counters.add(counter);
      }
    }
    return counters;
  }

  private static @Nullable Counter of(Stmt.Assign assign) {
    if (assign.target() instanceof Expr.Ref target
        && target.parts().isEmpty()
        && target.rank() == 0
        && target.type().is(Type.Category.INTEGER)
        && !target.base().isStatic()
        && assign.value() instanceof Expr.Operation sum
        && (sum.operator() == Operator.ADD || sum.operator() == Operator.SUBTRACT)
        && sum.operands().get(0) instanceof Expr.Ref old
        && old.base().equals(target.base())
        && sum.operands().get(1) instanceof Expr.Int amount) {
      return new Counter(target, sum.operator() == Operator.ADD ? amount.value() : -amount.value());
    }
    return null;
  }

  private boolean mayBeChangedBy(Stmt stmt) {
    class Search extends Uses {
      boolean found =
          stmt instanceof Stmt.Omp
              || (stmt instanceof Stmt.Do loop
                  && loop.control().index().base().equals(variable.base()));

      @Override
      public void use(Expr.Ref ref, Mode mode) {
        found |= mode != Mode.READ && ref.base().equals(variable.base());
      }

      @Override
      public void call(Expr.Call call) {
        found |= Changes.mayBeInternal(call);
        for (Expr.Argument argument : call.arguments()) {
          found |=
              argument.value() instanceof Expr.Ref ref
                  && ref.base().equals(variable.base())
                  && (stmt instanceof Stmt.Invoke || !(call.callee() instanceof Callee.Intrinsic));
        }
      }
    }
    Search search = new Search();
    search.visit(stmt);
    return search.found;
  }
}
