package racefort.checkers.races;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.effects.Access;
import racefort.dataflow.races.Accumulation;
import racefort.dataflow.races.Region;
import racefort.dataflow.sharing.DataSharing;
import racefort.dataflow.symbolic.Atom;
import racefort.ir.Attribute;
import racefort.ir.Callee;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Uses;
import racefort.ir.Variable;

/** What an assignment stores, as far as the choice of a repair depends on it. */
final class Folds {
  private Folds() {}

  /**
   * The reduction that a write amounts to: an accumulation, a guarded extreme, or a raised flag.
   */
  static @Nullable String operatorOf(Access write) {
    String operator = Accumulation.operatorOf(write);
    String constant = constantStoredBy(write);
    if (operator != null) {
      return operator;
    } else if (constant.equals(".true.") || constant.equals(".false.")) {
      boolean conditional =
          write.guard().conditions().stream().anyMatch(condition -> condition.has(Atom.INNER));
      return !conditional ? null : constant.equals(".true.") ? ".or." : ".and.";
    }
    List<String> found = new ArrayList<>();
    Stmts.forEach(
        write.scope().procedure().body(),
        stmt -> {
          String extreme =
              stmt instanceof Stmt.If test ? Accumulation.comparisonIn(test, write) : null;
          if (extreme != null) {
            found.add(extreme);
          }
        });
    return found.isEmpty() ? null : found.get(0);
  }

  /** Whether a statement of the region stores a value made only of what the region leaves alone. */
  static boolean isUniform(Access write, Region region, Supplier<DataSharing> table) {
    if (!(write.origin().stmt() instanceof Stmt.Assign assign) || region.scope().parent() == null) {
      return false;
    }
    boolean inCallee = !write.callsBelow(region.scope()).isEmpty();

    class Search extends Uses {
      boolean varies;

      @Override
      public void use(Expr.Ref ref, Mode mode) {
        Variable base = ref.base();
        varies |=
            region.footprint().writesAny(base)
                || (inCallee && !base.isStatic())
                || base.overlay() != null
                || base.has(Attribute.THREADPRIVATE)
                || base.home() instanceof Home.Alias
                || base.home() instanceof Home.Block
                || (!inCallee && table.get().entry(base).makesCopy());
      }

      @Override
      public void call(Expr.Call call) {
        varies |= !(call.callee() instanceof Callee.Intrinsic) || call.arguments().isEmpty();
        call.arguments().forEach(argument -> read(argument.value()));
      }
    }
    Search search = new Search();
    search.read(assign.value());
    return !search.varies;
  }

  /** The constant that a write stores, or empty if it stores something else. */
  static String constantStoredBy(Access write) {
    Expr value =
        write.origin().stmt() instanceof Stmt.Assign assign
                && assign.target() == write.origin().ref()
            ? assign.value()
            : null;
    if (value instanceof Expr.Int number) {
      return Long.toString(number.value());
    } else if (value instanceof Expr.Literal literal) {
      return literal.text();
    } else if (value instanceof Expr.Call call
        && call.callee().name().equals("omp_get_num_threads")) {
      return call.callee().name();
    }
    return value instanceof Expr.Ref ref
            && ref.parts().isEmpty()
            && ref.base().has(Attribute.PARAMETER)
        ? ref.designator()
        : "";
  }
}
