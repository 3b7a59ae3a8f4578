package racefort.dataflow.library;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The models of one text. Names are indexed at once, and each line is parsed when first needed. */
final class ModelFile {
  private final Map<String, ModelLine> lines = new LinkedHashMap<>();
  private final Map<String, Model> parsed = new ConcurrentHashMap<>();

  ModelFile(String source, String text) {
    int start = text.startsWith("\uFEFF") ? 1 : 0;
    for (int number = 1; start < text.length(); number++) {
      int end = text.indexOf('\n', start);
      end = end < 0 ? text.length() : end;
      String content = text.substring(start, end);
      int comment = content.indexOf('#');
      content = (comment < 0 ? content : content.substring(0, comment)).strip();
      if (!content.isEmpty()) {
        ModelLine line = new ModelLine(source, number, content.toLowerCase(Locale.ROOT));
        for (String name : line.names()) {
          if (lines.put(name, line) != null) {
            throw new BadModelException(source, number, "'" + name + "' already has a model");
          }
        }
      }
      start = end + 1;
    }
  }

  static ModelFile builtIn(String family) {
    String resource = family + ".models";
    // Class.getResourceAsStream would search the JDK's modules first, which takes 8 ms.
    try (InputStream stream =
        ModelFile.class.getModule().getResourceAsStream("racefort/dataflow/library/" + resource)) {
      return new ModelFile(
          resource, new String(Objects.requireNonNull(stream, resource).readAllBytes(), UTF_8));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @Nullable Model find(String name) {
    Model model = parsed.get(name);
    ModelLine line = model == null ? lines.get(name) : null;
    if (line != null) {
      model = line.model(name);
      parsed.put(name, model);
    }
    return model;
  }

  /** Parses every line now, so that a bad one is reported before any analysis. */
  Map<String, Model> parseAll() {
    for (String name : lines.keySet()) {
      find(name);
    }
    return parsed;
  }
}
