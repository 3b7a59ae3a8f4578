package racefort.parser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the fuzz target on its seeds; an input that breaks it belongs here too. */
class FuzzFindingsTest {
  @ParameterizedTest
  @ValueSource(strings = {"fixed.txt", "macros.txt", "modern.txt", "templates.txt"})
  void aSeedMayBeCutShortAnywhere(String name) throws IOException {
    byte[] seed = Files.readAllBytes(Path.of("src/test/resources/fuzz", name));
    assertThat(seed).isNotEmpty();
    for (int length = seed.length; length > 0; length -= 3) {
      assertSurvives(Arrays.copyOf(seed, length));
    }
  }

  private static void assertSurvives(byte[] input) {
    assertThatCode(() -> FrontEndFuzzer.fuzzerTestOneInput(input)).doesNotThrowAnyException();
  }
}
