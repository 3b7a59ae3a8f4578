package racefort.dataflow.effects;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.ir.Clause;
import racefort.ir.Expr;
import racefort.ir.Stmt;
import racefort.ir.Stmts;

/** Finds the one location that an ATOMIC construct protects. */
final class AtomicTarget {
  private AtomicTarget() {}

  /** Its designator, or null if the body is not one of ATOMIC's forms. */
  static @Nullable String of(Stmt.Omp atomic) {
    List<Stmt.Assign> assignments = new ArrayList<>();
    Stmts.forEach(
        atomic.body(),
        stmt -> {
          if (stmt instanceof Stmt.Assign assign) {
            assignments.add(assign);
          }
        });
    if (assignments.isEmpty()) {
      return null;
    }
    Stmt.Assign first = assignments.get(0);
    Expr target = first.target();
    Clause form = atomic.directive().clause(Clause.Kind.ATOMIC_FORM);
    // In a read, and in a capture that comes first, the protected location is on the right.
    boolean reads = form != null && form.words().contains("read");
    if (reads
        || (assignments.size() > 1 && sameDesignator(first.value(), assignments.get(1).target()))) {
      target = first.value();
    }
    return target instanceof Expr.Ref ref ? ref.designator() : null;
  }

  private static boolean sameDesignator(Expr one, Expr other) {
    return one instanceof Expr.Ref left
        && other instanceof Expr.Ref right
        && left.designator().equals(right.designator());
  }
}
