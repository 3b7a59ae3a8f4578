package racefort.parser.semantics;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import racefort.ir.Inventory;
import racefort.ir.Seq;
import racefort.ir.Span;
import racefort.ir.Stmt;
import racefort.parser.syntax.Head;
import racefort.parser.syntax.StatementKind;
import racefort.parser.syntax.SyntaxFailure;

/** The problems met while lowering: each once, in the order of their places. Thread-safe. */
final class Problems implements Comparator<Inventory.Problem> {
  private final Set<Inventory.Problem> problems = new TreeSet<>(this);

  synchronized void report(Inventory.Problem.Kind kind, String subject, Span span) {
    problems.add(new Inventory.Problem(kind, subject, span));
  }

  /** Reports a statement that failed, and returns what stands for it. */
  Stmt.Opaque report(SyntaxFailure failure, Span span) {
    report(failure.kind(), failure.reason(), span);
    return new Stmt.Opaque(failure.reason(), span);
  }

  /** These and some others. */
  synchronized List<Inventory.Problem> with(List<Inventory.Problem> others) {
    Set<Inventory.Problem> all = new TreeSet<>(this);
    all.addAll(problems);
    all.addAll(others);
    return Seq.copyOf(all);
  }

  @Override
  public int compare(Inventory.Problem one, Inventory.Problem other) {
    int order = one.span().compareTo(other.span());
    if (order == 0) {
      order = one.kind().compareTo(other.kind());
    }
    return order != 0 ? order : one.subject().compareTo(other.subject());
  }

  /** Why a statement of no known kind, or one that is out of place, is not understood. */
  static SyntaxFailure unrecognized(Head head) {
    if (head.looksLikeMacro()) {
      return new SyntaxFailure("an unknown statement macro", Inventory.Problem.Kind.TEMPLATED);
    }
    return new SyntaxFailure(
        head.kind() == StatementKind.UNKNOWN
            ? "not a Fortran statement"
            : "the statement is out of place");
  }
}
