package racefort.cli.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import racefort.checkers.Finding;
import racefort.checkers.Level;
import racefort.checkers.Results;
import racefort.checkers.Rule;

/**
 * Each {@code bad/} gives what its {@code expect} says and nothing else, each {@code good/}
 * nothing.
 */
class SamplesTest {
  /** One line of {@code expect}; {@code samples/README.md} describes it. */
  private record Expectation(boolean required, List<String> rules, List<String> variables) {
    static Expectation parse(String line) {
      List<String> words = List.of(line.strip().toLowerCase(Locale.ROOT).split("\\s+", -1));
      return new Expectation(
          !words.get(0).equals("?"),
          List.of(words.get(words.size() - 2).split("\\|", -1)),
          List.of(words.get(words.size() - 1).split(",", -1)));
    }

    boolean concerns(Finding finding) {
      String designators = finding.variable() + "%" + String.join("%", finding.aliases());
      return variables.contains("-")
          || !Collections.disjoint(variables, List.of(designators.split("%", -1)));
    }

    boolean isMetBy(Finding finding) {
      return rules.contains(finding.rule().id()) && concerns(finding);
    }
  }

  private static List<Expectation> expectations(String sample) throws IOException {
    Path file = Samples.ROOT.resolve(sample).resolve("expect");
    List<String> lines = Files.exists(file) ? Files.readAllLines(file) : List.of();
    return lines.stream().filter(line -> !line.isBlank()).map(Expectation::parse).toList();
  }

  /** Notes do not count, except from a rule that gives nothing else. */
  private static List<Finding> findings(Path folder) throws IOException {
    Results results = Samples.analyse(Samples.sources(folder));
    assertThat(results.failures()).extracting(Finding.Label::text).isEmpty();
    return results.findings().stream()
        .filter(
            finding -> finding.level() != Level.NOTE || finding.rule().usualLevel() == Level.NOTE)
        .toList();
  }

  private static String describe(Finding finding) {
    return finding.rule().id()
        + " at line "
        + finding.primary().span().line()
        + ": "
        + finding.message();
  }

  @ParameterizedTest
  @MethodSource("racefort.cli.samples.Samples#names")
  void givesJustTheExpectedFindings(String sample) throws IOException {
    Path folder = Samples.ROOT.resolve(sample);
    List<Expectation> expected = expectations(sample);
    List<Finding> bad = expected.isEmpty() ? List.of() : findings(folder.resolve("bad"));
    List<String> faults = new ArrayList<>();
    for (Finding finding : findings(folder.resolve("good"))) {
      faults.add("false alarm in good/: " + describe(finding));
    }
    for (Expectation expectation : expected) {
      if (expectation.required() && bad.stream().noneMatch(expectation::isMetBy)) {
        faults.add("missed in bad/: " + expectation.rules() + " " + expectation.variables());
      }
    }
    for (Finding finding : bad) {
      if (expected.stream().noneMatch(expectation -> expectation.concerns(finding))) {
        faults.add("false alarm in bad/: " + describe(finding));
      }
    }

    assertThat(Files.isDirectory(folder.resolve("bad"))).isEqualTo(!expected.isEmpty());
    assertThat(faults).as(sample).isEmpty();
  }

  @Test
  void everyRuleHasASample() throws IOException {
    List<String> covered = new ArrayList<>();
    for (String sample : Samples.names()) {
      expectations(sample).stream()
          .filter(Expectation::required)
          .forEach(expectation -> covered.addAll(expectation.rules()));
    }

    assertThat(Rule.values()).extracting(Rule::id).isSubsetOf(covered).containsAll(covered);
  }
}
