package racefort.dataflow.locality;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Clause;
import racefort.ir.Expr;
import racefort.ir.Span;
import racefort.ir.Stmt;

/** Tells when threadprivate values need not persist from one region to a later one. */
final class TeamChange {
  private TeamChange() {}

  /** The nesting, clause or call that makes the team another, or null if none is seen. */
  static @Nullable Span between(
      History.Setter setter, Body body, DataSharing table, List<Expr.Call> resizes) {
    Stmt.Omp region = (Stmt.Omp) table.construct();
    if (body.team(body.start(table)) != null) {
      return region.span();
    }
    Expr now = teamSize(region);
    Expr before = teamSize(Objects.requireNonNull(setter.region()));
    if (now != null && before != null) {
      boolean comparable =
          setter.body() == body || (now instanceof Expr.Int && before instanceof Expr.Int);
      return comparable && !Conditions.spelling(now).equals(Conditions.spelling(before))
          ? now.span()
          : null;
    }
    // Two changes are usually one that is undone.
    if (resizes.size() == 1 && now == null) {
      Expr.Call resize = resizes.get(0);
      return isRepeated(resize, before, setter.body()) ? null : resize.span();
    }
    Expr fixed = now != null ? now : before;
    return fixed instanceof Expr.Int size
            && (size.value() > 1 || now == null)
            && resizes.isEmpty()
            && !setsSize(setter.body())
        ? fixed.span()
        : null;
  }

  /** Whether the earlier team was asked for with the same words. */
  @SuppressWarnings("ReferenceEquality") // IR nodes are told apart by identity.
  private static boolean isRepeated(Expr.Call resize, @Nullable Expr before, Body earlier) {
    String size = Conditions.spelling(resize.arguments().get(0).value());
    boolean repeated = before != null && Conditions.spelling(before).equals(size);
    for (Body.Call call : earlier.calls) {
      Expr.Call other = call.site().call();
      repeated |= other != resize && Conditions.spelling(other).equals(Conditions.spelling(resize));
    }
    return repeated;
  }

  private static boolean setsSize(Body body) {
    for (Body.Call call : body.calls) {
      if (call.site().call().callee().name().equals("omp_set_num_threads")) {
        return true;
      }
    }
    return false;
  }

  private static @Nullable Expr teamSize(Stmt.Omp region) {
    Clause clause = region.directive().clause(Clause.Kind.NUM_THREADS);
    return clause == null || clause.values().isEmpty() ? null : clause.values().get(0);
  }
}
