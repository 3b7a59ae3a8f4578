package racefort.parser.semantics;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.ir.Clause;
import racefort.ir.Directive;
import racefort.ir.Expr;
import racefort.ir.Leaf;
import racefort.ir.Seq;
import racefort.ir.Span;
import racefort.ir.Stmt;
import racefort.parser.grammar.FortranParser.ExprContext;
import racefort.parser.openmp.DirectiveParser;
import racefort.parser.openmp.FortranScope;
import racefort.parser.openmp.ParsedDirective;
import racefort.parser.syntax.Scan;
import racefort.parser.syntax.StatementKind;
import racefort.parser.syntax.SyntaxFailure;

/** Nests executable OpenMP directives with the statements that they apply to. */
final class Regions {
  /** Lowers the expressions in a directive's clauses. */
  private record ClauseScope(BodyReader reader, Expressions expressions) implements FortranScope {
    @Override
    public @Nullable Expr expression(int from, int to) {
      try {
        ExprContext tree = reader.parser.at(from, to).expression().value;
        return expressions.value(tree);
      } catch (SyntaxFailure becomesTheDirectivesProblem) {
        return null;
      }
    }

    @Override
    public Seq<Expr> commonMembers(String block, Span span) {
      List<Expr> members = new ArrayList<>();
      for (Entity member : expressions.names.scope().commonMembers(block)) {
        members.add(Designator.whole(member.variable(), span));
      }
      return Seq.copyOf(members);
    }
  }

  private final BodyReader reader;
  private @Nullable ParsedDirective parsed;
  private int parsedStatement;
  private @Nullable Expressions parsedIn;

  Regions(BodyReader reader) {
    this.reader = reader;
  }

  private ParsedDirective parse(int statement, Expressions expressions) {
    if (parsed == null || parsedStatement != statement || parsedIn != expressions) {
      parsed = DirectiveParser.parse(reader.file, statement, new ClauseScope(reader, expressions));
      parsedStatement = statement;
      parsedIn = expressions;
    }
    return parsed;
  }

  private ParsedDirective.@Nullable End endAt(int statement, Expressions expressions) {
    return reader.kindAt(statement) == StatementKind.DIRECTIVE
            && Scan.words(reader.file.text(), reader.file.start(statement), "end") >= 0
            && parse(statement, expressions) instanceof ParsedDirective.End end
        ? end
        : null;
  }

  private boolean closes(int statement, Directive directive, Expressions expressions) {
    ParsedDirective.End end = endAt(statement, expressions);
    return end != null && end.closes(directive);
  }

  /** Whether the next statement is the END of a region that is open. */
  boolean atOpenEnd(Expressions expressions) {
    for (Jumps.Open open : reader.jumps.open) {
      if (open.directive != null && closes(reader.position(), open.directive, expressions)) {
        return true;
      }
    }
    return false;
  }

  /** Reads the next directive and what it applies to. */
  void read(Expressions expressions, List<Stmt> out) {
    Span span = reader.file.span(reader.position());
    ParsedDirective next = parse(reader.position(), expressions);
    reader.skip();
    if (!(next instanceof ParsedDirective.Begin begin)) {
      out.add(reader.report(new SyntaxFailure("the END directive closes nothing"), span));
      return;
    }
    Directive directive = begin.directive();
    List<Stmt> body = new ArrayList<>();
    String problem =
        switch (begin.association()) {
          case STANDALONE -> null;
          case LOOP -> readLoop(expressions, body);
          case STATEMENT -> readAtomic(directive, expressions, body);
          case BLOCK -> readBlock(directive, expressions, body);
        };
    ParsedDirective.End end = endAt(afterDeclaratives(reader.position()), expressions);
    if (end != null && end.closes(directive) && takesEnd(begin)) {
      skipDeclaratives();
      reader.skip();
      directive = end.complete(directive);
    }
    if (problem != null && directive.problem() == null) {
      directive =
          new Directive(
              directive.leaves(),
              directive.clauses(),
              directive.name(),
              problem,
              span,
              directive.end());
    }
    if (directive.problem() != null) {
      reader.report(new SyntaxFailure(directive.problem()), span);
    }
    out.add(nest(directive, body));
  }

  private static boolean takesEnd(ParsedDirective.Begin begin) {
    return begin.association() != ParsedDirective.Association.STANDALONE;
  }

  private int afterDeclaratives(int statement) {
    while (reader.kindAt(statement) == StatementKind.DECLARATIVE_DIRECTIVE) {
      statement++;
    }
    return statement;
  }

  private void skipDeclaratives() {
    while (reader.peek() == StatementKind.DECLARATIVE_DIRECTIVE) {
      reader.skip();
    }
  }

