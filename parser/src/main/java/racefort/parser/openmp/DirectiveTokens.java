package racefort.parser.openmp;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;
import racefort.ir.Seq;
import racefort.parser.grammar.OpenMpParser;
import racefort.parser.source.PrescannedFile;

/** Cuts a directive into the grammar's tokens, whose indexes are positions in the file's text. */
final class DirectiveTokens {
  /** Directives of OpenMP 6.0 whose names would otherwise be split in fixed form. */
  private static final List<String> LATER_DIRECTIVES =
      Seq.of("taskgraph", "task_iteration", "target_data", "workdistribute");

  private static final Map<String, Integer> TYPES = types();

  private final PrescannedFile file;
  private final byte[] text;
  private final int end;
  private final boolean fixedForm;
  private final List<Token> tokens = new ArrayList<>();

  private DirectiveTokens(PrescannedFile file, int end, boolean fixedForm) {
    this.file = file;
    this.text = file.text();
    this.end = end;
    this.fixedForm = fixedForm;
  }

  private static Map<String, Integer> types() {
    Map<String, Integer> types = new HashMap<>(512);
    for (Map.Entry<String, ClauseForm> clause : ClauseForm.BY_NAME.entrySet()) {
      types.put(clause.getKey(), clause.getValue().syntax());
    }
    for (int type = OpenMpParser.ALLOCATE; type <= OpenMpParser.WORKSHARE; type++) {
      types.put(OpenMpParser.VOCABULARY.getSymbolicName(type).toLowerCase(Locale.ROOT), type);
    }
    for (String name : LATER_DIRECTIVES) {
      types.put(name, OpenMpParser.UNKNOWN_WORD);
    }
    return types;
  }

  static List<Token> of(PrescannedFile file, int from, int to, boolean fixedForm) {
    DirectiveTokens cutter = new DirectiveTokens(file, to, fixedForm);
    for (int at = from; at < to; ) {
      at = cutter.next(at);
    }
    cutter.add(Token.EOF, to, to);
    return cutter.tokens;
  }

  private int next(int at) {
    byte c = text[at];
    if (c == ' ') {
      return at + 1;
    } else if (c == '(') {
      return arguments(add(OpenMpParser.OPEN, at, at + 1));
    } else if (c >= 'a' && c <= 'z') {
      return words(at);
    }
    return add(c == ',' ? OpenMpParser.COMMA : OpenMpParser.STRAY, at, at + 1);
  }

  private int words(int start) {
    int stop = start;
    while (stop < end && (Character.isLetterOrDigit(text[stop]) || text[stop] == '_')) {
      stop++;
    }
    List<String> words = Words.split(file.text(start, stop), TYPES.keySet());
    if (fixedForm || start + Words.length(words) == stop) {
      for (String word : words) {
        start =
            add(TYPES.getOrDefault(word, OpenMpParser.UNKNOWN_WORD), start, start + word.length());
      }
    }
    return start < stop ? add(OpenMpParser.UNKNOWN_WORD, start, stop) : stop;
  }

  /** Cuts up to the closing parenthesis, at the commas and colons that are not nested deeper. */
  private int arguments(int at) {
    int item = at;
    int depth = 0;
    for (int quote = 0; at < end; at++) {
      byte c = text[at];
      if (quote != 0 || c == '\'' || c == '"') {
        quote = quote == 0 ? c : c == quote ? 0 : quote;
      } else if (c == '(' || c == '[' || c == '{') {
        depth++;
      } else if (depth > 0) {
        depth -= c == ')' || c == ']' || c == '}' ? 1 : 0;
      } else if (c == ',' || c == ':') {
        addItem(item, at);
        item = add(c == ',' ? OpenMpParser.COMMA : OpenMpParser.COLON, at, at + 1);
      } else if (c == ')') {
        addItem(item, at);
        return add(OpenMpParser.CLOSE, at, at + 1);
      }
    }
    addItem(item, end);
    return end;
  }

  private void addItem(int from, int to) {
    while (from < to && text[from] == ' ') {
      from++;
    }
    while (from < to && text[to - 1] == ' ') {
      to--;
    }
    if (from < to) {
      add(OpenMpParser.ITEM, from, to);
    }
  }

  private int add(int type, int from, int to) {
    CommonToken token = new CommonToken(type, file.text(from, to));
    token.setStartIndex(from);
    token.setStopIndex(to - 1);
    tokens.add(token);
    return to;
  }
}
