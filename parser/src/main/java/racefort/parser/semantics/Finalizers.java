package racefort.parser.semantics;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import racefort.ir.Attribute;
import racefort.ir.Expr;
import racefort.ir.Part;
import racefort.ir.Procedure;
import racefort.ir.Seq;
import racefort.ir.Span;
import racefort.ir.Stmt;
import racefort.ir.Variable;

/** Writes out the calls of FINAL procedures that the language makes unseen. */
final class Finalizers {
  private final Span span;
  private final List<Stmt> out;

  /** Each type is entered once, since one call shows what any number of them do elsewhere. */
  private final Set<TypeDefinition> entered = new HashSet<>();

  private Finalizers(Span span, List<Stmt> out) {
    this.span = span;
    this.out = out;
  }

  /** Before an object is deallocated or overwritten. */
  static void ofObject(Expr object, Span span, Scope scope, List<Stmt> out) {
    if (scope.linker.index.hasFinalProcedures() && object instanceof Expr.Ref ref) {
      new Finalizers(span, out).add(ref);
    }
  }

  /** Where a procedure or a BLOCK ends. The calls are placed at the variables' declarations. */
  static void ofLocals(Scope scope, List<Stmt> out) {
    if (scope.linker.index.hasFinalProcedures()
        && (scope.isBlock() || scope.routine().kind() != Procedure.Kind.PROGRAM)) {
      for (Variable local : scope.declarations().locals()) {
        if (!local.isStatic()) {
          ofVariable(local, out);
        }
      }
    }
  }

  /** Where a procedure starts. */
  static void ofOutputs(Scope scope, List<Stmt> out) {
    if (scope.linker.index.hasFinalProcedures()) {
      for (Entity dummy : scope.declarations().dummies) {
        if (dummy.has(Attribute.INTENT_OUT)) {
          ofVariable(dummy.variable(), out);
        }
      }
    }
  }

  private static void ofVariable(Variable variable, List<Stmt> out) {
    if (ownsObjects(variable)) {
      Span span = variable.declaration();
      new Finalizers(span, out).add(Designator.whole(variable, span));
    }
  }

  private void add(Expr.Ref object) {
    TypeDefinition definition = TypeDefinition.of(object.type());
    if (definition == null || !entered.add(definition)) {
      return;
    }
    Seq<Expr.Argument> arguments = Seq.of(new Expr.Argument(null, object));
    for (TypeDefinition type : definition.lineage()) {
      for (Routine routine : Overloads.choose(type.finalizers(), arguments, Overloads.Match.ALL)) {
        out.add(
            new Stmt.Invoke(
                Calls.declared(routine.name(), Seq.of(routine), arguments, span), span));
      }
    }
    for (Variable component : definition.components()) {
      if (ownsObjects(component)) {
        List<Part> parts = new ArrayList<>(object.parts());
        parts.add(new Part.Component(component));
        add(
            new Expr.Ref(
                object.base(), Seq.copyOf(parts), component.type(), component.rank(), span));
      }
    }
  }

  private static boolean ownsObjects(Variable variable) {
    return !variable.has(Attribute.POINTER) && TypeDefinition.of(variable.type()) != null;
  }
}
