package racefort.parser.semantics;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.ir.Clause;
import racefort.ir.Expr;
import racefort.ir.LoopControl;
import racefort.ir.Seq;
import racefort.ir.Span;
import racefort.ir.Type;
import racefort.ir.Variable;
import racefort.parser.grammar.FortranParser.ConcurrentControlContext;
import racefort.parser.grammar.FortranParser.ConcurrentHeaderContext;
import racefort.parser.grammar.FortranParser.DesignatorContext;
import racefort.parser.grammar.FortranParser.LocalityContext;
import racefort.parser.syntax.Lexeme;
import racefort.parser.syntax.SyntaxFailure;

/**
 * The header of a DO CONCURRENT or FORALL.
 *
 * @param inside lowers the body, where the indices hide other variables of their names
 */
record ConcurrentHeader(
    Seq<LoopControl> controls, @Nullable Expr mask, Seq<Clause> locality, Expressions inside) {

  static ConcurrentHeader of(ConcurrentHeaderContext tree, Expressions outside) {
    Type type = tree.type == null ? null : TypeSyntax.of(tree.type).type(outside.names);
    List<LoopControl> controls = new ArrayList<>();
    List<Variable> indices = new ArrayList<>();
    for (ConcurrentControlContext control : tree.controls) {
      Expr.Ref index = outside.constructIndex(control.index, type);
      indices.add(index.base());
      Expr first = outside.value(control.first);
      Expr last = outside.value(control.last);
      controls.add(new LoopControl(index, first, last, outside.optional(control.step)));
    }
    List<Clause> locality = new ArrayList<>();
    for (LocalityContext spec : tree.specs) {
      locality.add(clause(spec, outside));
    }
    Expressions inside = outside.in(outside.names.with(indices));
    return new ConcurrentHeader(
        Seq.copyOf(controls), inside.optional(tree.mask), Seq.copyOf(locality), inside);
  }

  private static Clause clause(LocalityContext spec, Expressions outside) {
    String word = spec.name.getText();
    Span span = Lexeme.span(spec);
    Clause.Kind kind =
        switch (word) {
          case "local" -> Clause.Kind.PRIVATE;
          case "local_init" -> Clause.Kind.FIRSTPRIVATE;
          case "shared" -> Clause.Kind.SHARED;
          case "reduce" -> Clause.Kind.REDUCTION;
          case "default" -> Clause.Kind.DEFAULT;
          default -> throw new SyntaxFailure("unknown locality '" + word + "'");
        };
    if (kind == Clause.Kind.DEFAULT) {
      return new Clause(kind, Seq.of("none"), Seq.of(), Seq.of(), span);
    }
    List<Expr> items = new ArrayList<>();
    for (DesignatorContext item : spec.items) {
      items.add(outside.variable(item));
    }
    Seq<String> words = spec.op == null ? Seq.of() : Seq.of(Operators.spelling(spec.op));
    return new Clause(kind, words, Seq.copyOf(items), Seq.of(), span);
  }
}
