package racefort.reporters;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import racefort.checkers.Finding;
import racefort.checkers.Finding.Label;
import racefort.checkers.Level;
import racefort.checkers.Results.Judged;
import racefort.checkers.Rule;
import racefort.ir.SourceFile;
import racefort.ir.Span;

/** SARIF 2.1.0, kept within what GitHub code scanning accepts. */
final class SarifReport extends JsonOutput {
  static final int MOST_RESULTS = 25_000;
  static final int MOST_RELATED = 99;
  static final int MOST_STEPS = 1_000;

  private static final List<Rule> RULES = List.of(Rule.values());
  private static final String SCHEMA =
      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

  private final RepositoryPaths paths;
  private final Map<String, Integer> occurrences = new HashMap<>();

  SarifReport(Report report, Writer out) throws IOException {
    super(report, out);
    paths = new RepositoryPaths(report);
  }

  @Override
  void writeFields() throws IOException {
    json.writeStringField("$schema", SCHEMA);
    json.writeStringField("version", "2.1.0");
    json.writeArrayFieldStart("runs");
    json.writeStartObject();
    tool();
    invocation();
    json.writeStringField("columnKind", "utf16CodeUnits");
    json.writeArrayFieldStart("results");
    for (Finding finding : findingsThatFit()) {
      result(finding);
    }
    json.writeEndArray();
    json.writeObjectFieldStart("properties");
    summary();
    constructs();
    json.writeEndObject();
    json.writeEndObject();
    json.writeEndArray();
  }

  private List<Finding> findingsThatFit() {
    List<Finding> findings = report.results().findings();
    return findings.size() <= MOST_RESULTS
        ? findings
        : report.worstFirst().subList(0, MOST_RESULTS);
  }

  private void tool() throws IOException {
    json.writeObjectFieldStart("tool");
    json.writeObjectFieldStart("driver");
    json.writeStringField("name", "racefort");
    json.writeStringField("version", report.version());
    json.writeArrayFieldStart("rules");
    for (Rule rule : RULES) {
      rule(RulePage.of(rule));
    }
    json.writeEndArray();
    json.writeEndObject();
    json.writeEndObject();
  }

  private void rule(RulePage page) throws IOException {
    Level level = page.rule().usualLevel();
    json.writeStartObject();
    json.writeStringField("id", page.rule().id());
    json.writeStringField("name", SarifText.pascalCase(page.rule().id()));
    text("shortDescription", page.summary());
    text("fullDescription", page.description());
    json.writeObjectFieldStart("help");
    json.writeStringField("text", page.markdown());
    json.writeStringField("markdown", page.markdown());
    json.writeEndObject();
    json.writeObjectFieldStart("defaultConfiguration");
    json.writeStringField("level", Words.id(level));
    json.writeEndObject();
    json.writeObjectFieldStart("properties");
    strings("tags", List.of("correctness", "concurrency", "fortran"));
    json.writeStringField("precision", "high");
    json.writeStringField(
        "problem.severity", level == Level.NOTE ? "recommendation" : Words.id(level));
    json.writeEndObject();
    json.writeEndObject();
  }

