package racefort.parser.semantics;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import racefort.ir.Attributes;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.LoopControl;
import racefort.ir.Seq;
import racefort.ir.Span;
import racefort.ir.Stmt;
import racefort.ir.Type;
import racefort.ir.Variable;
import racefort.parser.grammar.FortranParser;
import racefort.parser.grammar.FortranParser.ArgumentsContext;
import racefort.parser.grammar.FortranParser.AssociationContext;
import racefort.parser.grammar.FortranParser.AssociationsContext;
import racefort.parser.grammar.FortranParser.CountedLoopContext;
import racefort.parser.syntax.Head;
import racefort.parser.syntax.Lexeme;
import racefort.parser.syntax.StatementKind;
import racefort.parser.syntax.SyntaxFailure;

/**
 * Lowers Fortran's constructs. When an opening statement fails, an opaque one precedes a construct
 * with an unknown condition, so that what it holds is still nested and analysed.
 */
final class Constructs {
  private final BodyReader reader;

  Constructs(BodyReader reader) {
    this.reader = reader;
  }

  /** Reads the rest of the construct that {@code head} opens. */
  void read(Head head, Expressions expressions, List<Stmt> out) {
    Jumps.Open open = new Jumps.Open(endOf(head.kind()), head.constructName(), head.label(), null);
    reader.jumps.open.push(open);
    Stmt construct =
        switch (head.kind()) {
          case IF_THEN -> branches(head, expressions, out);
          case SELECT_CASE, SELECT_TYPE -> new Selection(reader, head, expressions).read(out);
          case WHERE_BLOCK -> where(head, expressions, out);
          case BLOCK -> block(head, expressions, out);
          default -> nest(head, open, expressions, out);
        };
    reader.jumps.open.pop();
    out.add(construct);
    if (open.end != StatementKind.END_DO) {
      close(head, open, out);
    }
    if (open.exitLabel != 0) {
      out.add(new Stmt.Label(open.exitLabel, reader.file.span(reader.position() - 1)));
    }
  }

  private static StatementKind endOf(StatementKind opening) {
    return switch (opening) {
      case IF_THEN -> StatementKind.END_IF;
      case SELECT_CASE, SELECT_TYPE -> StatementKind.END_SELECT;
      case WHERE_BLOCK -> StatementKind.END_WHERE;
      case FORALL_BLOCK -> StatementKind.END_FORALL;
      case ASSOCIATE -> StatementKind.END_ASSOCIATE;
      case BLOCK -> StatementKind.END_BLOCK;
      case IMAGE_BLOCK -> StatementKind.END_IMAGE_BLOCK;
      default -> StatementKind.END_DO;
    };
  }

  /** Steps over the construct's END, if a label has not ended it. */
  private void close(Head opening, Jumps.Open open, List<Stmt> out) {
    if (reader.justPassed(open.terminal)) {
      return;
    } else if (reader.peek() != open.end) {
      out.add(reader.report(new SyntaxFailure("the construct has no END"), opening.span()));
      return;
    }
    reader.jumps.place(reader.position(), out);
    Head end = reader.take();
    try {
      if (open.end != StatementKind.END_IMAGE_BLOCK) {
        end.trailingName();
      }
    } catch (SyntaxFailure failure) {
      out.add(reader.report(failure, end.span()));
    }
  }

  /** A condition, or after an opaque statement an unknown one. */
  static Expr condition(BodyReader reader, Head head, Expressions expressions, List<Stmt> out) {
    try {
      return Actions.condition(head, reader.parser, expressions);
    } catch (SyntaxFailure failure) {
      out.add(reader.report(failure, head.span()));
      return Expressions.unknown(head.span());
    }
  }

  /** Reads the arms in a loop and nests them from the last, since ELSE IF chains can be long. */
  private Stmt branches(Head opening, Expressions expressions, List<Stmt> out) {
    List<Stmt.If> arms = new ArrayList<>(1);
    for (Head head = opening; ; head = reader.take()) {
      Expr condition = condition(reader, head, expressions, out);
      List<Stmt> then = reader.block(expressions);
      arms.add(new Stmt.If(condition, Seq.copyOf(then), Seq.of(), head.span()));
      if (reader.peek() != StatementKind.ELSE_IF) {
        break;
      }
    }
    List<Stmt> otherwise = new ArrayList<>(0);
    for (int count = 0; reader.peek().constructEnd() == StatementKind.END_IF; count++) {
      if (reader.peek() == StatementKind.END_IF) {
        break;
      }
      Head head = reader.take();
      try {
        head.trailingName();
        if (count > 0) {
          throw Problems.unrecognized(head);
        }
      } catch (SyntaxFailure failure) {
        otherwise.add(reader.report(failure, head.span()));
      }
      otherwise.addAll(reader.block(expressions));
    }
    for (int at = arms.size() - 1; at >= 0; at--) {
      Stmt.If arm = arms.get(at);
      otherwise =
          Seq.of(new Stmt.If(arm.condition(), arm.then(), Seq.copyOf(otherwise), arm.span()));
    }
    return otherwise.get(0);
  }

