package racefort.dataflow.locality;

import java.util.ArrayList;
import java.util.List;
import racefort.dataflow.sharing.DataSharing;
import racefort.dataflow.sharing.Reason;
import racefort.ir.Clause;
import racefort.ir.Expr;
import racefort.ir.Procedure;
import racefort.ir.Span;
import racefort.ir.Stmt;
import racefort.ir.Variable;

/**
 * A copy that a leaf makes of a variable.
 *
 * @param designator the variable, or the one component of it that is concerned
 */
public record PrivateCopy(
    Procedure procedure, DataSharing table, Variable variable, String designator) {
  public DataSharing.Entry entry() {
    return table.entry(variable);
  }

  /** The variable's name in the clause that asks for the copy, or else that clause or directive. */
  public Span cause() {
    Clause clause = entry().clause();
    if (clause == null) {
      return table.construct().span();
    }
    for (Expr item : clause.items()) {
      if (item instanceof Expr.Ref ref && ref.base().equals(variable)) {
        return ref.span();
      }
    }
    return clause.span();
  }

  /** Whether a worksharing construct makes it of what is already a thread's own copy. */
  public boolean hidesThreadsOwn() {
    return table.construct() instanceof Stmt.Omp omp
        && omp.leaf().isWorksharing()
        && Body.owner(table.enclosing(), variable) != null;
  }

  /** The copies that hide an original, leaving out those of leaves that are not understood. */
  static List<PrivateCopy> in(Body body) {
    List<PrivateCopy> copies = new ArrayList<>();
    for (DataSharing table : body.tables) {
      if (body.opaque.get(body.start(table))) {
        continue;
      }
      for (Variable variable : table.copied()) {
        if (Storage.isPlain(variable) && !isDeclaredInside(table, variable)) {
          copies.add(new PrivateCopy(body.procedure, table, variable, variable.name()));
        }
      }
    }
    return copies;
  }

  PrivateCopy of(Subject part) {
    return new PrivateCopy(procedure, table, variable, part.designator());
  }

  private static boolean isDeclaredInside(DataSharing table, Variable variable) {
    Reason reason = table.entry(variable).reason();
    return reason == Reason.DECLARED_INSIDE
        || (reason == Reason.LOOP_INDEX && table.construct() instanceof Stmt.Concurrent);
  }
}