  private void invocation() throws IOException {
    List<Gaps.Notice> notices = new Gaps(report).notices();
    int dropped = report.results().findings().size() - MOST_RESULTS;
    if (dropped > 0) {
      String text = "left out to fit GitHub's limit: " + Words.count(dropped, "finding");
      notices.add(new Gaps.Notice(Level.WARNING, text, "--format json holds them all"));
    }
    json.writeArrayFieldStart("invocations");
    json.writeStartObject();
    json.writeBooleanField("executionSuccessful", report.results().failures().isEmpty());
    json.writeArrayFieldStart("toolExecutionNotifications");
    for (Gaps.Notice notice : notices) {
      json.writeStartObject();
      json.writeStringField("level", Words.id(notice.level()));
      text("message", SarifText.plain(notice.inOneLine()));
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
    json.writeEndArray();
  }

  private void result(Finding finding) throws IOException {
    List<Label> related =
        finding.related().subList(0, Math.min(finding.related().size(), MOST_RELATED));
    json.writeStartObject();
    json.writeStringField("ruleId", finding.rule().id());
    json.writeNumberField("ruleIndex", RULES.indexOf(finding.rule()));
    json.writeStringField("level", Words.id(finding.level()));
    text("message", SarifText.message(finding, report.macrosOf(finding)));
    json.writeArrayFieldStart("locations");
    json.writeStartObject();
    location(finding.primary());
    json.writeEndObject();
    json.writeEndArray();
    json.writeArrayFieldStart("relatedLocations");
    for (int at = 0; at < related.size(); at++) {
      json.writeStartObject();
      json.writeNumberField("id", at + 1);
      location(related.get(at));
      json.writeEndObject();
    }
    json.writeEndArray();
    codeFlows(finding.flows());
    fingerprint(finding);
    Fix fix = report.fixes().get(finding);
    if (fix != null) {
      fix(fix);
    }
    json.writeObjectFieldStart("properties");
    json.writeStringField("variable", finding.variable());
    strings("aliases", finding.aliases());
    json.writeStringField("procedure", finding.procedure());
    strings("macros", report.macrosOf(finding));
    json.writeEndObject();
    json.writeEndObject();
  }

  /** Under a key of our own: upload-sarif adds GitHub's, and warns if it is there and differs. */
  private void fingerprint(Finding finding) throws IOException {
    String fingerprint = Fingerprint.of(finding, report.workingDirectory());
    int occurrence = occurrences.getOrDefault(fingerprint, 0) + 1;
    occurrences.put(fingerprint, occurrence);
    json.writeObjectFieldStart("partialFingerprints");
    json.writeStringField("racefort/v1", fingerprint + ":" + occurrence);
    json.writeEndObject();
  }

  private void codeFlows(List<List<Label>> flows) throws IOException {
    if (flows.isEmpty()) {
      return;
    }
    json.writeArrayFieldStart("codeFlows");
    int room = MOST_STEPS;
    for (List<Label> flow : flows) {
      List<Label> steps = flow.subList(0, Math.min(flow.size(), room));
      room -= steps.size();
      if (!steps.isEmpty()) {
        codeFlow(steps);
      }
    }
    json.writeEndArray();
  }

  private void codeFlow(List<Label> steps) throws IOException {
    json.writeStartObject();
    json.writeArrayFieldStart("threadFlows");
    json.writeStartObject();
    json.writeArrayFieldStart("locations");
    for (Label step : steps) {
      json.writeStartObject();
      json.writeObjectFieldStart("location");
      location(step);
      json.writeEndObject();
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
    json.writeEndArray();
    json.writeEndObject();
  }

  private void fix(Fix fix) throws IOException {
    Map<SourceFile, List<Fix.Edit>> byFile = new LinkedHashMap<>();
    for (Fix.Edit edit : fix.edits()) {
      byFile.computeIfAbsent(edit.span().file(), file -> new ArrayList<>()).add(edit);
    }
    json.writeArrayFieldStart("fixes");
    json.writeStartObject();
    text("description", SarifText.plain(fix.summary()));
    json.writeArrayFieldStart("artifactChanges");
    for (Map.Entry<SourceFile, List<Fix.Edit>> change : byFile.entrySet()) {
      json.writeStartObject();
      artifact(change.getKey());
      json.writeArrayFieldStart("replacements");
      for (Fix.Edit edit : change.getValue()) {
        json.writeStartObject();
        region("deletedRegion", edit.span());
        text("insertedContent", edit.text());
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeObjectFieldStart("properties");
    json.writeBooleanField("safe", fix.isSafe());
    json.writeEndObject();
    json.writeEndObject();
    json.writeEndArray();
  }

  private void constructs() throws IOException {
    json.writeArrayFieldStart("constructs");
    for (Judged construct : report.results().constructs()) {
      json.writeStartObject();
      json.writeStringField("uri", Places.uri(paths.of(construct.span().file())));
      json.writeNumberField("line", construct.span().line());
      json.writeStringField("verdict", Words.id(construct.verdict()));
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  /** One line only, since a pull request shows an alert only if all its lines are in the diff. */
  private void location(Label label) throws IOException {
    json.writeObjectFieldStart("physicalLocation");
    artifact(label.span().file());
    region("region", Places.firstLine(label.span()));
    json.writeEndObject();
    if (!label.text().isEmpty()) {
      text("message", SarifText.plain(label.text()));
    }
  }

  private void artifact(SourceFile file) throws IOException {
    json.writeObjectFieldStart("artifactLocation");
    json.writeStringField("uri", Places.uri(paths.of(file)));
    json.writeEndObject();
  }

  private void region(String field, Span span) throws IOException {
    json.writeObjectFieldStart(field);
    json.writeNumberField("startLine", span.line());
    json.writeNumberField("startColumn", span.column());
    json.writeNumberField("endLine", span.file().lineOf(span.end()));
    json.writeNumberField("endColumn", span.file().columnOf(span.end()));
    json.writeEndObject();
  }

  private void text(String field, String text) throws IOException {
    json.writeObjectFieldStart(field);
    json.writeStringField("text", text);
    json.writeEndObject();
  }
}
