package racefort.parser.semantics;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import racefort.ir.Callee;
import racefort.ir.Expr;
import racefort.ir.Seq;
import racefort.ir.Span;
import racefort.ir.Stmt;
import racefort.ir.Type;
import racefort.parser.grammar.FortranParser;
import racefort.parser.grammar.FortranParser.ArgumentContext;
import racefort.parser.grammar.FortranParser.ArgumentsContext;
import racefort.parser.grammar.FortranParser.ArithmeticIfContext;
import racefort.parser.grammar.FortranParser.AssignmentContext;
import racefort.parser.grammar.FortranParser.CallContext;
import racefort.parser.grammar.FortranParser.GoToContext;
import racefort.parser.grammar.FortranParser.LabelsContext;
import racefort.parser.grammar.FortranParser.PartContext;
import racefort.parser.syntax.Classifier;
import racefort.parser.syntax.Head;
import racefort.parser.syntax.StatementKind;
import racefort.parser.syntax.StatementParser;
import racefort.parser.syntax.SyntaxFailure;

/** Lowers the statements that open no construct. */
final class Actions {
  private final BodyReader reader;

  Actions(BodyReader reader) {
    this.reader = reader;
  }

  void read(Head head, int statement, Expressions expressions, List<Stmt> out) {
    Span span = head.span();
    switch (head.kind()) {
      case ASSIGNMENT -> assignment(after(head).assignment(), span, expressions, out);
      case CALL -> call(after(head).call(), span, expressions, out);
      case IF -> {
        Expr condition = condition(head, reader.parser, expressions);
        out.add(new Stmt.If(condition, controlled(head, statement, expressions), Seq.of(), span));
      }
      case WHERE -> {
        Expr mask = condition(head, reader.parser, expressions);
        out.add(new Stmt.Where(mask, controlled(head, statement, expressions), span));
      }
      case FORALL -> {
        ConcurrentHeader header = ConcurrentHeader.of(after(head).concurrentHeader(), expressions);
        Seq<Stmt> body = controlled(head, statement, header.inside());
        out.add(new Stmt.Forall(header.controls(), header.mask(), body, span));
      }
      case ALLOCATE -> out.add(Allocations.allocate(after(head).allocation(), span, expressions));
      case DEALLOCATE -> {
        Stmt.Deallocate freed =
            Allocations.deallocate(after(head).parenthesized().list, span, expressions);
        for (Expr.Ref object : freed.objects()) {
          Finalizers.ofObject(object, span, reader.scope, out);
        }
        out.add(freed);
      }
      case NULLIFY -> {
        for (ArgumentContext item : after(head).parenthesized().list.items) {
          Expr.Ref pointer = expressions.variable(Expressions.designator(item));
          out.add(new Stmt.PointerAssign(pointer, Seq.of(), null, span));
        }
      }
      case TRANSFER -> new Transfer(head, reader, expressions).read(out);
      case CONTINUE -> {
        if (head.hasRest()) {
          throw new SyntaxFailure("unexpected text after 'continue'");
        }
      }
      case RETURN -> {
        if (head.hasRest()) {
          Expr selector = expressions.value(after(head).expression().value);
          out.add(new Stmt.Transfer("return", Seq.of(selector), Seq.of(), span));
        }
        Finalizers.ofLocals(reader.scope, out);
        out.add(new Stmt.Return(span));
      }
      case STOP -> out.add(new Stmt.Stop(expressions.optional(after(head).stopCode().code), span));
      default -> out.add(jump(head, span, expressions));
    }
  }

  private FortranParser after(Head head) {
    return reader.parser.after(head);
  }

  /** What IF, WHERE, DO WHILE or SELECT CASE has in parentheses. */
  static Expr condition(Head head, StatementParser parser, Expressions expressions) {
    return expressions.value(parser.after(head).condition().value);
  }

  /** The one statement that a one-line IF, WHERE or FORALL controls. */
  private Seq<Stmt> controlled(Head head, int statement, Expressions expressions) {
    Head inner = Classifier.controlled(head, statement);
    List<Stmt> out = new ArrayList<>(1);
    try {
      boolean allowed =
          head.kind() == StatementKind.IF
              ? inner.kind() != StatementKind.IF
              : inner.kind() == StatementKind.ASSIGNMENT;
      if (!allowed) {
        throw Problems.unrecognized(inner);
      }
      read(inner, statement, expressions, out);
    } catch (SyntaxFailure failure) {
      out.add(reader.report(failure, inner.span()));
    }
    return Seq.copyOf(out);
  }

