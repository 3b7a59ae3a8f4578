package racefort.cli.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import racefort.checkers.Results;
import racefort.cli.fix.Fixer;
import racefort.parser.Sources;
import racefort.reporters.Fix;

/** A real compiler's view of what the fixes do to the samples. */
class FixedSamplesTest {
  @TempDir Path scratch;

  @Test
  void fixedSamplesCompileAndGiveTheSerialAnswerOnSeveralThreads() throws Exception {
    List<String> compiled = new ArrayList<>();
    List<String> ran = new ArrayList<>();
    for (String sample : Samples.names()) {
      if (!Files.isDirectory(Samples.ROOT.resolve(sample).resolve("bad"))) {
        continue;
      }
      Path folder = copy(sample, "fixed");
      Sources sources = Samples.sources(folder);
      Results before = Samples.analyse(sources);
      Fixer.Plan plan =
          Fixer.plan(
              sources, edits -> Samples.analyse(sources, edits), before, before.findings(), true);
      List<Fix> fixes = List.copyOf(plan.fixes().values());
      if (fixes.isEmpty() || fixes.stream().anyMatch(FixedSamplesTest::needsNewCompiler)) {
        continue;
      }
      plan.patch().apply(folder);
      Gfortran fixed = new Gfortran(folder);
      assertThat(fixed.compile()).as(sample).isEmpty();
      compiled.add(sample);
      boolean keepsResults =
          fixes.stream().noneMatch(fix -> fix.risk().contains("the last one left"));
      if (keepsResults && fixes.size() == before.findings().size() && fixed.link()) {
        Gfortran original = new Gfortran(copy(sample, "original"));
        assertThat(original.compileSerial()).isEmpty();
        assertThat(original.link()).isTrue();
        assertSameAnswer(sample, fixed.run(4), original.run(1));
        ran.add(sample);
      }
    }
    assertThat(compiled).hasSizeGreaterThanOrEqualTo(15);
    assertThat(ran).hasSizeGreaterThanOrEqualTo(8);
  }

  private static boolean needsNewCompiler(Fix fix) {
    return fix.description().matches("add (local|local_init|reduce)\\(.*");
  }

  /** Word by word; reals may differ in their last digits, since sums are taken in another order. */
  private static void assertSameAnswer(String sample, String parallel, String serial) {
    String[] found = parallel.strip().split("\\s+", -1);
    String[] wanted = serial.strip().split("\\s+", -1);
    assertThat(found).as(sample).hasSameSizeAs(wanted);
    for (int at = 0; at < wanted.length; at++) {
      if (wanted[at].matches("-?\\d*\\.\\d+(E[-+]\\d+)?")) {
        assertThat(Double.parseDouble(found[at]))
            .as(sample)
            .isCloseTo(Double.parseDouble(wanted[at]), withinPercentage(0.001));
      } else {
        assertThat(found[at]).as(sample).isEqualTo(wanted[at]);
      }
    }
  }

  private Path copy(String sample, String purpose) throws IOException {
    Path folder = Files.createDirectories(scratch.resolve(sample).resolve(purpose));
    for (Path file : Samples.list(Samples.ROOT.resolve(sample).resolve("bad"))) {
      Files.copy(file, folder.resolve(file.getFileName()));
    }
    return folder;
  }
}