  // Each of the next three returns what is wrong with the statements that follow, if anything.

  private @Nullable String readLoop(Expressions expressions, List<Stmt> body) {
    skipDeclaratives();
    StatementKind kind = reader.peek();
    boolean loop = kind == StatementKind.DO || kind == StatementKind.DO_CONCURRENT;
    boolean nested =
        kind == StatementKind.DIRECTIVE
            && parse(reader.position(), expressions) instanceof ParsedDirective.Begin begin
            && begin.association() == ParsedDirective.Association.LOOP;
    if (loop || nested || kind == StatementKind.DO_WHILE) {
      reader.statement(expressions, body);
    }
    return loop || nested ? null : "no counted DO follows the directive";
  }

  private @Nullable String readAtomic(
      Directive directive, Expressions expressions, List<Stmt> body) {
    if (reader.atBlockEnd(expressions) || reader.peek() == StatementKind.DIRECTIVE) {
      return "no statement follows the directive";
    }
    boolean assigns = reader.peek() == StatementKind.ASSIGNMENT;
    reader.statement(expressions, body);
    boolean captures = false;
    for (Clause clause : directive.clauses()) {
      captures |= clause.kind() == Clause.Kind.ATOMIC_FORM && clause.words().contains("capture");
    }
    if (captures
        && reader.peek() != StatementKind.DIRECTIVE
        && !reader.atBlockEnd(expressions)
        && (assigns || closes(reader.position() + 1, directive, expressions))) {
      reader.statement(expressions, body);
    }
    return null;
  }

  private @Nullable String readBlock(
      Directive directive, Expressions expressions, List<Stmt> body) {
    if (reader.peek() == StatementKind.BLOCK) {
      reader.statement(expressions, body);
      if (!endsLater(directive, expressions)) {
        return null;
      }
    }
    reader.jumps.open.push(new Jumps.Open(StatementKind.DIRECTIVE, "", 0, directive));
    body.addAll(reader.block(expressions));
    reader.jumps.open.pop();
    return closes(reader.position(), directive, expressions) ? null : "it has no END directive";
  }

  /** Whether a region that starts with a BLOCK goes on after it, as older code's may. */
  private boolean endsLater(Directive directive, Expressions expressions) {
    for (Jumps.Open open : reader.jumps.open) {
      if (open.directive != null && open.directive.leaves().equals(directive.leaves())) {
        return false;
      }
    }
    for (int at = reader.position(); reader.kindAt(at) != StatementKind.END; at++) {
      if (closes(at, directive, expressions)) {
        return true;
      } else if (reader.kindAt(at) == StatementKind.DIRECTIVE
          && DirectiveParser.parse(reader.file, at, NoScope.INSTANCE)
              instanceof ParsedDirective.Begin begin
          && begin.directive().leaves().equals(directive.leaves())) {
        return false;
      }
    }
    return false;
  }

  /** For looking ahead, where the names are not known yet. */
  private enum NoScope implements FortranScope {
    INSTANCE;

    @Override
    public @Nullable Expr expression(int from, int to) {
      return null;
    }

    @Override
    public Seq<Expr> commonMembers(String block, Span span) {
      return Seq.of();
    }
  }

  private static Stmt nest(Directive directive, List<Stmt> statements) {
    List<Leaf> leaves = directive.leaves();
    List<Stmt> body =
        leaves.get(leaves.size() - 1) == Leaf.SECTIONS
            ? sections(directive, statements)
            : Seq.copyOf(statements);
    for (int at = leaves.size() - 1; at >= 0; at--) {
      body = Seq.of(new Stmt.Omp(leaves.get(at), directive, Seq.copyOf(body)));
    }
    return body.get(0);
  }

  /** Gathers the statements between SECTION directives; the first need not have one. */
  private static Seq<Stmt> sections(Directive whole, List<Stmt> statements) {
    List<Stmt> sections = new ArrayList<>();
    for (int start = 0; start < statements.size(); ) {
      Directive directive = sectionOf(statements.get(start));
      int end = directive == null ? start : ++start;
      while (end < statements.size() && sectionOf(statements.get(end)) == null) {
        end++;
      }
      if (directive == null) {
        directive = new Directive(Seq.of(Leaf.SECTION), Seq.of(), "", null, whole.span(), null);
      }
      sections.add(
          new Stmt.Omp(Leaf.SECTION, directive, Seq.copyOf(statements.subList(start, end))));
      start = end;
    }
    return Seq.copyOf(sections);
  }

  private static @Nullable Directive sectionOf(Stmt stmt) {
    return stmt instanceof Stmt.Omp omp && omp.leaf() == Leaf.SECTION ? omp.directive() : null;
  }
}