  private Stmt where(Head opening, Expressions expressions, List<Stmt> out) {
    Expr mask = condition(reader, opening, expressions, out);
    List<Stmt> body = reader.block(expressions);
    while (reader.peek() == StatementKind.ELSEWHERE) {
      Head head = reader.take();
      Expr further = null;
      try {
        ArgumentsContext list = reader.parser.after(head).guard().list;
        further =
            list == null || list.items.isEmpty() ? null : expressions.value(list.items.get(0));
      } catch (SyntaxFailure failure) {
        body.add(reader.report(failure, head.span()));
      }
      body.add(new Stmt.Where(further, Seq.copyOf(reader.block(expressions)), head.span()));
    }
    return new Stmt.Where(mask, Seq.copyOf(body), opening.span());
  }

  private Stmt block(Head head, Expressions expressions, List<Stmt> out) {
    if (head.hasRest()) {
      out.add(reader.report(new SyntaxFailure("unexpected text after 'block'"), head.span()));
    }
    Scope scope = new Scope(expressions.names, reader.position() - 1);
    List<Stmt> body = BodyReader.failedDeclarations(scope);
    body.addAll(reader.block(expressions.in(scope)));
    Finalizers.ofLocals(scope, body);
    Seq<Variable> locals = Seq.copyOf(scope.declarations().locals());
    return new Stmt.Block(locals, Seq.copyOf(body), head.span());
  }

  /** A construct with one block. Nothing fails once the block is being read. */
  private Stmt nest(Head head, Jumps.Open open, Expressions expressions, List<Stmt> out) {
    Span span = head.span();
    try {
      FortranParser parser = reader.parser.after(head);
      switch (head.kind()) {
        case DO -> {
          CountedLoopContext tree = parser.countedLoop();
          LoopControl control = expressions.control(expressions.variable(tree.index), tree.bounds);
          return new Stmt.Do(control, body(head, open, expressions), span);
        }
        case DO_WHILE -> {
          Expr condition = head.hasRest() ? expressions.value(parser.condition().value) : null;
          return new Stmt.While(condition, body(head, open, expressions), span);
        }
        case DO_CONCURRENT, FORALL_BLOCK -> {
          ConcurrentHeader header = ConcurrentHeader.of(parser.concurrentHeader(), expressions);
          Seq<Stmt> body = body(head, open, header.inside());
          return head.kind() == StatementKind.FORALL_BLOCK
              ? new Stmt.Forall(header.controls(), header.mask(), body, span)
              : new Stmt.Concurrent(
                  header.controls(), header.mask(), header.locality(), body, span);
        }
        case ASSOCIATE -> {
          Seq<Variable> names = associateNames(parser.associations(), expressions);
          Expressions inside = expressions.in(expressions.names.with(names));
          return new Stmt.Associate(names, body(head, open, inside), span);
        }
        default -> {
          if (head.hasRest()) {
            new Transfer(head, reader, expressions).read(out);
          }
          return new Stmt.Block(Seq.of(), body(head, open, expressions), span);
        }
      }
    } catch (SyntaxFailure failure) {
      return failed(reader.report(failure, span), head, body(head, open, expressions), out);
    }
  }

  private static Stmt failed(Stmt.Opaque opaque, Head head, Seq<Stmt> body, List<Stmt> out) {
    if (head.kind() == StatementKind.DO_CONCURRENT) {
      // It must stay a construct, so that it is counted as undecided.
      List<Stmt> inside = new ArrayList<>(body);
      inside.add(0, opaque);
      return new Stmt.Concurrent(Seq.of(), null, Seq.of(), Seq.copyOf(inside), opaque.span());
    }
    out.add(opaque);
    return endOf(head.kind()) == StatementKind.END_DO
        ? new Stmt.While(Expressions.unknown(opaque.span()), body, opaque.span())
        : new Stmt.Block(Seq.of(), body, opaque.span());
  }

  private Seq<Stmt> body(Head head, Jumps.Open open, Expressions expressions) {
    List<Stmt> body = reader.block(expressions);
    if (open.end == StatementKind.END_DO) {
      close(head, open, body);
    }
    if (open.cycleLabel != 0) {
      body.add(new Stmt.Label(open.cycleLabel, reader.file.span(reader.position() - 1)));
    }
    return Seq.copyOf(body);
  }

  private static Seq<Variable> associateNames(AssociationsContext tree, Expressions expressions) {
    List<Variable> names = new ArrayList<>();
    for (AssociationContext item : tree.items) {
      if (item.name == null) {
        throw new SyntaxFailure("expected 'name => selector'");
      }
      Expr selector = expressions.value(item.selector);
      names.add(alias(item.name, selector, selector.type(), selector.rank()));
    }
    return Seq.copyOf(names);
  }

  static Variable alias(Token name, Expr selector, Type type, int rank) {
    Home home = new Home.Alias(selector);
    return new Variable(
        name.getText(),
        type,
        Types.openShape(rank),
        Attributes.NONE,
        home,
        Lexeme.span(name),
        null,
        null);
  }
}