  private void assignment(
      AssignmentContext tree, Span span, Expressions expressions, List<Stmt> out) {
    if (tree.op.getType() == FortranParser.ARROW) {
      out.add(pointerAssignment(tree, span, expressions));
    } else if (!definesStatementFunction(tree, expressions.names)) {
      Expr target = expressions.target(tree.target);
      Stmt assignment =
          Operators.assignment(target, expressions.value(tree.value), span, expressions.names);
      if (assignment instanceof Stmt.Assign) {
        Finalizers.ofObject(target, span, reader.scope, out);
      }
      out.add(assignment);
    }
  }

  private boolean definesStatementFunction(AssignmentContext tree, Names names) {
    if (reader.scope.declarations().statementFunctions.isEmpty()) {
      return false;
    }
    String name = tree.target.name.getText();
    StatementFunctions.Definition function =
        StatementFunctions.find(name, names.find(name), reader.scope);
    return function != null && function.tree().start.getStartIndex() == tree.start.getStartIndex();
  }

  private static Stmt pointerAssignment(
      AssignmentContext tree, Span span, Expressions expressions) {
    Stmt.Allocation pointer = Allocations.withBounds(tree.target, expressions);
    Expr target = expressions.argument(tree.value);
    boolean isNull =
        target instanceof Expr.Call call
            && call.callee() instanceof Callee.Intrinsic intrinsic
            && intrinsic.name().equals("null");
    return new Stmt.PointerAssign(pointer.object(), pointer.bounds(), isNull ? null : target, span);
  }

  private void call(CallContext tree, Span span, Expressions expressions, List<Stmt> out) {
    ArgumentsContext list = tree.list;
    if (tree.launch != null) {
      List<Expr> configuration = new ArrayList<>();
      for (ArgumentContext item : tree.launch.items) {
        if (item.value != null) {
          configuration.add(expressions.value(item));
        }
      }
      out.add(new Stmt.Transfer("launch", Seq.copyOf(configuration), Seq.of(), span));
      if (list != null) {
        PartContext arguments = new PartContext(tree.target, 0);
        arguments.list = list;
        arguments.stop = list.stop;
        tree.target.parts.add(arguments);
      }
    }
    if (!(Designator.lower(tree.target, Designator.Usage.SUBROUTINE, expressions)
        instanceof Expr.Call call)) {
      throw new SyntaxFailure("expected a subroutine");
    }
    out.add(new Stmt.Invoke(call, span));
    List<PartContext> parts = tree.target.parts;
    list = parts.isEmpty() ? null : parts.get(parts.size() - 1).list;
    List<Integer> returns = new ArrayList<>(0);
    for (int at = 0; list != null && at < list.items.size(); at++) {
      if (list.items.get(at).label != null) {
        returns.add(reader.jumps.target(list.items.get(at).label));
      }
    }
    if (!returns.isEmpty()) {
      out.add(new Stmt.Jump(Seq.copyOf(returns), null, true, span));
    }
  }

  private Stmt jump(Head head, Span span, Expressions expressions) {
    Jumps jumps = reader.jumps;
    return switch (head.kind()) {
      case CYCLE -> new Stmt.Jump(Seq.of(jumps.cycle(head.trailingName())), null, false, span);
      case EXIT -> new Stmt.Jump(Seq.of(jumps.exit(head.trailingName())), null, false, span);
      case GO_TO -> goTo(after(head).goTo(), span, expressions);
      case ARITHMETIC_IF -> {
        ArithmeticIfContext tree = after(head).arithmeticIf();
        Expr selector = expressions.value(tree.value);
        yield new Stmt.Jump(targets(tree.targets), selector, false, span);
      }
      case ASSIGN_LABEL -> {
        Expr variable =
            expressions.variable(Expressions.designator(after(head).expression().value));
        yield new Stmt.Assign(
            variable, new Expr.Int(head.label(), Type.Intrinsic.INTEGER, span), span);
      }
      default -> throw Problems.unrecognized(head);
    };
  }

  private Stmt goTo(GoToContext tree, Span span, Expressions expressions) {
    if (tree.label != null) {
      return new Stmt.Jump(Seq.of(reader.jumps.target(tree.label)), null, false, span);
    } else if (tree.selector != null) {
      return new Stmt.Jump(targets(tree.targets), expressions.value(tree.selector), true, span);
    }
    Seq<Integer> labels =
        tree.targets != null ? targets(tree.targets) : reader.jumps.assignedTargets();
    return new Stmt.Jump(labels, expressions.variable(tree.variable), false, span);
  }

  private Seq<Integer> targets(LabelsContext labels) {
    List<Integer> targets = new ArrayList<>();
    for (Token label : labels.items) {
      targets.add(reader.jumps.target(label));
    }
    return Seq.copyOf(targets);
  }
}
