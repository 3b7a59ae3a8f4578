package racefort.checkers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import racefort.ir.Inventory;
import racefort.parser.FortranProgram;

/**
 * Runs the programs in {@code resources/races}. Each starts with {@code !== title => outcome},
 * where the outcome is {@code race-free}, {@code undecided}, or the findings as {@code rule
 * variable}.
 */
class RaceExamplesTest {
  @TestFactory
  List<DynamicTest> examples() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/races"))) {
      for (Path file : files.sorted().toList()) {
        Stream.of(Files.readString(file).split("(?m)^!== ", -1))
            .skip(1)
            .forEach(example -> tests.add(test(example)));
      }
    }
    assertThat(tests).isNotEmpty();
    return tests;
  }

  private static DynamicTest test(String example) {
    String[] parts = example.split(" => |\n", 3);
    return DynamicTest.dynamicTest(
        parts[0], () -> assertThat(outcome(parts[2])).as(parts[0]).isEqualTo(parts[1]));
  }

  private static String outcome(String source) {
    Results results =
        new Analyzer(FortranProgram.ofText("example.f90", source), Settings.defaults()).run();
    assertThat(results.failures()).isEmpty();
    assertThat(results.inventory().problems())
        .noneMatch(
            problem ->
                problem.kind() == Inventory.Problem.Kind.UNPARSED
                    && !problem.subject().equals("unexpected 'macro'")
                    && !problem.subject().startsWith("unknown directive"));
    List<String> findings = new ArrayList<>();
    for (Finding finding : results.findings()) {
      String level =
          finding.level() == Level.ERROR
              ? ""
              : " (" + finding.level().name().toLowerCase(Locale.ROOT) + ")";
      findings.add(finding.rule().id() + " " + finding.variable() + level);
    }
    if (!findings.isEmpty()) {
      return String.join(", ", findings);
    }
    assertThat(results.constructs()).isNotEmpty();
    return results.constructs().stream()
            .allMatch(construct -> construct.verdict() == Results.Verdict.RACE_FREE)
        ? "race-free"
        : "undecided";
  }
}
