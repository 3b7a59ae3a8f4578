package racefort.reporters;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import racefort.checkers.Finding;
import racefort.checkers.Finding.Label;
import racefort.ir.SourceFile;
import racefort.ir.Span;
import racefort.reporters.Terminal.Style;

/** Findings as a compiler would show them, then the summary. */
final class TextReport {
  private static final int FLOWS_SHOWN = 3;

  private final Report report;
  private final Terminal out;

  TextReport(Report report, Terminal out) {
    this.report = report;
    this.out = out;
  }

  void write() throws IOException {
    for (Finding finding : report.results().findings()) {
      write(finding);
      out.endLine();
    }
    new Summary(report).write(out);
  }

  private void write(Finding finding) throws IOException {
    out.print(
            Style.of(finding.level()), Words.id(finding.level()) + "[" + finding.rule().id() + "]")
        .print(Style.BOLD, ": " + finding.message())
        .endLine();
    Evidence evidence = Evidence.of(finding);
    int lastLine = 10;
    Map<SourceFile, List<Label>> byFile = new LinkedHashMap<>();
    for (Label label : evidence.shown()) {
      lastLine = Math.max(lastLine, label.span().line());
      byFile.computeIfAbsent(label.span().file(), file -> new ArrayList<>()).add(label);
    }
    String margin = " ".repeat(Integer.toString(lastLine).length());
    for (List<Label> inFile : byFile.values()) {
      writeSource(finding, inFile, margin);
    }
    List<String> routes = Routes.describe(report, finding);
    for (int at = 0; at < Math.min(routes.size(), FLOWS_SHOWN); at++) {
      remark(margin, "reached from", routes.get(at));
    }
    if (routes.size() > FLOWS_SHOWN) {
      remark(margin, "reached from", Words.count(routes.size() - FLOWS_SHOWN, "more place"));
    }
    remark(margin, "see also", places(evidence.further()));
    remark(margin, "only with", String.join(" ", report.macrosOf(finding)));
    remark(margin, "fix", finding.advice());
    Fix fix = report.fixes().get(finding);
    if (fix != null) {
      remark(margin, fix.isSafe() ? "--fix" : "--fix --unsafe-fixes", fix.summary());
    }
  }

  private String places(List<Label> labels) {
    List<String> places = new ArrayList<>();
    for (Label label : labels) {
      places.add(report.line(label.span()));
    }
    return String.join(", ", places);
  }

  private void writeSource(Finding finding, List<Label> labels, String margin) throws IOException {
    Span first = labels.get(0).span();
    out.print(Style.BLUE, margin + "-->").print(" " + report.line(first) + ":" + first.column());
    out.endLine();
    labels.sort((left, right) -> left.span().compareTo(right.span()));
    String shown = "";
    for (Label label : labels) {
      Excerpt excerpt = Excerpt.of(label.span());
      String number = Integer.toString(label.span().line());
      if (!shown.equals(number + excerpt.text())) {
        shown = number + excerpt.text();
        out.print(Style.BLUE, margin.substring(number.length()) + number + " |");
        out.print(" " + excerpt.text()).endLine();
      }
      boolean primary =
          label.span().equals(finding.primary().span())
              && label.text().equals(finding.primary().text());
      String marks = (primary ? "^" : "-").repeat(Math.max(1, width(excerpt.marked())));
      out.print(Style.BLUE, margin + " |").print(" ".repeat(1 + width(excerpt.before())));
      Style style = primary ? Style.of(finding.level()) : Style.BLUE;
      out.print(style, (marks + " " + label.text()).stripTrailing()).endLine();
    }
  }

  private static int width(String text) {
    return text.codePointCount(0, text.length());
  }

  private void remark(String margin, String heading, String text) throws IOException {
    if (!text.isEmpty()) {
      out.print(Style.BLUE, margin + "=").print(Style.BOLD, " " + heading + ":").print(" " + text);
      out.endLine();
    }
  }
}
