package racefort.parser.index;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import racefort.parser.source.PrescannedFile;
import racefort.parser.syntax.Classifier;
import racefort.parser.syntax.Head;
import racefort.parser.syntax.Scan;
import racefort.parser.syntax.StatementKind;

/** Finds names in statements without parsing them. */
public final class Words {
  private Words() {}

  /**
   * Where a unit's executable statements first hold each word that is not in a string, a leading
   * keyword, a component or the keyword of an argument.
   */
  public static Map<String, Integer> firstUses(Unit unit) {
    PrescannedFile file = unit.file();
    Map<String, Integer> found = new HashMap<>();
    for (int at = unit.first(); at < unit.last(); at = unit.index().next(at)) {
      if (file.kind(at) == PrescannedFile.Kind.CODE && unit.index().kind(at).isExecutable()) {
        Head head = Classifier.classify(file, at);
        collect(file, head.rest(), head.restEnd(), found);
        if (head.restEnd() < file.end(at)) {
          collect(file, Classifier.controlled(head, at).rest(), file.end(at), found);
        }
      }
    }
    return found;
  }

  /** The words outside parentheses of a declaration that did not parse, which it may declare. */
  public static Set<String> declaredBy(PrescannedFile file, int statement) {
    Map<String, Integer> found = new HashMap<>();
    byte[] text = file.text();
    for (int at = hiddenStart(file, statement); at < file.end(statement); ) {
      int open = at;
      while (text[open] != '(' && text[open] != '\n') {
        open++;
      }
      collect(file, at, open, found);
      at = Scan.group(text, open);
    }
    return found.keySet();
  }

  /**
   * Where each item of a declaration that did not parse starts. The list follows {@code ::} or, as
   * in {@code REAL_T x, y}, the first word and any parentheses after it.
   */
  public static List<Integer> listedBy(PrescannedFile file, int statement) {
    byte[] text = file.text();
    int end = file.end(statement);
    int start = file.start(statement);
    int colons = start;
    while ((colons = Scan.outer(text, colons, ':')) < end && text[colons + 1] != ':') {
      colons++;
    }
    int afterType = Scan.blanks(text, Scan.name(text, start));
    int at =
        colons < end
            ? colons + 2
            : text[afterType] == '(' ? Scan.group(text, afterType) : afterType;
    List<Integer> items = new ArrayList<>();
    for (; at < end; at = Scan.outer(text, at, ',') + 1) {
      at = Scan.blanks(text, at);
      if (Scan.isLetter(text[at])) {
        items.add(at);
      }
    }
    return items;
  }

  private static void collect(PrescannedFile file, int from, int to, Map<String, Integer> found) {
    byte[] text = file.text();
    int depth = 0;
    for (int at = from; at < to; ) {
      byte c = text[at];
      if (Scan.isQuote(c)) {
        at = Scan.quoted(text, at);
      } else if (c == '%') {
        at = Scan.name(text, Scan.blanks(text, at + 1));
      } else if (Scan.isNamePart(c)) {
        int end = Scan.name(text, at);
        if (!Scan.isDigit(c) && !isNoVariable(text, at, end, depth)) {
          found.putIfAbsent(file.text(at, end), at);
        }
        at = end;
      } else {
        depth += c == '(' ? 1 : c == ')' ? -1 : 0;
        at++;
      }
    }
  }

  /** An argument's keyword or the exponent of {@code 1.d0}. */
  private static boolean isNoVariable(byte[] text, int start, int end, int depth) {
    int next = Scan.blanks(text, end);
    return (depth > 0 && text[next] == '=' && text[next + 1] != '=' && text[next + 1] != '>')
        || (start > 1 && text[start - 1] == '.' && Scan.isDigit(text[start - 2]));
  }

  /** Where a name may start inside a word of a fixed-form statement, as in {@code if(x)callf}. */
  static int hiddenStart(PrescannedFile file, int statement) {
    Head head = Classifier.classify(file, statement);
    if (head.kind() == StatementKind.IF) {
      return Classifier.controlled(head, statement).rest();
    }
    return head.kind() == StatementKind.TYPE_DECLARATION && head.restStartsWith('*')
        ? Scan.digits(file.text(), head.rest() + 1)
        : head.rest();
  }
}
