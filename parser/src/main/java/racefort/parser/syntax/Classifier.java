package racefort.parser.syntax;

import java.util.ArrayList;
import java.util.List;
import racefort.parser.source.PrescannedFile;

/**
 * Tells what a statement is from its leading keywords, with or without blanks. Whatever has the
 * shape of an assignment is one. Procedure headings are left to {@link Heading}.
 */
public final class Classifier {
  /** {@code fourth} is its fourth letter, which rules out most keywords at once, or 0. */
  private record Keyword(String words, StatementKind kind, int fourth) {}

  /** By first two letters, the longest first. */
  private static final Keyword[][] KEYWORDS = keywordTable();

  private Classifier() {}

  public static Head classify(PrescannedFile file, int statement) {
    return classify(file, statement, file.start(statement));
  }

  /** The statement that a one-line IF, WHERE or FORALL controls. */
  public static Head controlled(Head head, int statement) {
    return classify(head.file, statement, Scan.blanks(head.file.text(), head.restEnd));
  }

  private static Head classify(PrescannedFile file, int statement, int from) {
    byte[] text = file.text();
    Head head = new Head(file, from, file.end(statement));
    if (!Scan.isNameStart(text[from])) {
      return head;
    }
    int wordEnd = Scan.name(text, from);
    int next = Scan.blanks(text, wordEnd);
    if (text[next] == ':' && text[next + 1] != ':') {
      head.nameEnd = wordEnd;
      head.keywordStart = Scan.blanks(text, next + 1);
    } else if (isAssignment(text, next) && !isCountedLoop(text, from, next)) {
      head.kind = StatementKind.ASSIGNMENT;
      return head;
    }
    if (matchKeyword(head, text, file.isFixedForm(statement))) {
      refine(head, text);
    }
    return head;
  }

  /** Whether subscripts and components, and then {@code =} or {@code =>}, follow a name. */
  private static boolean isAssignment(byte[] text, int at) {
    while (true) {
      byte c = text[at];
      if (c == '(' || c == '[') {
        at = Scan.group(text, at);
      } else if (c == '%') {
        at = Scan.name(text, Scan.blanks(text, at + 1));
      } else {
        return c == '=';
      }
      at = Scan.blanks(text, at);
    }
  }

  /** Only its comma tells {@code do10i=1,5} from an assignment. */
  private static boolean isCountedLoop(byte[] text, int from, int next) {
    return text[from] == 'd' && text[from + 1] == 'o' && text[Scan.outer(text, next, ',')] == ',';
  }

  private static boolean matchKeyword(Head head, byte[] text, boolean fixedForm) {
    int at = head.keywordStart;
    if (!Scan.isLetter(text[at]) || !Scan.isLetter(text[at + 1])) {
      return false;
    }
    int third = Scan.blanks(text, at + 2);
    int fourth = third < head.end ? text[Scan.blanks(text, third + 1)] : 0;
    for (Keyword keyword : KEYWORDS[slot(text[at], text[at + 1])]) {
      if (keyword.fourth != fourth && keyword.fourth != 0) {
        continue;
      }
      int after = Scan.words(text, at, keyword.words);
      if (after >= 0 && (fixedForm || !Scan.isNameStart(text[after]))) {
        int rest = Scan.blanks(text, after);
        if (!needsParenthesis(keyword) || text[rest] == '(') {
          head.kind = keyword.kind;
          head.keyword = keyword.words;
          head.rest = rest;
          return true;
        }
      }
    }
    return false;
  }

  /** Without one, these are a shorter keyword and the start of a name, or nothing. */
  private static boolean needsParenthesis(Keyword keyword) {
    return switch (keyword.kind) {
      case IF, ELSE_IF, WHERE, FORALL, TYPE_GUARD, RANK_GUARD, CASE, FORMAT -> true;
      case TYPE_DECLARATION -> keyword.words.endsWith("of");
      default -> false;
    };
  }

  private static void refine(Head head, byte[] text) {
    byte next = text[head.rest];
    switch (head.kind) {
      case IF, ELSE_IF, WHERE, FORALL -> refineConditional(head, text);
      case DO -> refineLoop(head, text);
      case ASSIGN_LABEL -> {
        readLabel(head, text);
        int variable = Scan.words(text, head.rest, "to ");
        head.rest = Math.max(variable, head.rest);
        head.kind = variable < 0 ? StatementKind.UNKNOWN : head.kind;
      }
      case TYPE_DECLARATION -> {
        if (next != '(' && head.keyword.equals("type")) {
          boolean prints = next == '*' || Scan.isDigit(next) || Scan.isQuote(next);
          head.kind = prints ? StatementKind.TRANSFER : StatementKind.TYPE_DEFINITION;
        }
      }
      case ATTRIBUTE -> {
        if (next == '(' && head.keyword.equals("pointer")) {
          head.kind = StatementKind.CRAY_POINTER;
        }
      }
      case END -> {
        if (head.keyword.equals("end") && head.hasRest()) {
          head.kind = StatementKind.UNKNOWN;
        }
      }
      default -> {}
    }
  }

  private static void refineConditional(Head head, byte[] text) {
    head.restEnd = Scan.group(text, head.rest);
    int after = Scan.blanks(text, head.restEnd);
    if (head.kind == StatementKind.IF) {
      if (Scan.words(text, after, "then") == head.end) {
        head.kind = StatementKind.IF_THEN;
      } else if (Scan.isDigit(text[after])) {
        head.kind = StatementKind.ARITHMETIC_IF;
        head.restEnd = head.end;
      }
    } else if (head.kind == StatementKind.ELSE_IF) {
      int name = Scan.words(text, after, "then ");
      if (name < 0 || Scan.name(text, name) != head.end) {
        head.restEnd = head.end;
      }
    } else if (after == head.end) {
      boolean where = head.kind == StatementKind.WHERE;
      head.kind = where ? StatementKind.WHERE_BLOCK : StatementKind.FORALL_BLOCK;
    }
  }

  private static void refineLoop(Head head, byte[] text) {
    readLabel(head, text);
    if (text[head.rest] == ',') {
      head.rest = Scan.blanks(text, head.rest + 1);
    }
    int condition = Scan.words(text, head.rest, "while (");
    int header = Scan.words(text, head.rest, "concurrent (");
    if (condition >= 0 || header >= 0) {
      head.kind = condition >= 0 ? StatementKind.DO_WHILE : StatementKind.DO_CONCURRENT;
      head.rest = Math.max(condition, header) - 1;
    } else if (!head.hasRest()) {
      head.kind = StatementKind.DO_WHILE;
    }
  }

  private static void readLabel(Head head, byte[] text) {
    int end = Scan.digits(text, head.rest);
    head.label = Scan.number(text, head.rest, end);
    head.rest = Scan.blanks(text, end);
  }

  private static int slot(int first, int second) {
    return 26 * (first - 'a') + second - 'a';
  }

  private static Keyword[][] keywordTable() {
    Keyword[][] table = new Keyword[26 * 26][0];
    for (StatementKind kind : StatementKind.values()) {
      for (String words : kind.keywords()) {
        int slot = slot(words.charAt(0), words.charAt(1));
        List<Keyword> row = new ArrayList<>(List.of(table[slot]));
        int at = 0;
        while (at < row.size() && row.get(at).words.length() >= words.length()) {
          at++;
        }
        String letters = words.replace(" ", "");
        row.add(at, new Keyword(words, kind, letters.length() > 3 ? letters.charAt(3) : 0));
        table[slot] = row.toArray(table[slot]);
      }
    }
    return table;
  }
}
