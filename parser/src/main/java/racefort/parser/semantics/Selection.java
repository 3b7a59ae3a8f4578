package racefort.parser.semantics;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import racefort.ir.Expr;
import racefort.ir.Seq;
import racefort.ir.Stmt;
import racefort.ir.Subscript;
import racefort.ir.Type;
import racefort.ir.Variable;
import racefort.parser.grammar.FortranParser;
import racefort.parser.grammar.FortranParser.ArgumentContext;
import racefort.parser.grammar.FortranParser.AssociationContext;
import racefort.parser.syntax.Head;
import racefort.parser.syntax.StatementKind;
import racefort.parser.syntax.SyntaxFailure;

/** Lowers one SELECT CASE, SELECT TYPE or SELECT RANK construct. */
final class Selection {

  private final BodyReader reader;
  private final Head opening;
  private final Expressions expressions;
  private Expr selector;

  /** The name by which the arms of SELECT TYPE or SELECT RANK know the selector. */
  private @Nullable Token name;

  Selection(BodyReader reader, Head opening, Expressions expressions) {
    this.reader = reader;
    this.opening = opening;
    this.expressions = expressions;
    this.selector = Expressions.unknown(opening.span());
  }

  Stmt read(List<Stmt> out) {
    if (opening.kind() == StatementKind.SELECT_CASE) {
      selector = Constructs.condition(reader, opening, expressions, out);
    } else {
      readAssociation(out);
    }
    // Only a template call, which may hide arms, can stand before the first.
    out.addAll(reader.block(expressions));
    List<Stmt.Arm> arms = new ArrayList<>();
    while (reader.peek() != StatementKind.END_SELECT
        && reader.peek().constructEnd() == StatementKind.END_SELECT) {
      arms.add(arm(reader.take()));
    }
    return new Stmt.Select(selector, Seq.copyOf(arms), opening.span());
  }

  private void readAssociation(List<Stmt> out) {
    try {
      AssociationContext item = reader.parser.after(opening).associations().items.get(0);
      selector = expressions.value(item.selector);
      boolean bare = Expressions.plainName(item.selector) != null;
      name = item.name != null ? item.name : bare ? item.selector.variable.name : null;
    } catch (SyntaxFailure failure) {
      out.add(reader.report(failure, opening.span()));
    }
  }

  private Stmt.Arm arm(Head guard) {
    List<Stmt> body = new ArrayList<>();
    Seq<Subscript> values = Seq.of();
    Type type = selector.type();
    int rank = selector.rank();
    try {
      FortranParser parser = reader.parser.after(guard);
      switch (guard.kind()) {
        case CASE -> values = expressions.subscripts(parser.guard().list.items);
        case TYPE_GUARD -> {
          Type named = TypeSyntax.of(parser.typeGuard().type).type(expressions.names);
          type = Types.withPolymorphism(named, guard.keyword().startsWith("class"));
        }
        case RANK_GUARD -> {
          for (ArgumentContext item : parser.guard().list.items) {
            rank = item.star != null ? 1 : Types.rank(expressions.value(item));
          }
        }
        default -> guard.trailingName();
      }
    } catch (SyntaxFailure failure) {
      body.add(reader.report(failure, guard.span()));
    }
    if (name == null) {
      body.addAll(reader.block(expressions));
    } else {
      Seq<Variable> names = Seq.of(Constructs.alias(name, selector, type, rank));
      List<Stmt> inner = reader.block(expressions.in(expressions.names.with(names)));
      body.add(new Stmt.Associate(names, Seq.copyOf(inner), guard.span()));
    }
    return new Stmt.Arm(guard.kind() == StatementKind.DEFAULT_GUARD, values, Seq.copyOf(body));
  }
}
