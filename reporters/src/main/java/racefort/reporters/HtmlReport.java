package racefort.reporters;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import racefort.checkers.Finding;
import racefort.checkers.Finding.Label;
import racefort.checkers.Results.Judged;
import racefort.checkers.Rule;
import racefort.ir.Inventory.InactiveConstruct;
import racefort.ir.SourceFile;
import racefort.ir.Span;

/** One page that needs no network. The template escapes every value that it is given. */
final class HtmlReport {
  private static final int CONTEXT_LINES = 2;

  record Page(
      String version,
      String summary,
      Map<String, Integer> figures,
      List<Remark> notices,
      List<RuleEntry> rules,
      List<Card> findings,
      List<Row> constructs) {}

  record Remark(String level, String text) {}

  record RuleEntry(String id, int count, String summary, String description) {}

  record Card(
      int number,
      String rule,
      String level,
      String message,
      String place,
      List<Listing> listings,
      List<Flow> flows,
      List<Step> further,
      String macros,
      String advice,
      String fix) {}

  record Listing(String path, List<Line> lines) {}

  /** {@code style} is {@code primary}, {@code related} or {@code context}. */
  record Line(int number, Excerpt excerpt, String style, String label, boolean afterGap) {}

  record Flow(List<Step> steps) {}

  record Step(String text, String place, String source) {}

  record Row(String place, String kind, String procedure, String verdict, List<String> reasons) {}

  private final Report report;

  HtmlReport(Report report) {
    this.report = report;
  }

  void write(Writer out) throws IOException {
    Summary summary = new Summary(report);
    List<Remark> notices = new ArrayList<>();
    for (Gaps.Notice notice : summary.notices()) {
      notices.add(new Remark(Words.id(notice.level()), notice.inOneLine()));
    }
    List<Card> cards = new ArrayList<>();
    for (Finding finding : report.worstFirst()) {
      cards.add(card(cards.size() + 1, finding));
    }
    Page page =
        new Page(
            report.version(), summary.line(), summary.figures(), notices, rules(), cards, rows());
    out.write(
        Mustache.compiler()
            .emptyStringIsFalse(true)
            .withFormatter(value -> Printable.of(value.toString()))
            .compile(Resources.text("report.html"))
            .execute(page));
  }

  private List<RuleEntry> rules() {
    Map<Rule, Integer> counts = new EnumMap<>(Rule.class);
    for (Finding finding : report.results().findings()) {
      counts.merge(finding.rule(), 1, Integer::sum);
    }
    List<RuleEntry> rules = new ArrayList<>();
    counts.forEach(
        (rule, count) -> {
          RulePage page = RulePage.of(rule);
          rules.add(new RuleEntry(rule.id(), count, page.summary(), page.description()));
        });
    return rules;
  }

  private Card card(int number, Finding finding) {
    List<Flow> flows = new ArrayList<>();
    for (List<Label> flow : finding.flows()) {
      flows.add(new Flow(flow.stream().map(this::step).toList()));
    }
    Fix fix = report.fixes().get(finding);
    return new Card(
        number,
        finding.rule().id(),
        Words.id(finding.level()),
        finding.message(),
        report.line(finding.primary().span()),
        listings(finding),
        flows,
        Evidence.of(finding).further().stream().map(this::step).toList(),
        String.join(" ", report.macrosOf(finding)),
        finding.advice(),
        fix == null ? "" : fix.summary());
  }

  private Step step(Label label) {
    String source = Excerpt.of(label.span()).text().strip();
    return new Step(label.text(), report.line(label.span()), source);
  }

  private List<Listing> listings(Finding finding) {
    Map<SourceFile, SortedMap<Integer, List<Label>>> files = new LinkedHashMap<>();
    for (Label label : Evidence.of(finding).shown()) {
      Span span = label.span();
      SortedMap<Integer, List<Label>> lines =
          files.computeIfAbsent(span.file(), file -> new TreeMap<>());
      int last = Math.min(span.file().lineCount(), span.line() + CONTEXT_LINES);
      for (int line = Math.max(1, span.line() - CONTEXT_LINES); line <= last; line++) {
        List<Label> onLine = lines.computeIfAbsent(line, number -> new ArrayList<>());
        if (line == span.line()) {
          onLine.add(label);
        }
      }
    }
    List<Listing> listings = new ArrayList<>();
    files.forEach(
        (file, lines) -> listings.add(new Listing(report.path(file), lines(finding, file, lines))));
    return listings;
  }

  /** A line with several labels is shown once for each. */
  private static List<Line> lines(
      Finding finding, SourceFile file, SortedMap<Integer, List<Label>> labelsByLine) {
    List<Line> lines = new ArrayList<>();
    labelsByLine.forEach(
        (number, labels) -> {
          boolean afterGap = !lines.isEmpty() && !labelsByLine.containsKey(number - 1);
          if (labels.isEmpty()) {
            lines.add(new Line(number, Excerpt.of(file, number), "context", "", afterGap));
          }
          for (Label label : labels) {
            String style = label.equals(finding.primary()) ? "primary" : "related";
            lines.add(new Line(number, Excerpt.of(label.span()), style, label.text(), afterGap));
          }
        });
    return lines;
  }

  private List<Row> rows() {
    Regions regions = new Regions(report);
    List<Row> rows = new ArrayList<>();
    for (Judged construct : report.results().constructs()) {
      rows.add(
          new Row(
              report.line(construct.span()),
              construct.kind(),
              construct.procedure(),
              Words.id(construct.verdict()),
              regions.reasons(construct)));
    }
    for (InactiveConstruct hidden : report.results().inventory().inactive()) {
      rows.add(
          new Row(report.line(hidden.span()), "", "", "inactive", List.of(Regions.reason(hidden))));
    }
    return rows;
  }
}
