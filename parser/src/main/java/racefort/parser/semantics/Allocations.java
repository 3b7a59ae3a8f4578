package racefort.parser.semantics;

import java.util.ArrayList;
import java.util.List;
import racefort.ir.Expr;
import racefort.ir.Seq;
import racefort.ir.Span;
import racefort.ir.Stmt;
import racefort.ir.Type;
import racefort.parser.grammar.FortranParser.AllocationContext;
import racefort.parser.grammar.FortranParser.ArgumentContext;
import racefort.parser.grammar.FortranParser.ArgumentsContext;
import racefort.parser.grammar.FortranParser.DesignatorContext;
import racefort.parser.grammar.FortranParser.ExprContext;
import racefort.parser.syntax.SyntaxFailure;

/** Lowers ALLOCATE and DEALLOCATE. */
final class Allocations {
  private Allocations() {}

  static Stmt allocate(AllocationContext tree, Span span, Expressions expressions) {
    List<Stmt.Allocation> objects = new ArrayList<>();
    List<Expr> inputs = new ArrayList<>(0);
    List<Expr.Ref> outputs = new ArrayList<>(0);
    boolean sourced = false;
    if (tree.typed != null
        && Types.spelled(tree.first, expressions) instanceof Type.Text text
        && text.length() != null) {
      inputs.add(text.length());
    }
    ExprContext first = tree.typed != null ? tree.typed : tree.first;
    objects.add(withBounds(Expressions.designator(first), expressions));
    for (ArgumentContext item : tree.items) {
      String key = item.key == null ? "" : item.key.getText();
      switch (key) {
        case "" -> objects.add(withBounds(Expressions.designator(item), expressions));
        case "source", "mold", "stream" -> inputs.add(expressions.value(item));
        case "stat", "errmsg", "pinned" ->
            outputs.add(expressions.variable(Expressions.designator(item)));
        default -> throw new SyntaxFailure("unknown option '" + key + "'");
      }
      sourced |= key.equals("source");
    }
    return new Stmt.Allocate(
        Seq.copyOf(objects), sourced, Seq.copyOf(inputs), Seq.copyOf(outputs), span);
  }

  static Stmt.Deallocate deallocate(ArgumentsContext list, Span span, Expressions expressions) {
    List<Expr.Ref> objects = new ArrayList<>();
    List<Expr.Ref> outputs = new ArrayList<>(0);
    for (ArgumentContext item : list.items) {
      (item.key == null ? objects : outputs)
          .add(expressions.variable(Expressions.designator(item)));
    }
    return new Stmt.Deallocate(Seq.copyOf(objects), Seq.copyOf(outputs), span);
  }

  /** Splits {@code a(i)%b(0:n)[*]} into the object and the bounds that it is given. */
  static Stmt.Allocation withBounds(DesignatorContext tree, Expressions expressions) {
    int count = tree.parts.size();
    if (count > 0 && tree.parts.get(count - 1).image != null) {
      count--;
    }
    ArgumentsContext bounds = count == 0 ? null : tree.parts.get(count - 1).list;
    return bounds == null
        ? new Stmt.Allocation(Designator.prefix(tree, count, expressions), Seq.of())
        : new Stmt.Allocation(
            Designator.prefix(tree, count - 1, expressions), expressions.shape(bounds));
  }
}
