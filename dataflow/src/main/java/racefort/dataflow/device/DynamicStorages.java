package racefort.dataflow.device;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import racefort.dataflow.calls.Calls;
import racefort.dataflow.device.DynamicStorage.Kind;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Attribute;
import racefort.ir.Clause;
import racefort.ir.Expr;
import racefort.ir.Leaf;
import racefort.ir.Procedure;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Variable;

/** Finds the storage of run-time size that a piece of code needs. It is thread-safe. */
public final class DynamicStorages {
  private final RunTimeSizes sizes;
  private final Map<Procedure, List<DynamicStorage>> byProcedure = new ConcurrentHashMap<>();

  public DynamicStorages(Calls calls) {
    sizes = new RunTimeSizes(calls);
  }

  /** What each call of a procedure needs, leaving its own callees aside. */
  public List<DynamicStorage> in(Procedure procedure) {
    List<DynamicStorage> found = byProcedure.get(procedure);
    if (found == null) {
      found = new ArrayList<>();
      if (procedure.result() != null) {
        addDeclared(Kind.FUNCTION_RESULT, procedure.result(), procedure, found);
      }
      for (Variable local : procedure.locals()) {
        addDeclared(Kind.AUTOMATIC, local, procedure, found);
      }
      addStatements(procedure.body(), procedure, found);
      byProcedure.put(procedure, found);
    }
    return found;
  }

  /** What the text of a target construct or DO CONCURRENT needs. */
  public List<DynamicStorage> in(Stmt.Nest construct, Procedure procedure) {
    List<DynamicStorage> found = new ArrayList<>();
    addCopies(construct, procedure, found);
    addStatements(construct.body(), procedure, found);
    return found;
  }

  private void addStatements(List<Stmt> block, Procedure procedure, List<DynamicStorage> found) {
    Temporaries temporaries = new Temporaries(sizes, procedure, found);
    Stmts.forEach(
        block,
        stmt -> {
          temporaries.scan(stmt);
          if (stmt instanceof Stmt.Block scope) {
            scope.locals().forEach(local -> addDeclared(Kind.AUTOMATIC, local, procedure, found));
          } else if (stmt instanceof Stmt.Omp || stmt instanceof Stmt.Concurrent) {
            addCopies(stmt, procedure, found);
          }
        });
  }

  private void addDeclared(
      Kind kind, Variable variable, Procedure procedure, List<DynamicStorage> found) {
    Expr bound = sizes.runTimeBound(variable);
    if (bound != null
        && !variable.has(Attribute.PARAMETER)
        && !variable.has(Attribute.POINTER)
        && !variable.has(Attribute.ALLOCATABLE)
        && !variable.has(Attribute.CRAY_POINTEE)) {
      found.add(
          new DynamicStorage(
              kind, variable.name(), variable, procedure, variable.declaration(), bound.span()));
    }
  }

  private void addCopies(Stmt construct, Procedure procedure, List<DynamicStorage> found) {
    if (DataSharing.clausesOf(construct).isEmpty()) {
      return;
    }
    DataSharing sharing = DataSharing.of(construct, null);
    boolean isTarget = construct instanceof Stmt.Omp omp && omp.leaf() == Leaf.TARGET;
    for (Clause clause : DataSharing.clausesOf(construct)) {
      // The host makes the one copy that is firstprivate to a target construct.
      boolean madeByHost = isTarget && clause.kind() == Clause.Kind.FIRSTPRIVATE;
      for (Expr item : madeByHost ? List.<Expr>of() : clause.items()) {
        if (item instanceof Expr.Ref ref
            && sharing.entry(ref.base()).makesCopy()
            && isCopying(clause)
            && !ref.base().has(Attribute.POINTER)
            && (ref.parts().isEmpty()
                ? sizes.hasRunTimeSize(ref.base())
                : sizes.hasRunTimeShape(ref))
            && found.stream().noneMatch(each -> each.span().equals(ref.span()))) {
          Variable original = ref.base();
          Expr bound = sizes.runTimeBound(original);
          found.add(
              new DynamicStorage(
                  Kind.PRIVATE_COPY,
                  original.name(),
                  original,
                  procedure,
                  ref.span(),
                  bound == null ? original.declaration() : bound.span()));
        }
      }
    }
  }

  private static boolean isCopying(Clause clause) {
    return switch (clause.kind()) {
      case PRIVATE, FIRSTPRIVATE, LASTPRIVATE, REDUCTION -> true;
      default -> false;
    };
  }
}
