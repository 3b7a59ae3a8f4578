package racefort.reporters;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import racefort.checkers.Finding;
import racefort.checkers.Finding.Label;
import racefort.checkers.Results;
import racefort.checkers.Results.Doubt;
import racefort.checkers.Results.Judged;
import racefort.ir.Inventory.InactiveConstruct;
import racefort.ir.Inventory.Problem;
import racefort.ir.Span;

/** The whole report for scripts. Fields may be added; any other change raises the version. */
final class JsonReport extends JsonOutput {
  private static final int FORMAT_VERSION = 1;

  JsonReport(Report report, Writer out) throws IOException {
    super(report, out);
  }

  private interface Fields<T> {
    void write(T item) throws IOException;
  }

  @Override
  void writeFields() throws IOException {
    Results results = report.results();
    json.writeNumberField("formatVersion", FORMAT_VERSION);
    json.writeStringField("toolVersion", report.version());
    summary();
    objects("findings", results.findings(), this::finding);
    objects("constructs", results.constructs(), this::construct);
    objects("inactive", results.inventory().inactive(), this::inactive);
    objects("problems", results.inventory().problems(), this::problem);
    strings("unresolvedCallees", results.unresolvedCallees());
    objects("internalErrors", results.failures(), this::label);
  }

  private void finding(Finding finding) throws IOException {
    json.writeStringField("rule", finding.rule().id());
    json.writeStringField("level", Words.id(finding.level()));
    json.writeStringField("message", finding.message());
    json.writeStringField("variable", finding.variable());
    strings("aliases", finding.aliases());
    json.writeStringField("procedure", finding.procedure());
    json.writeStringField("fingerprint", Fingerprint.of(finding, report.workingDirectory()));
    json.writeObjectFieldStart("location");
    label(finding.primary());
    json.writeEndObject();
    objects("related", finding.related(), this::label);
    objects("flows", finding.flows(), steps -> objects("steps", steps, this::label));
    strings("macros", report.macrosOf(finding));
    json.writeStringField("advice", finding.advice());
    Fix fix = report.fixes().get(finding);
    if (fix != null) {
      json.writeObjectFieldStart("fix");
      json.writeStringField("description", fix.description());
      json.writeBooleanField("safe", fix.isSafe());
      json.writeStringField("risk", fix.risk());
      objects("edits", fix.edits(), this::edit);
      json.writeEndObject();
    }
  }

  private void edit(Fix.Edit edit) throws IOException {
    json.writeStringField("file", report.path(edit.span().file()));
    json.writeNumberField("startByte", edit.span().start());
    json.writeNumberField("endByte", edit.span().end());
    json.writeStringField("text", edit.text());
  }

  private void construct(Judged construct) throws IOException {
    place(construct.span());
    json.writeStringField("kind", construct.kind());
    json.writeStringField("procedure", construct.procedure());
    json.writeStringField("verdict", Words.id(construct.verdict()));
    objects("doubts", construct.doubts(), this::doubt);
  }

  private void doubt(Doubt doubt) throws IOException {
    place(doubt.span());
    json.writeStringField("reason", doubt.reason());
    json.writeStringField("variable", doubt.variable());
  }

  private void inactive(InactiveConstruct construct) throws IOException {
    place(construct.span());
    strings("macros", construct.options());
  }

  private void problem(Problem problem) throws IOException {
    place(problem.span());
    json.writeStringField("kind", Words.id(problem.kind()));
    json.writeStringField("subject", problem.subject());
  }

  private void label(Label label) throws IOException {
    place(label.span());
    json.writeStringField("label", label.text());
  }

  private void place(Span span) throws IOException {
    json.writeStringField("file", report.path(span.file()));
    json.writeNumberField("line", span.line());
    json.writeNumberField("column", span.column());
    json.writeNumberField("endColumn", Places.endColumn(span));
  }

  private <T> void objects(String field, List<T> items, Fields<T> fields) throws IOException {
    json.writeArrayFieldStart(field);
    for (T item : items) {
      json.writeStartObject();
      fields.write(item);
      json.writeEndObject();
    }
    json.writeEndArray();
  }
}
