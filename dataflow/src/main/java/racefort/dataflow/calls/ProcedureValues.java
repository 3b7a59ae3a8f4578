package racefort.dataflow.calls;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.ir.Attribute;
import racefort.ir.Callee;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.Procedure;
import racefort.ir.Program;
import racefort.ir.Seq;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Type;
import racefort.ir.Variable;

/**
 * One search for the procedures that a dummy procedure or a procedure pointer may stand for. It
 * takes no account of the order of statements or of which object holds a component.
 */
final class ProcedureValues {
  private final Program program;
  private final Calls calls;
  private final Set<Variable> visited = new HashSet<>();
  private final Set<Procedure> procedures = new HashSet<>();
  private final Set<String> otherNames = new HashSet<>();
  private final List<Callee> found = new ArrayList<>();

  ProcedureValues(Program program, Calls calls) {
    this.program = program;
    this.calls = calls;
  }

  /** None of them is indirect. */
  List<Callee> of(Variable pointer) {
    follow(pointer);
    return List.copyOf(found);
  }

  /** What an expression names, if it is a procedure. */
  static @Nullable Callee calleeOf(@Nullable Expr value) {
    if (value instanceof Expr.ProcedureName name) {
      return name.callee();
    }
    return value instanceof Expr.Ref ref && ref.last().type() instanceof Type.Callable
        ? new Callee.Indirect(ref)
        : null;
  }

  private void follow(Variable variable) {
    if (!visited.add(variable)) {
      return;
    }
    add(variable.initializer());
    if (variable.home() instanceof Home.Dummy dummy && !variable.has(Attribute.INTENT_OUT)) {
      for (Site site : calls.directCallers(dummy.owner())) {
        add(Calls.bind(site.call(), dummy.owner())[dummy.position()]);
      }
    }
    if (variable.has(Attribute.POINTER)) {
      Procedure owner = variable.owner();
      for (Procedure user : program.proceduresMentioning(variable.name())) {
        if (owner == null || user == owner || user.host() == owner) {
          followAssignments(variable, user);
        }
      }
    }
  }

  private void followAssignments(Variable pointer, Procedure user) {
    Stmts.forEach(
        user.body(),
        stmt -> {
          if (stmt instanceof Stmt.PointerAssign assign && isNamed(pointer, assign.pointer())) {
            add(assign.target());
          } else if (stmt instanceof Stmt.Invoke invoke
              && invoke.call().callee().name().equals("c_f_procpointer")
              && isNamed(pointer, invoke.call().arguments().get(1).value())) {
            addCallee(new Callee.External(pointer.name()));
          }
        });
    for (Site site : calls.sites(user)) {
      if (site.call().callee() instanceof Callee.Declared declared
          && site.call().arguments().stream().anyMatch(each -> isNamed(pointer, each.value()))) {
        for (Procedure callee : declared.candidates()) {
          followOutputs(pointer, site.call(), callee);
        }
      }
    }
  }

  private void followOutputs(Variable pointer, Expr.Call call, Procedure callee) {
    @Nullable Expr[] actuals = Calls.bind(call, callee);
    for (int at = 0; at < actuals.length; at++) {
      Variable dummy = callee.dummies().get(at);
      if (isNamed(pointer, actuals[at])
          && dummy.has(Attribute.POINTER)
          && !dummy.has(Attribute.INTENT_IN)) {
        follow(dummy);
      }
    }
  }

  private static boolean isNamed(Variable pointer, @Nullable Expr expr) {
    return expr instanceof Expr.Ref ref && ref.last().equals(pointer);
  }

  private void add(@Nullable Expr value) {
    Callee callee = calleeOf(value);
    if (callee != null) {
      addCallee(callee);
    } else if (value instanceof Expr.Call call) {
      addResults(call.callee());
    } else if (value instanceof Expr.Ref ref) {
      // Without EXTERNAL, a dummy that is only passed on looks like a variable.
      follow(ref.last());
    }
  }

  private void addResults(Callee function) {
    if (function instanceof Callee.Declared declared) {
      for (Procedure candidate : declared.candidates()) {
        Variable result = candidate.result();
        if (result != null && candidate.hasBody()) {
          follow(result);
        } else {
          addCallee(new Callee.External("the result of " + candidate.name()));
        }
      }
    } else if (!(function instanceof Callee.Intrinsic)) {
      addCallee(new Callee.External("the result of " + function.name()));
    }
  }

  private void addCallee(Callee callee) {
    if (callee instanceof Callee.Indirect indirect) {
      follow(indirect.pointer().last());
    } else if (callee instanceof Callee.Declared declared) {
      for (Procedure candidate : declared.candidates()) {
        if (procedures.add(candidate)) {
          found.add(new Callee.Declared(candidate.name(), Seq.of(candidate)));
        }
      }
    } else if (otherNames.add(callee.name())) {
      found.add(callee);
    }
  }
}
