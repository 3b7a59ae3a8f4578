package racefort.parser.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import racefort.ir.Span;
import racefort.parser.SourceOptions;
import racefort.parser.Sources;

/** Prescans small texts and prints the result compactly, for tests to compare. */
public record Scanned(PrescannedFile file) {
  public static Scanned free(String text, String... macros) {
    return of("a.F90", text, macros);
  }

  public static Scanned fixed(String text) {
    return of(
        "a.f",
        text.getBytes(UTF_8),
        new SourceOptions(List.of(), List.of(), SourceOptions.Form.FIXED, 0));
  }

  static Scanned of(String name, String text, String... macros) {
    return of(
        name,
        text.getBytes(UTF_8),
        new SourceOptions(List.of(macros), List.of(), SourceOptions.Form.AUTO, 0));
  }

  static Scanned of(String name, byte[] bytes, SourceOptions options) {
    Path project = Path.of("absent project").toAbsolutePath();
    Path path = project.resolve(name);
    Sources sources =
        new Sources(project, List.of(new Sources.Input(path, options)), Map.of(path, bytes), false);
    return new Scanned(new SourceLoader(sources).load().get(0));
  }

  /** Each statement after its label; a directive after {@code !$omp}, an opaque one as its kind. */
  List<String> statements() {
    List<String> statements = new ArrayList<>();
    for (int at = 0; at < file.size(); at++) {
      String text = file.text(file.start(at), file.end(at));
      statements.add(
          switch (file.kind(at)) {
            case CODE -> (file.label(at) == 0 ? "" : file.label(at) + " ") + text;
            case DIRECTIVE -> "!$omp " + text;
            default -> file.kind(at).name();
          });
    }
    return statements;
  }

  /** The statements without blanks, where those are beside the point. */
  List<String> squeezed() {
    return statements().stream().map(text -> text.replace(" ", "")).toList();
  }

  List<String> problems() {
    return file.problems().stream()
        .map(problem -> problem.span().line() + " " + problem.kind() + " " + problem.subject())
        .toList();
  }

  List<String> inactive() {
    return file.inactive().stream()
        .map(hidden -> hidden.span().line() + " " + hidden.options())
        .toList();
  }

  List<String> comments() {
    return file.comments().stream().map(Span::text).toList();
  }

  /** The place of the first occurrence of some prescanned ASCII text. */
  Span find(String text) {
    int at = new String(file.text(), ISO_8859_1).indexOf(text);
    return file.span(at, at + text.length());
  }
}
