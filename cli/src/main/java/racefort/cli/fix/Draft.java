package racefort.cli.fix;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import racefort.ir.SourceFile;
import racefort.reporters.Fix;

/** Deletions and insertions in one statement, which keep its continuation lines well formed. */
final class Draft {
  private final Layout layout;
  private final SourceFile file;
  private final Statement statement;
  private final NavigableMap<Integer, Character> kept;
  private final BitSet deleted = new BitSet();
  private final NavigableMap<Integer, String> inserted = new TreeMap<>();

  Draft(Layout layout, Statement statement) {
    this.layout = layout;
    this.file = layout.file();
    this.statement = statement;
    this.kept = new TreeMap<>(statement.code());
  }

  /** Deletes an item or a clause, with the comma that parts it from the next or the previous. */
  void deleteListed(int start, int end, boolean preferNextComma) {
    Integer next = kept.ceilingKey(end);
    Integer previous = kept.lowerKey(start);
    boolean commaAfter = next != null && statement.holds(next, ',');
    if (previous != null && statement.holds(previous, ',') && !(commaAfter && preferNextComma)) {
      delete(previous, end, false);
    } else if (next != null && commaAfter) {
      delete(start, next + 1, true);
    } else {
      delete(start, end, false);
    }
  }

  /** Deletes the code in a range, and on each line the blanks on one side of it. */
  void delete(int start, int end, boolean blanksAfter) {
    for (int line = file.lineOf(start); line <= file.lineOf(end - 1); line++) {
      NavigableMap<Integer, Character> onLine = keptOn(line);
      NavigableMap<Integer, Character> doomed =
          new TreeMap<>(onLine).subMap(start, true, end, false);
      if (doomed.isEmpty()) {
        continue;
      }
      int from = doomed.firstKey();
      int to = doomed.lastKey() + 1;
      Integer before = onLine.lowerKey(from);
      Integer after = onLine.ceilingKey(to);
      if (after != null && (blanksAfter || before == null)) {
        to = after;
      } else if (before != null) {
        from = before + 1;
      }
      onLine.keySet().removeAll(List.copyOf(doomed.keySet()));
      deleted.set(from, to);
    }
  }

  /** Deletes exactly the bytes of a range on one line and puts text there, if that fits. */
  boolean replace(int start, int end, String text) {
    if (!fits(start, text.length() - (end - start)) || isNumbered(file.lineOf(start))) {
      return false;
    }
    kept.subMap(start, end).clear();
    deleted.set(start, end);
    insert(start, text);
    return true;
  }

  /** Adds text after any that was inserted at the same offset. */
  void insert(int offset, String text) {
    inserted.merge(offset, text, String::concat);
  }

  /** Whether the line that holds an offset can grow by so many columns. */
  boolean fits(int offset, int growth) {
    int line = file.lineOf(offset);
    int width = Layout.width(layout.line(line));
    return !isNumbered(line) && width + growthOf(line) + growth <= layout.limit(statement);
  }

  /** The column of the last line's last code character. */
  int codeWidth() {
    int line = file.lineOf(statement.end() - 1);
    return Layout.width(layout.text(file.lineStart(line), statement.end())) + growthOf(line);
  }

  boolean isEmptied(int line) {
    return keptOn(line).isEmpty() && insertedOn(line).isEmpty();
  }

  List<Fix.Edit> edits() {
    int firstLine = file.lineOf(statement.start());
    for (int line = firstLine + 1; line < file.lineOf(statement.end() - 1); line++) {
      if (isEmptied(line) && !deleted.get(file.lineStart(line), file.lineEnd(line)).isEmpty()) {
        dropLine(line);
      }
    }
    List<Fix.Edit> edits = new ArrayList<>();
    NavigableMap<Integer, String> pending = new TreeMap<>(inserted);
    for (int from = deleted.nextSetBit(0); from >= 0; ) {
      int to = deleted.nextClearBit(from);
      Map<Integer, String> within = pending.subMap(from, true, to, true);
      String text = String.join("", within.values());
      within.clear();
      boolean keepColumns = to <= file.lineEnd(file.lineOf(from)) && isNumbered(file.lineOf(from));
      edits.add(layout.edit(from, to, keepColumns ? " ".repeat(to - from) + text : text));
      from = deleted.nextSetBit(to);
    }
    pending.forEach((offset, text) -> edits.add(layout.edit(offset, offset, text)));
    return edits;
  }

  /** A continuation line must not be left with nothing on it, but its comment stays. */
  private void dropLine(int line) {
    int codeEnd = deleted.previousSetBit(file.lineEnd(line)) + 1;
    int comment = layout.text(codeEnd, file.lineEnd(line)).indexOf('!');
    deleted.set(file.lineStart(line), comment < 0 ? file.lineStart(line + 1) : codeEnd + comment);
  }

  /** Whether it may have a sequence number, which must not slide into the code's columns. */
  private boolean isNumbered(int line) {
    return statement.fixedForm() && layout.line(line).length() > Layout.FIXED_FORM_LIMIT;
  }

  private int growthOf(int line) {
    int growth = -deleted.get(file.lineStart(line), file.lineEnd(line)).cardinality();
    for (String text : insertedOn(line).values()) {
      growth += text.length();
    }
    return growth;
  }

  private NavigableMap<Integer, Character> keptOn(int line) {
    return kept.subMap(file.lineStart(line), true, file.lineEnd(line), false);
  }

  private Map<Integer, String> insertedOn(int line) {
    return inserted.subMap(file.lineStart(line), true, file.lineEnd(line), true);
  }
}
