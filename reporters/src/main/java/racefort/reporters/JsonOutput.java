package racefort.reporters;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.Writer;
import java.util.Collection;
import java.util.Map;

/**
 * What SARIF and JSON share. Both stream through jackson-core, because loading a data binder and an
 * object model takes longer than analysing a small file.
 */
abstract class JsonOutput {
  final Report report;
  final JsonGenerator json;

  JsonOutput(Report report, Writer out) throws IOException {
    this.report = report;
    DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withArrayEmptySeparator("");
    json = new JsonFactory().createGenerator(out);
    json.setHighestNonEscapedChar('~');
    json.setPrettyPrinter(
        new DefaultPrettyPrinter(separators)
            .withObjectIndenter(indenter)
            .withArrayIndenter(indenter));
  }

  /** Writes the fields of the outermost object. */
  abstract void writeFields() throws IOException;

  final void write() throws IOException {
    json.writeStartObject();
    writeFields();
    json.writeEndObject();
    json.writeRaw('\n');
    json.flush();
  }

  final void strings(String field, Collection<String> values) throws IOException {
    json.writeArrayFieldStart(field);
    for (String value : values) {
      json.writeString(value);
    }
    json.writeEndArray();
  }

  final void summary() throws IOException {
    json.writeObjectFieldStart("summary");
    for (Map.Entry<String, Integer> figure : new Summary(report).figures().entrySet()) {
      json.writeNumberField(figure.getKey(), figure.getValue());
    }
    json.writeEndObject();
  }
}
