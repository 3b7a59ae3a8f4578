package racefort.parser.semantics;

import java.util.ArrayList;
import java.util.List;
import racefort.parser.index.FileIndex;
import racefort.parser.index.Unit;
import racefort.parser.source.PrescannedFile;
import racefort.parser.syntax.Scan;
import racefort.parser.syntax.StatementKind;

/** The numbers of the statements of one unit or BLOCK that declare something, in order. */
record Specification(Unit unit, List<Integer> statements) {
  static Specification of(Unit unit) {
    return from(unit, unit.first());
  }

  static Specification ofBlock(Unit unit, int blockStatement) {
    return from(unit, blockStatement + 1);
  }

  /**
   * An interface body or a type's definition counts as its first statement. Assignments are kept
   * for as long as they may be statement functions.
   */
  private static Specification from(Unit unit, int first) {
    FileIndex index = unit.index();
    List<Integer> statements = new ArrayList<>();
    boolean executing = false;
    int blocks = 0;
    for (int at = first; at < unit.last() && blocks >= 0; at = next(unit, at)) {
      StatementKind kind = index.kind(at);
      if (!kind.isExecutable()) {
        if (blocks == 0) {
          statements.add(at);
        }
      } else if (kind == StatementKind.ASSIGNMENT && !executing && hasList(unit.file(), at)) {
        statements.add(at);
      } else if (kind == StatementKind.UNKNOWN) {
        if (!executing) {
          statements.add(at);
        }
      } else if (kind != StatementKind.SKIPPED) {
        executing = true;
        if (kind == StatementKind.BLOCK) {
          blocks++;
        } else if (kind == StatementKind.END_BLOCK && (blocks > 0 || first > unit.first())) {
          blocks--;
        }
      }
    }
    return new Specification(unit, statements);
  }

  private static boolean hasList(PrescannedFile file, int statement) {
    byte[] text = file.text();
    return text[Scan.blanks(text, Scan.name(text, file.start(statement)))] == '(';
  }

  /** The statement after one, or after the whole interface body or type that it opens. */
  static int next(Unit unit, int statement) {
    FileIndex index = unit.index();
    if (index.kind(statement) != StatementKind.TYPE_DEFINITION) {
      return index.next(statement);
    }
    int at = statement + 1;
    while (at < unit.last() && mayStandInType(index.kind(at))) {
      at++;
    }
    return at;
  }

  private static boolean mayStandInType(StatementKind kind) {
    return switch (kind) {
      case TYPE_DECLARATION, PROCEDURE, GENERIC, FINAL, ACCESS, MARKER, SKIPPED, UNKNOWN -> true;
      case DECLARATIVE_DIRECTIVE -> true;
      default -> false;
    };
  }
}
