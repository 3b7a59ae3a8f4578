package racefort.parser.semantics;

import java.util.ArrayList;
import java.util.List;
import racefort.ir.Seq;
import racefort.ir.Span;
import racefort.ir.Stmt;
import racefort.parser.index.Unit;
import racefort.parser.source.PrescannedFile;
import racefort.parser.syntax.Classifier;
import racefort.parser.syntax.Head;
import racefort.parser.syntax.StatementKind;
import racefort.parser.syntax.StatementParser;
import racefort.parser.syntax.SyntaxFailure;

/**
 * Walks a procedure's statements and nests them into blocks. Each is parsed, lowered and dropped in
 * turn, and one that fails becomes opaque without disturbing the rest.
 */
final class BodyReader {
  /** How deep constructs may nest. */
  static final int MAX_DEPTH = 300;

  final Scope scope;
  final PrescannedFile file;
  final StatementParser parser;
  final Jumps jumps;
  private final Unit unit;
  private final Actions actions = new Actions(this);
  private final Constructs constructs = new Constructs(this);
  private final Regions regions = new Regions(this);

  /** The next statement. */
  private int at;

  /** The label of the last statement read, which may have ended loops. */
  private int lastLabel;

  private int depth;

  /** Where an ENTRY's body is entered, when it cannot simply start there. */
  private int entryLabel;

  private BodyReader(Scope scope) {
    this.scope = scope;
    this.unit = scope.unit();
    this.file = unit.file();
    this.parser = new StatementParser(file);
    this.jumps = new Jumps(unit);
  }

  static Seq<Stmt> lower(Scope scope) {
    List<Stmt> body = failedDeclarations(scope);
    try {
      body.addAll(new BodyReader(scope).readAll());
    } catch (TooDeep tooDeep) {
      SyntaxFailure failure = SyntaxFailure.limit("constructs are nested", MAX_DEPTH);
      body.add(scope.linker.problems.report(failure, scope.unit().file().span(tooDeep.statement)));
    }
    return Seq.copyOf(body);
  }

  static List<Stmt> failedDeclarations(Scope scope) {
    List<Stmt> failures = new ArrayList<>(scope.imports().failures);
    failures.addAll(scope.declarations().failures);
    return failures;
  }

  private static final class TooDeep extends RuntimeException {
    private static final long serialVersionUID = 1;

    final int statement;

    TooDeep(int statement) {
      super(null, null, false, false);
      this.statement = statement;
    }
  }

  private List<Stmt> readAll() {
    int from = unit.subprogram() == null ? unit.first() : unit.header();
    List<Stmt> body = readFrom(from);
    if (jumps.earliestTarget() < from) {
      from = unit.first();
      entryLabel = jumps.makeLabel();
      body = readFrom(from);
    }
    return jumps.needsAnotherPass() ? readFrom(from) : body;
  }

  private List<Stmt> readFrom(int from) {
    at = from;
    lastLabel = 0;
    List<Stmt> body = new ArrayList<>();
    Finalizers.ofOutputs(scope, body);
    if (entryLabel != 0) {
      body.add(new Stmt.Jump(Seq.of(entryLabel), null, false, unit.span()));
    }
    body.addAll(block(new Expressions(scope)));
    if (unit.last() < file.size()) {
      jumps.place(unit.last(), body);
    }
    Finalizers.ofLocals(scope, body);
    return body;
  }

  int position() {
    return at;
  }

  /** The kind of the next statement, or END after the last. */
  StatementKind peek() {
    return kindAt(at);
  }

  StatementKind kindAt(int statement) {
    return statement < unit.last() ? unit.index().kind(statement) : StatementKind.END;
  }

  /** Steps over the next statement, and returns it. */
  Head take() {
    lastLabel = file.label(at);
    return Classifier.classify(file, at++);
  }

  /** Steps over a directive or a declaration. */
  void skip() {
    at = Specification.next(unit, at);
  }

  /** Whether the last statement read was the one with this label. */
  boolean justPassed(int label) {
    return label != 0 && lastLabel == label;
  }

  /** The statements up to one that closes an open construct. */
  List<Stmt> block(Expressions expressions) {
    List<Stmt> out = new ArrayList<>();
    while (!atBlockEnd(expressions)) {
      statement(expressions, out);
    }
    return out;
  }

  boolean atBlockEnd(Expressions expressions) {
    if (at >= unit.last() || (lastLabel != 0 && jumps.endsLoop(lastLabel))) {
      return true;
    }
    StatementKind kind = peek();
    if (kind == StatementKind.DIRECTIVE) {
      return regions.atOpenEnd(expressions);
    } else if (kind.role() == StatementKind.Role.CLOSING) {
      for (Jumps.Open construct : jumps.open) {
        if (construct.end == kind.constructEnd()) {
          return true;
        }
      }
    }
    return false;
  }

  /** Lowers the next statement, or the whole construct that it opens. */
  void statement(Expressions expressions, List<Stmt> out) {
    int statement = at;
    StatementKind kind = peek();
    jumps.place(statement, out);
    if (++depth > MAX_DEPTH) {
      throw new TooDeep(statement);
    }
    switch (kind.role()) {
      case STRUCTURE, DECLARATION -> {
        if (entryLabel != 0 && statement == unit.header()) {
          out.add(new Stmt.Label(entryLabel, unit.span()));
        }
        skip();
      }
      case OPENING -> {
        if (kind == StatementKind.DIRECTIVE) {
          regions.read(expressions, out);
        } else {
          constructs.read(take(), expressions, out);
        }
      }
      case ACTION, CLOSING -> action(kind, take(), statement, expressions, out);
    }
    depth--;
  }

  private void action(
      StatementKind kind, Head head, int statement, Expressions expressions, List<Stmt> out) {
    if (kind == StatementKind.SKIPPED) {
      boolean templated = file.kind(statement) == PrescannedFile.Kind.TEMPLATED;
      out.add(new Stmt.Opaque(templated ? "a template call" : "past a limit", head.span()));
      return;
    }
    try {
      actions.read(head, statement, expressions, out);
    } catch (SyntaxFailure failure) {
      out.add(report(failure, head.span()));
    }
  }

  Stmt.Opaque report(SyntaxFailure failure, Span span) {
    return scope.linker.problems.report(failure, span);
  }
}
