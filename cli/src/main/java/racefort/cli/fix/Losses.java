package racefort.cli.fix;

import java.util.ArrayList;
import java.util.List;
import racefort.checkers.Repair;
import racefort.checkers.Repair.SetClause;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Attribute;
import racefort.ir.Home;
import racefort.ir.Leaf;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Variable;

/**
 * Privatizing any variable ends a race on it, also when that throws results away. Such a repair is
 * not offered at all, even as an unsafe one.
 */
final class Losses {
  private Losses() {}

  static boolean discardsResults(Repair repair) {
    if (!(repair instanceof SetClause change) || !ClauseRules.privatizes(change)) {
      return false;
    }
    Variable variable = change.variable();
    List<Stmt> inside = new ArrayList<>();
    Stmts.forEach(List.of(change.construct()), inside::add);
    List<Footprint> uses = inside.stream().map(stmt -> Footprint.of(variable, stmt)).toList();
    if (uses.stream().noneMatch(Footprint::mayWrite)) {
      return false;
    } else if (!variable.has(Attribute.POINTER) && isDividedAmongThreads(variable, inside)) {
      return true;
    } else if (change.clause().equals("lastprivate")) {
      // The whole copy goes back, with the parts that the last iteration did not set.
      return uses.stream().noneMatch(use -> use.replaces() || use.lends());
    }
    boolean onlyWritten = uses.stream().noneMatch(use -> use.reads() || use.lends());
    return variable.has(Attribute.INTENT_OUT)
        || variable.has(Attribute.INTENT_INOUT)
        || variable.home() instanceof Home.Result
        || (onlyWritten && (variable.home() instanceof Home.Dummy || variable.isStatic()));
  }

  /** Whether the index of a loop that threads share out is among its subscripts. */
  private static boolean isDividedAmongThreads(Variable variable, List<Stmt> inside) {
    for (Stmt stmt : inside) {
      // A SIMD loop inside the construct is run whole by each thread.
      if (stmt instanceof Stmt.Omp omp
          && omp.leaf().isLoopAssociated()
          && omp.leaf() != Leaf.SIMD) {
        for (Stmt.Do loop : DataSharing.associatedLoops(omp)) {
          Footprint index = Footprint.none(loop.control().index().base());
          Stmts.forEach(
              loop.body(),
              each -> Footprint.of(variable, each).refs().forEach(index::readSubscripts));
          if (index.reads()) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
