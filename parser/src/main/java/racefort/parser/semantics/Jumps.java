package racefort.parser.semantics;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import racefort.ir.Directive;
import racefort.ir.Seq;
import racefort.ir.Stmt;
import racefort.parser.index.Unit;
import racefort.parser.syntax.Classifier;
import racefort.parser.syntax.Head;
import racefort.parser.syntax.Scan;
import racefort.parser.syntax.StatementKind;
import racefort.parser.syntax.SyntaxFailure;

/** The labels of one body, and the constructs that are open as it is read. */
final class Jumps {
  /** Statement labels have at most five digits. */
  private static final int FIRST_MADE_LABEL = 100_000;

  /** A construct whose end has not come yet. */
  static final class Open {
    /** Its END statement; DIRECTIVE for an OpenMP construct. */
    final StatementKind end;

    final String name;

    /** The label of the statement that ends a DO, or 0. */
    final int terminal;

    final @Nullable Directive directive;
    int cycleLabel;
    int exitLabel;

    Open(StatementKind end, String name, int terminal, @Nullable Directive directive) {
      this.end = end;
      this.name = name;
      this.terminal = terminal;
      this.directive = directive;
    }
  }

  /** The innermost first. */
  final Deque<Open> open = new ArrayDeque<>();

  private final Unit unit;
  private final Set<Integer> targets = new HashSet<>();
  private final Set<Integer> passedOver = new HashSet<>();
  private @Nullable Map<Integer, Integer> statements;
  private int madeLabels;
  private boolean missedTarget;
  private int earliestTarget = Integer.MAX_VALUE;

  Jumps(Unit unit) {
    this.unit = unit;
  }

  /** Whether a jump went back to a label that had been passed over; then it starts afresh. */
  boolean needsAnotherPass() {
    boolean missed = missedTarget;
    missedTarget = false;
    passedOver.clear();
    return missed;
  }

  /** The number of the first statement that is jumped to. */
  int earliestTarget() {
    return earliestTarget;
  }

  /** Adds a statement's label, if it has one that is jumped to. */
  void place(int statement, List<Stmt> out) {
    int label = unit.file().label(statement);
    if (label != 0 && targets.contains(label)) {
      out.add(new Stmt.Label(label, unit.file().span(statement)));
    } else if (label != 0) {
      passedOver.add(label);
    }
  }

  int target(Token digits) {
    return target(
        Scan.number(unit.file().text(), digits.getStartIndex(), digits.getStopIndex() + 1));
  }

  int target(int label) {
    Integer statement = statements().get(label);
    if (statement == null) {
      throw new SyntaxFailure("no statement has the label " + label);
    }
    // Where several loops share a CONTINUE, each jump to it means the loop that the jump is in.
    StatementKind kind = unit.index().kind(statement);
    if (kind == StatementKind.CONTINUE || kind == StatementKind.END_DO) {
      for (Open construct : open) {
        if (construct.terminal == label) {
          return cycleLabel(construct);
        }
      }
    }
    earliestTarget = Math.min(earliestTarget, statement);
    missedTarget |= passedOver.contains(label);
    targets.add(label);
    return label;
  }

  /** The labels to which an assigned GO TO without a list may go. */
  Seq<Integer> assignedTargets() {
    Set<Integer> labels = new TreeSet<>();
    for (int at = unit.first(); at < unit.last(); at++) {
      StatementKind kind = unit.index().kind(at);
      if (kind == StatementKind.ASSIGN_LABEL || kind == StatementKind.IF) {
        Head head = Classifier.classify(unit.file(), at);
        head = kind == StatementKind.IF ? Classifier.controlled(head, at) : head;
        Integer statement = statements().get(head.label());
        if (statement != null && unit.index().kind(statement) != StatementKind.FORMAT) {
          labels.add(target(head.label()));
        }
      }
    }
    return Seq.copyOf(labels);
  }

  private Map<Integer, Integer> statements() {
    if (statements == null) {
      statements = new HashMap<>();
      int end = Math.min(unit.last() + 1, unit.file().size());
      for (int at = unit.first(); at < end; at++) {
        if (unit.file().label(at) != 0) {
          statements.put(unit.file().label(at), at);
        }
      }
    }
    return statements;
  }

  int cycle(String name) {
    return cycleLabel(construct(name));
  }

  private int cycleLabel(Open loop) {
    loop.cycleLabel = loop.cycleLabel != 0 ? loop.cycleLabel : makeLabel();
    return loop.cycleLabel;
  }

  int exit(String name) {
    Open construct = construct(name);
    construct.exitLabel = construct.exitLabel != 0 ? construct.exitLabel : makeLabel();
    return construct.exitLabel;
  }

  int makeLabel() {
    return FIRST_MADE_LABEL + madeLabels++;
  }

  /** The construct of a name, or for an empty one the innermost loop. */
  private Open construct(String name) {
    for (Open construct : open) {
      if (name.isEmpty() ? construct.end == StatementKind.END_DO : name.equals(construct.name)) {
        return construct;
      }
    }
    throw new SyntaxFailure(name.isEmpty() ? "no loop is open" : "'" + name + "' is not open");
  }

  /** Whether a label ends a DO that is open. */
  boolean endsLoop(int label) {
    for (Open construct : open) {
      if (construct.terminal == label) {
        return true;
      }
    }
    return false;
  }
}
