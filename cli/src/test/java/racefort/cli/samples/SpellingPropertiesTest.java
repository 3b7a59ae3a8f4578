package racefort.cli.samples;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import racefort.checkers.Finding;
import racefort.checkers.Results;
import racefort.checkers.Rule;
import racefort.ir.Span;
import racefort.parser.SourceOptions;
import racefort.parser.Sources;
import racefort.parser.source.PrescannedFile;
import racefort.parser.source.SourceLoader;

/** How the samples are spelled, wrapped and saved changes no finding and no verdict. */
class SpellingPropertiesTest {
  @Property(seed = "11", tries = 3, shrinking = ShrinkingMode.OFF)
  void wrappingCaseAndBlanksChangeNothing(@ForAll long seed) throws IOException {
    assertSameWhenRespelled(false, seed);
  }

  @Property(seed = "12", tries = 3, shrinking = ShrinkingMode.OFF)
  void fixedFormChangesNothing(@ForAll long seed) throws IOException {
    assertSameWhenRespelled(true, seed);
  }

  @Test
  void lineEndsAndEncodingsChangeNotEvenAColumn() throws IOException {
    for (Path folder : folders()) {
      Map<Path, byte[]> saved = new HashMap<>();
      for (Path file : Samples.list(folder)) {
        String lines = (Files.readString(file, ISO_8859_1) + "! caf\u00e9").replace("\n", "\r\n");
        saved.put(file, ("\u00ef\u00bb\u00bf" + lines).getBytes(ISO_8859_1));
      }
      Sources clean = Samples.sources(folder);
      assertThat(withPlaces(new Sources(folder, clean.inputs(), saved, false)))
          .as("%s", folder)
          .isEqualTo(withPlaces(clean));
    }
  }

  private static void assertSameWhenRespelled(boolean fixedForm, long seed) throws IOException {
    int compared = 0;
    for (Path folder : folders()) {
      Sources original = Samples.sources(folder);
      List<PrescannedFile> files = new SourceLoader(original).load();
      if (files.stream().noneMatch(file -> file.isFixedForm(0))) {
        Map<Path, byte[]> texts = new HashMap<>();
        List<Sources.Input> inputs = new ArrayList<>();
        for (PrescannedFile file : files) {
          // Both forms get this extension, so that the form is told from the content.
          Path path = Path.of(file.file().path() + ".F");
          texts.put(path, Respelling.of(file, fixedForm, seed + compared).getBytes(UTF_8));
          inputs.add(new Sources.Input(path, SourceOptions.DEFAULT));
        }
        assertThat(byStatement(new Sources(folder, inputs, texts, false)))
            .as("%s", folder)
            .containsExactlyInAnyOrderElementsOf(byStatement(original));
        compared++;
      }
    }
    assertThat(compared).isGreaterThan(100);
  }

  private static List<Path> folders() throws IOException {
    return Samples.names().stream()
        .flatMap(name -> Stream.of("bad", "good").map(Samples.ROOT.resolve(name)::resolve))
        .filter(Files::isDirectory)
        .toList();
  }

  private static List<String> withPlaces(Sources sources) {
    List<String> lines = new ArrayList<>();
    for (Finding finding : Samples.analyse(sources).findings()) {
      Span span = finding.primary().span();
      lines.add(span.line() + ":" + span.column() + " " + finding.rule() + " " + finding.message());
    }
    return lines;
  }

  /** Findings and verdicts by statement number; comments are not respelled, so not their rule. */
  private static List<String> byStatement(Sources sources) {
    List<PrescannedFile> files = new SourceLoader(sources).load();
    Results results = Samples.analyse(sources);
    List<String> lines = new ArrayList<>();
    for (Finding finding : results.findings()) {
      if (finding.rule() != Rule.IGNORED_DIRECTIVE) {
        int statement = statementAt(finding.primary().span(), files);
        lines.add(
            statement + " " + finding.level() + " " + finding.rule() + " " + finding.variable());
      }
    }
    results
        .constructs()
        .forEach(
            construct ->
                lines.add(statementAt(construct.span(), files) + " " + construct.verdict()));
    return lines;
  }

  private static int statementAt(Span place, List<PrescannedFile> files) {
    int number = 0;
    for (PrescannedFile file : files) {
      for (int at = 0; at < file.size(); at++, number++) {
        Span span = file.span(at);
        if (span.file().path().equals(place.file().path()) && place.start() < span.end()) {
          return number;
        }
      }
    }
    throw new AssertionError("no statement holds " + place.text());
  }
}
