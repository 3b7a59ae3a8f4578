package racefort.cli.fix;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Attribute;
import racefort.ir.Callee;
import racefort.ir.Clause;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.LoopControl;
import racefort.ir.Procedure;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Type;
import racefort.ir.Uses;
import racefort.ir.Variable;

/** What one statement itself may do to one variable, erring towards more reads and writes. */
final class Footprint extends Uses {
  private final Variable variable;
  private final List<Expr.Ref> refs = new ArrayList<>();
  private final Set<Procedure> entered;
  private boolean reads;
  private boolean lends;
  private boolean writes;
  private boolean replaces;

  private Footprint(Variable variable, Set<Procedure> entered) {
    this.variable = variable;
    this.entered = entered;
  }

  static Footprint of(Variable variable, Stmt stmt) {
    Footprint footprint = none(variable);
    footprint.scan(stmt);
    return footprint;
  }

  static Footprint none(Variable variable) {
    return new Footprint(variable, new HashSet<>());
  }

  private void scan(Stmt stmt) {
    visit(stmt);
    if (stmt instanceof Stmt.Do loop) {
      use(loop.control().index(), Mode.WRITE);
    } else if (stmt instanceof Stmt.Concurrent loop) {
      read(loop.mask());
    } else if (stmt instanceof Stmt.Forall loop) {
      read(loop.mask());
    } else if (stmt instanceof Stmt.Opaque) {
      lends = true;
    }
    for (Clause clause : DataSharing.clausesOf(stmt)) {
      clause.values().forEach(this::read);
    }
  }

  List<Expr.Ref> refs() {
    return refs;
  }

  /** Whether it uses the value that the variable had. */
  boolean reads() {
    return reads;
  }

  /** Whether it hands the variable to code that may read it. */
  boolean lends() {
    return lends;
  }

  boolean mayWrite() {
    return writes || lends;
  }

  /** Whether it gives the whole variable a new value. */
  boolean replaces() {
    return replaces;
  }

  @Override
  public void use(Expr.Ref ref, Mode mode) {
    if (!names(ref)) {
      return;
    }
    refs.add(ref);
    boolean pointer = variable.has(Attribute.POINTER);
    if (mode == Mode.READ || (pointer && (mode != Mode.REBIND || !isWhole(ref)))) {
      reads = true;
    } else if (mode != Mode.ADDRESS) {
      writes = true;
      replaces |= isWhole(ref);
    }
  }

  @Override
  public void impliedDo(LoopControl control, Runnable items) {
    if (!names(control.index())) {
      items.run();
    }
  }

  @Override
  public void call(Expr.Call call) {
    for (int at = 0; at < call.arguments().size(); at++) {
      Expr value = call.arguments().get(at).value();
      if (value instanceof Expr.Ref ref && names(ref)) {
        if (hasIntent(call, at, Attribute.INTENT_OUT)) {
          use(ref, Mode.WRITE);
        } else if (hasIntent(call, at, Attribute.INTENT_IN) || isIntrinsicFunction(call)) {
          use(ref, Mode.READ);
        } else {
          refs.add(ref);
          lends = true;
        }
      } else if (value instanceof Expr.ProcedureName name) {
        enter(name.callee());
      }
    }
    enter(call.callee());
  }

  /** An internal procedure sees its host's variables. */
  private void enter(Callee callee) {
    if (!(callee instanceof Callee.Declared declared)) {
      return;
    }
    for (Procedure procedure : declared.candidates()) {
      Procedure host = procedure.host();
      if (host != null && host.equals(variable.owner()) && entered.add(procedure)) {
        Footprint inside = new Footprint(variable, entered);
        Stmts.forEach(procedure.body(), inside::scan);
        lends |= inside.lends || !inside.refs.isEmpty();
      }
    }
  }

  private static boolean isIntrinsicFunction(Expr.Call call) {
    return call.callee() instanceof Callee.Intrinsic && !(call.type() instanceof Type.Unknown);
  }

  private static boolean hasIntent(Expr.Call call, int position, Attribute intent) {
    if (!(call.callee() instanceof Callee.Declared declared) || declared.candidates().isEmpty()) {
      return false;
    }
    String keyword = call.arguments().get(position).keyword();
    for (Procedure procedure : declared.candidates()) {
      boolean found = false;
      for (int at = 0; at < procedure.dummies().size(); at++) {
        Variable dummy = procedure.dummies().get(at);
        found |=
            (keyword == null ? at == position : dummy.name().equals(keyword)) && dummy.has(intent);
      }
      if (!found) {
        return false;
      }
    }
    return true;
  }

  private boolean isWhole(Expr.Ref ref) {
    return ref.base().equals(variable) && ref.parts().isEmpty();
  }

  private boolean names(Expr.Ref ref) {
    return ref.base().equals(variable)
        || (ref.base().home() instanceof Home.Alias alias
            && alias.selector() instanceof Expr.Ref selector
            && names(selector));
  }
}
