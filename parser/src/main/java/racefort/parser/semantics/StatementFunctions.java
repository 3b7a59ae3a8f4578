package racefort.parser.semantics;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import racefort.ir.Expr;
import racefort.parser.grammar.FortranParser.ArgumentContext;
import racefort.parser.grammar.FortranParser.ArgumentsContext;
import racefort.parser.grammar.FortranParser.AssignmentContext;
import racefort.parser.grammar.FortranParser.ExprContext;
import racefort.parser.syntax.SyntaxFailure;

/** Inlines references to statement functions. It serves one thread. */
final class StatementFunctions {
  private static final int MAX_DEPTH = 50;
  private static final int MAX_STEPS = 10_000;

  private int depth;
  private int steps;

  /** The statement function that a name stands for, with the scope that defines it. */
  record Definition(AssignmentContext tree, Scope scope) {}

  static @Nullable Definition find(String name, @Nullable Symbol symbol, Scope from) {
    for (Scope scope = from; scope != null && scope.owner() != null; scope = scope.host()) {
      AssignmentContext tree = scope.declarations().statementFunctions.get(name);
      if (tree != null && mayName(name, symbol, scope)) {
        return new Definition(tree, scope);
      }
    }
    return null;
  }

  /** Otherwise the statement assigns to an array, which may be out of sight. */
  private static boolean mayName(String name, @Nullable Symbol symbol, Scope scope) {
    if (symbol instanceof Entity entity) {
      return entity.table.scope == scope && entity.mayBeExternal() && !entity.isResult;
    }
    return symbol == null
        && scope.undeclared().implicitType(name) != null
        && !scope.undeclared().mayBeSupplied(name);
  }

  Expr inline(Definition function, ArgumentsContext actuals, Expressions caller) {
    List<ArgumentContext> dummies = function.tree.target.parts.get(0).list.items;
    if (dummies.size() != actuals.items.size()) {
      throw new SyntaxFailure("a statement function has the wrong number of arguments");
    }
    Map<String, Symbol> substitutes = new HashMap<>();
    for (int at = 0; at < dummies.size(); at++) {
      substitutes.put(
          Expressions.nameToken(dummies.get(at)).getText(),
          new Symbol.Substitute(Expressions.only(actuals.items.get(at)), caller));
    }
    steps = depth == 0 ? 0 : steps;
    return expand(function.tree.value, caller.in(function.scope.with(substitutes)));
  }

  /** Each use gets its own copy of the argument, so that expressions stay trees. */
  Expr substitute(Symbol.Substitute dummy) {
    return expand(dummy.actual(), dummy.caller());
  }

  private Expr expand(ExprContext tree, Expressions expressions) {
    if (depth >= MAX_DEPTH || ++steps > MAX_STEPS) {
      throw depth >= MAX_DEPTH
          ? SyntaxFailure.limit("statement functions are nested", MAX_DEPTH)
          : SyntaxFailure.limit("statement functions are expanded", MAX_STEPS);
    }
    depth++;
    try {
      return expressions.value(tree);
    } finally {
      depth--;
    }
  }
}
