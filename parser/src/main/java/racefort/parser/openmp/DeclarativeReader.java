package racefort.parser.openmp;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import racefort.ir.Seq;
import racefort.parser.grammar.OpenMpParser;
import racefort.parser.grammar.OpenMpParser.ClauseBodyContext;
import racefort.parser.grammar.OpenMpParser.DeclarativeContext;
import racefort.parser.grammar.OpenMpParser.HeadContext;
import racefort.parser.openmp.ParsedDirective.Declarative;

/** Builds a declarative directive from its syntax. */
final class DeclarativeReader {
  private DeclarativeReader() {}

  static Declarative read(DirectiveSyntax syntax) {
    HeadContext head = syntax.head();
    DeclarativeContext name = head == null ? null : head.declarative();
    if (syntax.problem() != null || head == null || name == null) {
      return new ParsedDirective.Malformed(
          syntax.problem() != null ? syntax.problem() : "unknown directive");
    } else if (head.END() != null || head.BEGIN() != null) {
      return new ParsedDirective.Ignored();
    } else if (name.THREADPRIVATE() != null) {
      List<String> names = namesOf(syntax, Seq.of("("));
      return names.isEmpty()
          ? new ParsedDirective.Malformed("'threadprivate' has no list")
          : new ParsedDirective.Threadprivate(names);
    } else if (name.TARGET() != null) {
      return new ParsedDirective.DeclareTarget(
          namesOf(syntax, Seq.of("(", "to", "enter", "local")), namesOf(syntax, Seq.of("link")));
    } else if (name.REQUIRES() != null) {
      List<String> required = new ArrayList<>();
      for (ClauseBodyContext clause : syntax.clauses()) {
        required.add(clause.getStart().getText());
      }
      required.addAll(namesOf(syntax, Seq.of("atomic_default_mem_order")));
      return new ParsedDirective.Requires(Seq.copyOf(required));
    }
    return new ParsedDirective.Ignored();
  }

  /** The items of the clauses that start with one of the given tokens. */
  private static List<String> namesOf(DirectiveSyntax syntax, List<String> starts) {
    List<String> names = new ArrayList<>();
    for (ClauseBodyContext clause : syntax.clauses()) {
      if (starts.contains(clause.getStart().getText())) {
        int last = clause.getStop().getTokenIndex();
        for (Token token : syntax.tokens().subList(clause.getStart().getTokenIndex(), last)) {
          if (token.getType() == OpenMpParser.ITEM) {
            names.add(ClauseReader.squeezed(token));
          }
        }
      }
    }
    return Seq.copyOf(names);
  }
}
