package racefort.reporters;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import racefort.checkers.Finding;
import racefort.checkers.Level;
import racefort.checkers.Results;
import racefort.checkers.Results.Verdict;
import racefort.ir.Inventory.Problem.Kind;
import racefort.reporters.Terminal.Style;

/** The counts that end every run, with what could not be parsed or resolved. */
public final class Summary {
  private final Report report;
  private final Results results;
  private final Gaps gaps;

  public Summary(Report report) {
    this.report = report;
    this.results = report.results();
    this.gaps = new Gaps(report);
  }

  /** Writes and flushes the notices and the summary line, as the text format ends. */
  public void write(Writer out, boolean colour) throws IOException {
    write(new Terminal(out, colour));
    out.flush();
  }

  void write(Terminal out) throws IOException {
    List<Gaps.Notice> notices = notices();
    for (Gaps.Notice notice : notices) {
      out.print(Style.of(notice.level()), Words.id(notice.level()) + ":");
      out.print(" " + notice.text()).endLine();
      if (!notice.hint().isEmpty()) {
        out.print(Style.BLUE, "  =").print(Style.BOLD, " hint:").print(" " + notice.hint());
        out.endLine();
      }
    }
    if (!notices.isEmpty()) {
      out.endLine();
    }
    out.print(Style.BOLD, line()).endLine();
  }

  List<Gaps.Notice> notices() {
    return gaps.notices();
  }

  /** Such as {@code 2 files, 1 construct: 0 race-free, 1 with findings, 0 undecided. 1 error.} */
  public String line() {
    StringBuilder line = new StringBuilder();
    line.append(Words.count(results.inventory().files().size(), "file")).append(", ");
    line.append(Words.count(results.constructs().size(), "construct")).append(": ");
    line.append(count(Verdict.RACE_FREE)).append(" race-free, ");
    line.append(count(Verdict.FINDINGS)).append(" with findings, ");
    line.append(count(Verdict.UNDECIDED)).append(" undecided.");

    List<String> found = new ArrayList<>();
    for (Level level : Level.values()) {
      add(found, count(level), Words.id(level), Words.id(level) + "s");
    }
    add(found, report.suppressed(), "finding suppressed", "findings suppressed");
    add(found, report.baselined(), "finding in the baseline", "findings in the baseline");
    line.append(' ').append(found.isEmpty() ? "No findings" : String.join(", ", found)).append('.');

    List<String> left = new ArrayList<>();
    add(left, gaps.count(Kind.UNREADABLE_FILE), "unreadable file", "unreadable files");
    add(left, gaps.count(Kind.LIMIT), "place past a limit", "places past a limit");
    add(left, gaps.count(Kind.UNPARSED), "unparsed statement", "unparsed statements");
    add(left, gaps.count(Kind.TEMPLATED), "templated statement", "templated statements");
    add(left, gaps.names(Kind.MISSING_MODULE).size(), "missing module", "missing modules");
    add(left, gaps.names(Kind.MISSING_INCLUDE).size(), "missing include", "missing includes");
    add(left, gaps.names(Kind.AMBIGUOUS_INCLUDE).size(), "ambiguous include", "ambiguous includes");
    add(left, results.unresolvedCallees().size(), "unknown callee", "unknown callees");
    add(left, inactive(), "construct hidden by #if", "constructs hidden by #if");
    if (!left.isEmpty()) {
      line.append(" Not analysed: ").append(String.join(", ", left)).append('.');
    }
    return line.toString();
  }

  private static void add(List<String> parts, int number, String one, String many) {
    if (number > 0) {
      parts.add(Words.count(number, one, many));
    }
  }

  /** The figures by the names that SARIF and JSON give them. */
  Map<String, Integer> figures() {
    Map<String, Integer> figures = new LinkedHashMap<>();
    figures.put("files", results.inventory().files().size());
    figures.put("lines", results.inventory().lines());
    figures.put("constructs", results.constructs().size());
    figures.put("raceFree", count(Verdict.RACE_FREE));
    figures.put("withFindings", count(Verdict.FINDINGS));
    figures.put("undecided", count(Verdict.UNDECIDED));
    figures.put("inactive", inactive());
    figures.put("unparsed", gaps.count(Kind.UNPARSED));
    figures.put("templated", gaps.count(Kind.TEMPLATED));
    figures.put("unresolved", gaps.unresolved());
    figures.put("errors", count(Level.ERROR));
    figures.put("warnings", count(Level.WARNING));
    figures.put("notes", count(Level.NOTE));
    figures.put("suppressed", report.suppressed());
    figures.put("baselined", report.baselined());
    return figures;
  }

  private int inactive() {
    return results.inventory().inactive().size();
  }

  private int count(Verdict verdict) {
    int count = 0;
    for (Results.Judged construct : results.constructs()) {
      count += construct.verdict() == verdict ? 1 : 0;
    }
    return count;
  }

  private int count(Level level) {
    int count = 0;
    for (Finding finding : results.findings()) {
      count += finding.level() == level ? 1 : 0;
    }
    return count;
  }
}
