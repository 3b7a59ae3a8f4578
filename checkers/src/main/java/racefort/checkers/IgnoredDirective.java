package racefort.checkers;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import racefort.checkers.Finding.Label;
import racefort.ir.Program;
import racefort.ir.Span;

/** A comment that would be a directive but for its sentinel. */
final class IgnoredDirective {
  /** Compiled only for a program that has a suspicious comment. */
  private static final class Syntax {
    /** A second comment mark, or a blank after the first, is how people switch a directive off. */
    static final Pattern SENTINEL =
        Pattern.compile("[!c*](?!\\s|[^a-z0-9]*!)[\\s$#&%@]*(?:openmp|omp|[omp0]{2,4}\\b)");

    private static final String WORD =
        "(?:parallel|do|simd|teams|distribute|loop|target|data|enter|exit|update|sections?|single"
            + "|workshare|scope|master|masked|critical|atomic|ordered|barrier|flush|task|taskloop"
            + "|taskwait|taskgroup|taskyield|threadprivate|declare)";
    private static final String BARE_CLAUSE =
        "(?:nowait|ordered|untied|nogroup|read|write|update|capture|seq_cst|acq_rel|release|acquire)";
    private static final String CLAUSES =
        "(?:[\\s,]*+(?:[a-z_]*+\\s*+\\(.*|" + BARE_CLAUSE + "\\b)){0,8}+[\\s,&]*+(?:!.*)?";

    /** A directive's words and clauses, or a continuation of them, and no prose. */
    static final Pattern BODY =
        Pattern.compile(
            "\\s*+(?:end\\s*+)?(?:"
                + WORD
                + "\\s*+){1,8}"
                + CLAUSES
                + "|\\s*+&.*"
                + "|\\s++(?:(?:first|last)?private|shared|reduction|default|map|schedule|collapse)\\s*+\\(.*");

    /** Nothing changes if one of these is left out. */
    static final Pattern OPTIONAL_END =
        Pattern.compile(
            "\\s*end\\s*(?:[a-z ]*\\b)?(?:do|paralleldo|simd|loop|distribute|taskloop)\\s*");
  }

  private IgnoredDirective() {}

  static List<Finding> check(Program program) {
    List<Finding> findings = new ArrayList<>();
    Span previous = null;
    for (Span comment : program.inventory().comments()) {
      String text = comment.text().toLowerCase(Locale.ROOT);
      Matcher sentinel = Syntax.SENTINEL.matcher(text);
      String body = sentinel.lookingAt() ? text.substring(sentinel.end()) : "";
      if (Syntax.BODY.matcher(body).matches() && !Syntax.OPTIONAL_END.matcher(body).matches()) {
        if (previous == null || !continues(comment, body, previous)) {
          findings.add(finding(comment, comment.text().substring(0, sentinel.end()), body));
        }
        previous = comment;
      }
    }
    return findings;
  }

  private static boolean continues(Span comment, String body, Span previous) {
    return previous.file() == comment.file()
        && previous.line() + 1 == comment.line()
        && (previous.text().endsWith("&") || body.strip().startsWith("&"));
  }

  private static Finding finding(Span comment, String sentinel, String body) {
    boolean misplaced = sentinel.substring(1).equalsIgnoreCase("$omp");
    if (misplaced && body.startsWith("&")) {
      return note(
          comment,
          "this continuation is only a comment, so the directive above lacks its clauses",
          "in free form, end the line above with '&'; in fixed form, start this one in column 1");
    }
    return note(
        comment,
        "this directive is only a comment, because "
            + (misplaced ? "its sentinel is out of place" : "'" + sentinel + "' is not '!$omp'"),
        (misplaced ? "start a line with it, in column 1 if in fixed form" : "write '!$omp'")
            + "; if it is meant to be off, write '!!$omp'");
  }

  private static Finding note(Span comment, String message, String advice) {
    return new Finding(
        Rule.IGNORED_DIRECTIVE,
        Level.NOTE,
        message,
        "",
        List.of(),
        "",
        new Label(comment, "ignored by the compiler"),
        List.of(),
        List.of(),
        advice,
        List.of(),
        List.of());
  }
}
