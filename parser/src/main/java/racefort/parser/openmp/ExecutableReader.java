package racefort.parser.openmp;

import static racefort.parser.openmp.DirectiveSyntax.quoted;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import racefort.ir.Clause;
import racefort.ir.Directive;
import racefort.ir.Leaf;
import racefort.ir.Seq;
import racefort.ir.Span;
import racefort.parser.grammar.OpenMpParser;
import racefort.parser.grammar.OpenMpParser.ClauseBodyContext;
import racefort.parser.grammar.OpenMpParser.HeadContext;
import racefort.parser.openmp.ParsedDirective.Association;
import racefort.parser.source.PrescannedFile;

/** Builds an executable directive, or its END, from its syntax. */
final class ExecutableReader {
  private final PrescannedFile file;
  private final int statement;
  private final FortranScope scope;
  private final List<Leaf> leaves = new ArrayList<>(2);
  private final List<Clause> clauses = new ArrayList<>();
  private String name = "";
  private @Nullable String problem;

  ExecutableReader(PrescannedFile file, int statement, FortranScope scope) {
    this.file = file;
    this.statement = statement;
    this.scope = scope;
  }

  ParsedDirective read() {
    DirectiveSyntax syntax = parse(file.start(statement), file.end(statement));
    HeadContext head = syntax.head();
    Span span = file.span(statement);
    Association association = Association.STANDALONE;
    boolean ends = false;
    if (head == null || head.declarative() != null) {
      leaves.add(Leaf.UNKNOWN);
      fail(syntax.problem() != null ? syntax.problem() : "a misplaced directive");
    } else if (head.variable() == null) {
      association = readPlain(syntax, head);
      ends = head.END() != null;
    } else if (head.variable().DISPATCH() != null) {
      leaves.add(Leaf.UNKNOWN);
      fail("'dispatch' chooses its callee at run time");
    } else {
      association = readMetadirective(syntax, head.BEGIN() != null);
      ends = head.END() != null;
    }
    if (ends) {
      return new ParsedDirective.End(Seq.copyOf(leaves), Seq.copyOf(clauses), problem, span);
    }
    Directive directive =
        new Directive(Seq.copyOf(leaves), Seq.copyOf(clauses), name, problem, span, null);
    return new ParsedDirective.Begin(directive, association);
  }

  private DirectiveSyntax parse(int from, int to) {
    return DirectiveSyntax.of(file, from, to, file.isFixedForm(statement));
  }

  private Association readPlain(DirectiveSyntax syntax, HeadContext head) {
    if (head.executable() == null) {
      leaves.add(Leaf.INERT);
    } else {
      int last = head.getStop().getTokenIndex();
      addLeaves(syntax.tokens().subList(head.executable().getStart().getTokenIndex(), last + 1));
    }
    Leaf innermost = leaves.get(leaves.size() - 1);
    for (ClauseBodyContext clause : syntax.clauses()) {
      addClause(clause, innermost);
    }
    fail(syntax.problem());
    return associationOf(innermost);
  }

  private void addLeaves(List<Token> words) {
    Leaf data =
        switch (words.size() > 1 ? words.get(1).getType() : Token.EOF) {
          case OpenMpParser.DATA -> Leaf.TARGET_DATA;
          case OpenMpParser.ENTER -> Leaf.TARGET_ENTER_DATA;
          case OpenMpParser.EXIT -> Leaf.TARGET_EXIT_DATA;
          case OpenMpParser.UPDATE -> Leaf.TARGET_UPDATE;
          default -> null;
        };
    if (data != null) {
      leaves.add(data);
      return;
    }
    for (Token word : words) {
      leaves.add(word.getType() == OpenMpParser.MASTER ? Leaf.MASKED : leafNamed(word.getText()));
    }
  }

  private static Leaf leafNamed(String word) {
    String wanted = word.toUpperCase(Locale.ROOT);
    for (Leaf leaf : Leaf.values()) {
      if (leaf.name().equals(wanted)) {
        return leaf;
      }
    }
    throw new IllegalStateException("the grammar has a directive that is no leaf: " + word);
  }

  private void addClause(ClauseBodyContext clause, Leaf innermost) {
    boolean bare = clause instanceof OpenMpParser.BareArgumentsContext;
    if (clause instanceof OpenMpParser.UnknownClauseContext) {
      fail("unknown clause " + quoted(clause.getStart().getText()));
    } else if (!bare || innermost == Leaf.FLUSH) {
      ClauseReader reader = new ClauseReader(file, scope, clause);
      clauses.add(reader.read());
      fail(reader.problem());
    } else if (innermost == Leaf.CRITICAL) {
      name = ClauseReader.squeezed(ClauseReader.list(clause, 0).get(0));
    } else if (innermost != Leaf.INERT) {
      fail("unexpected argument " + quoted(clause.getText()));
    }
  }

  private Association associationOf(Leaf innermost) {
    return switch (innermost) {
      case ATOMIC -> Association.STATEMENT;
      case ORDERED -> hasDepend() ? Association.STANDALONE : Association.BLOCK;
      case SECTION,
          TARGET_ENTER_DATA,
          TARGET_EXIT_DATA,
          TARGET_UPDATE,
          BARRIER,
          TASKWAIT,
          FLUSH,
          SCAN,
          INERT ->
          Association.STANDALONE;
      default -> innermost.isLoopAssociated() ? Association.LOOP : Association.BLOCK;
    };
  }

  private boolean hasDepend() {
    for (Clause clause : clauses) {
      if (clause.kind() == Clause.Kind.DEPEND) {
        return true;
      }
    }
    return false;
  }

  /** Takes the first variant's leaves, so that the construct is counted, though as undecided. */
  private Association readMetadirective(DirectiveSyntax syntax, boolean delimited) {
    leaves.add(Leaf.UNKNOWN);
    fail("a metadirective leaves the choice of directive to the compiler");
    Association association = Association.STANDALONE;
    for (int at = 0; at < syntax.tokens().size() && leaves.size() == 1; at++) {
      if (syntax.typeAt(at) == OpenMpParser.CLOSE) {
        int first = at;
        while (syntax.typeAt(first - 1) != OpenMpParser.COLON
            && syntax.typeAt(first - 1) != OpenMpParser.OPEN) {
          first--;
        }
        DirectiveSyntax variant =
            parse(
                syntax.tokens().get(first).getStartIndex(),
                syntax.tokens().get(at).getStartIndex());
        HeadContext head = variant.head();
        if (head != null && head.executable() != null) {
          association = readPlain(variant, head);
        }
      }
    }
    return delimited
        ? Association.BLOCK
        : association == Association.LOOP ? association : Association.STANDALONE;
  }

  private void fail(@Nullable String reason) {
    problem = problem == null ? reason : problem;
  }
}
