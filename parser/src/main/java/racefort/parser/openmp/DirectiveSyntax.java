package racefort.parser.openmp;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.BufferedTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.jspecify.annotations.Nullable;
import racefort.parser.grammar.OpenMpParser;
import racefort.parser.grammar.OpenMpParser.ClauseBodyContext;
import racefort.parser.grammar.OpenMpParser.HeadContext;
import racefort.parser.source.PrescannedFile;

/**
 * As much of a directive as the grammar accepts.
 *
 * @param head null if its name is unknown
 * @param problem why the grammar stopped early
 */
record DirectiveSyntax(
    List<Token> tokens,
    @Nullable HeadContext head,
    List<ClauseBodyContext> clauses,
    @Nullable String problem) {

  private static final int LONGEST_QUOTE = 40;

  static DirectiveSyntax of(PrescannedFile file, int from, int to, boolean fixedForm) {
    List<Token> tokens = DirectiveTokens.of(file, from, to, fixedForm);
    OpenMpParser parser = new OpenMpParser(new BufferedTokenStream(new ListTokenSource(tokens)));
    parser.removeErrorListeners();
    parser.setErrorHandler(new BailErrorStrategy());
    HeadContext head = null;
    List<ClauseBodyContext> clauses = new ArrayList<>();
    int start = from;
    try {
      head = parser.head();
      while (parser.getCurrentToken().getType() != Token.EOF) {
        start = parser.getCurrentToken().getStartIndex();
        clauses.add(parser.clause().clauseBody());
      }
      return new DirectiveSyntax(tokens, head, clauses, null);
    } catch (ParseCancellationException stopped) {
      String what = head == null ? "unknown directive " : "cannot parse the clause ";
      return new DirectiveSyntax(tokens, head, clauses, what + quoted(file.text(start, to)));
    }
  }

  static String quoted(String text) {
    return "'"
        + (text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text)
        + "'";
  }

  int typeAt(int index) {
    return index < tokens.size() ? tokens.get(index).getType() : Token.EOF;
  }
}
