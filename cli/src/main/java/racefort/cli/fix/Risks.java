package racefort.cli.fix;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import racefort.checkers.Repair;
import racefort.checkers.Repair.SetClause;
import racefort.dataflow.flow.ControlFlow;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Attribute;
import racefort.ir.Clause;
import racefort.ir.Home;
import racefort.ir.Procedure;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Type;
import racefort.ir.Variable;

/** Why a repair that removes the fault may still do harm. An empty answer means that it is safe. */
final class Risks {
  private static final String SAFE = "";

  private final Map<Procedure, ControlFlow> flows = new HashMap<>();

  String of(Repair repair) {
    if (repair instanceof SetClause change) {
      return ofClause(change);
    } else if (repair instanceof Repair.MoveInitializer move) {
      Variable variable = move.variable();
      Procedure owner = variable.owner();
      if (move.carriesValue()
          || owner == null
          || new ValueFlow(flowOf(owner), variable).mayBeReadFirst()) {
        return "a call may read what the last one left, so serial results may change";
      } else if (variable.has(Attribute.TARGET)) {
        return "a pointer to it may outlive the call";
      }
      return StackUse.risk(variable);
    }
    return "a barrier costs time, and hangs unless every thread reaches it";
  }

  private ControlFlow flowOf(Procedure owner) {
    return flows.computeIfAbsent(owner, procedure -> ControlFlow.of(procedure.body()));
  }

  private String ofClause(SetClause change) {
    if (change.clause().equals("copyin")) {
      return ofCopyin(change);
    } else if (change.clause().equals("shared")) {
      // Shown free of races, a shared variable behaves as it does without OpenMP.
      return SAFE;
    }
    String risk = change.operator().isEmpty() ? ofCopy(change) : ofReduction(change);
    if (risk.isEmpty()) {
      risk = StackUse.risk(change.variable());
    }
    return risk.isEmpty() && needsNewerCompiler(change)
        ? change.clause() + " needs a compiler with Fortran " + standard(change)
        : risk;
  }

  /** One thread has nothing to copy, so no serial result can change. */
  private static String ofCopyin(SetClause change) {
    return writers(change.construct(), change.variable()).isEmpty()
        ? SAFE
        : "it overwrites what each thread kept from an earlier region";
  }

  private static String standard(SetClause change) {
    return change.operator().isEmpty() ? "2018" : "2023";
  }

  private static boolean needsNewerCompiler(SetClause change) {
    if (!(change.construct() instanceof Stmt.Concurrent loop)) {
      return false;
    }
    return change.operator().isEmpty()
        ? loop.locality().isEmpty()
        : loop.locality().stream().noneMatch(spec -> spec.kind() == Clause.Kind.REDUCTION);
  }

  private static String ofReduction(SetClause change) {
    Variable variable = change.variable();
    boolean extreme = change.operator().equals("max") || change.operator().equals("min");
    if (!extreme
        && (variable.type().is(Type.Category.REAL) || variable.type().is(Type.Category.COMPLEX))) {
      return "the order of a real-valued reduction, and so its last bits, can vary";
    }
    boolean selects = extreme || variable.type().is(Type.Category.LOGICAL);
    return statements(change.construct(), stmt -> !isUpdate(stmt, variable, selects)).isEmpty()
        ? SAFE
        : "the construct may use or reset the running value";
  }

  /** Whether a statement leaves an accumulator alone, or only accumulates. */
  private static boolean isUpdate(Stmt stmt, Variable variable, boolean selects) {
    Footprint footprint = Footprint.of(variable, stmt);
    if (!footprint.reads() && !footprint.mayWrite()) {
      return true;
    } else if (stmt instanceof Stmt.If test) {
      return selects
          && test.otherwise().isEmpty()
          && test.then().size() == 1
          && Footprint.of(variable, test.then().get(0)).mayWrite();
    }
    return stmt instanceof Stmt.Assign
        && !footprint.lends()
        && footprint.mayWrite()
        && (selects || footprint.reads());
  }

  private static List<Stmt> statements(Stmt construct, Predicate<Stmt> wanted) {
    List<Stmt> found = new ArrayList<>();
    Stmts.forEach(List.of(construct), found::add);
    found.removeIf(wanted.negate());
    return found;
  }

  private String ofCopy(SetClause change) {
    Variable variable = change.variable();
    Stmt construct = change.construct();
    Procedure owner = variable.owner();
    boolean copiesIn =
        copies(change, "firstprivate", Clause.Kind.FIRSTPRIVATE)
            || change.clause().equals("local_init");
    boolean copiesOut = copies(change, "lastprivate", Clause.Kind.LASTPRIVATE);
    boolean inSight = owner != null && isPlainLocal(variable) && holds(owner, construct);
    ControlFlow flow =
        owner != null && inSight ? flowOf(owner) : ControlFlow.of(List.of(construct));
    ValueFlow values = new ValueFlow(flow, construct, variable);
    if (!values.mayBeWrittenInside()) {
      return copiesIn ? SAFE : "the construct may need the value from before it";
    }
    if (values.mayBeReadFirst()) {
      return "it may be read before it is set, so serial results may change";
    } else if (copiesOut) {
      List<Stmt.Do> loops =
          construct instanceof Stmt.Omp omp ? DataSharing.associatedLoops(omp) : List.of();
      return !loops.isEmpty() && values.isSetByEachIteration(loops.get(loops.size() - 1))
          ? SAFE
          : "the last iteration may not set it";
    }
    return inSight && !values.mayBeReadAfter()
        ? SAFE
        : "its value may be wanted after the construct";
  }

  /** Whether the variable ends up in a clause, being put or left there. */
  private static boolean copies(SetClause change, String clause, Clause.Kind kind) {
    if (change.clause().equals(clause)) {
      return true;
    }
    return !ClauseRules.displaces(change, kind)
        && ClauseRules.lists(change.construct(), change.variable(), kind::equals);
  }

  private static List<Stmt> writers(Stmt construct, Variable variable) {
    return statements(construct, stmt -> Footprint.of(variable, stmt).mayWrite());
  }

  /** Whether only the statements of its own procedure, in one call, can reach it. */
  private static boolean isPlainLocal(Variable variable) {
    Procedure owner = variable.owner();
    boolean once = owner != null && owner.kind() == Procedure.Kind.PROGRAM;
    return (variable.home() instanceof Home.Local || variable.home() instanceof Home.Block)
        && (once || !variable.isStatic())
        && variable.overlay() == null
        && !variable.has(Attribute.TARGET)
        && !variable.has(Attribute.VOLATILE);
  }

  private static boolean holds(Procedure procedure, Stmt construct) {
    Set<Stmt> all = Collections.newSetFromMap(new IdentityHashMap<>());
    Stmts.forEach(procedure.body(), all::add);
    return all.contains(construct);
  }
}
