package racefort.parser.semantics;

import java.util.ArrayList;
import java.util.List;
import racefort.ir.Expr;
import racefort.ir.Seq;
import racefort.ir.Stmt;

/** Writes out the calls that READ and WRITE make for items of a type with its own procedures. */
final class DefinedIo {
  private DefinedIo() {}

  /** Each call is given the item alone. */
  static void add(String generic, List<Expr> items, Names names, List<Stmt> out) {
    for (Expr item : items) {
      TypeDefinition type = TypeDefinition.of(item.type());
      List<Routine> routines = type == null ? Seq.of() : candidates(generic, item, type, names);
      if (!routines.isEmpty()) {
        Seq<Expr.Argument> arguments = Seq.of(new Expr.Argument(null, item));
        out.add(
            new Stmt.Invoke(
                Calls.declared(generic, routines, arguments, item.span()), item.span()));
      }
    }
  }

  private static List<Routine> candidates(
      String generic, Expr item, TypeDefinition type, Names names) {
    List<Routine> routines = new ArrayList<>();
    for (Entity binding : type.bindings(generic)) {
      BoundCalls.addTargets(item.type(), binding, names.scope(), routines);
    }
    if (names.find(generic) instanceof Generic listed) {
      for (Routine specific : listed.specifics()) {
        List<Entity> dummies = specific.dummyEntities();
        TypeDefinition own =
            dummies.isEmpty() ? null : TypeDefinition.of(dummies.get(0).dataType());
        if (own != null && type.lineage().contains(own)) {
          routines.add(specific);
        }
      }
    }
    return routines;
  }
}
