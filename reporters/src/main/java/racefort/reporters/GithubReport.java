package racefort.reporters;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import racefort.checkers.Finding;
import racefort.checkers.Finding.Label;
import racefort.checkers.Level;
import racefort.ir.Span;

/** GitHub Actions workflow commands, which annotate a change without code scanning. */
final class GithubReport {
  private final Report report;
  private final Writer out;
  private final RepositoryPaths paths;

  GithubReport(Report report, Writer out) {
    this.report = report;
    this.out = out;
    this.paths = new RepositoryPaths(report);
  }

  void write() throws IOException {
    // A step shows only its first few annotations.
    for (Finding finding : report.worstFirst()) {
      Span span = finding.primary().span();
      out.write("::" + command(finding.level()) + " file=" + property(paths.of(span.file())));
      out.write(",line=" + span.line() + ",endLine=" + span.line());
      out.write(",col=" + span.column() + ",endColumn=" + Places.endColumn(span));
      out.write(",title=racefort " + finding.rule().id() + "::" + message(finding) + "\n");
    }
    Summary summary = new Summary(report);
    for (Gaps.Notice notice : summary.notices()) {
      out.write("::" + command(notice.level()) + " title=racefort::");
      out.write(data(notice.inOneLine()) + "\n");
    }
    out.write(summary.line() + "\n");
  }

  private String message(Finding finding) {
    List<String> lines = new ArrayList<>();
    // The job's log shows the message without the command's properties.
    lines.add(report.line(finding.primary().span()) + ": " + finding.message());
    for (Label label : finding.related()) {
      lines.add(report.line(label.span()) + ": " + label.text());
    }
    for (String route : Routes.describe(report, finding)) {
      lines.add("reached from: " + route);
    }
    if (!report.macrosOf(finding).isEmpty()) {
      lines.add("only with: " + String.join(" ", report.macrosOf(finding)));
    }
    if (!finding.advice().isEmpty()) {
      lines.add("fix: " + finding.advice());
    }
    lines.replaceAll(GithubReport::data);
    return String.join("%0A", lines);
  }

  private static String command(Level level) {
    return level == Level.NOTE ? "notice" : Words.id(level);
  }

  private static String data(String text) {
    return Printable.of(text).replace("%", "%25");
  }

  private static String property(String text) {
    return data(text).replace(":", "%3A").replace(",", "%2C");
  }
}
