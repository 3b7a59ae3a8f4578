package racefort.cli.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import racefort.checkers.Finding;
import racefort.checkers.Results;
import racefort.checkers.Rule;
import racefort.reporters.RulePage;

/** Each rule's page tells the truth about its two examples. */
class RulePagesTest {
  private static final Pattern EXAMPLE = Pattern.compile("```fortran\n(.*?)```", Pattern.DOTALL);

  @TempDir Path folder;

  private static List<String> examples(Rule rule) {
    return EXAMPLE
        .matcher(RulePage.of(rule).markdown())
        .results()
        .map(code -> code.group(1))
        .toList();
  }

  private List<Rule> rulesFiredBy(String example) throws IOException {
    Files.writeString(folder.resolve("example.f90"), example);
    Results results = Samples.analyse(Samples.sources(folder));
    assertThat(results.inventory().problems()).isEmpty();
    assertThat(results.failures()).isEmpty();
    return results.findings().stream().map(Finding::rule).toList();
  }

  @ParameterizedTest
  @EnumSource(Rule.class)
  void hasItsSectionsAndIsInTheIndex(Rule rule) throws IOException {
    RulePage page = RulePage.of(rule);
    String row =
        "| [%1$s](%1$s.md) | %2$s | %3$s |"
            .formatted(
                rule.id(), rule.usualLevel().name().toLowerCase(Locale.ROOT), page.summary());

    assertThat(page.markdown().lines().filter(line -> line.startsWith("#")))
        .containsExactly(
            "# " + rule.id(), "## What it finds", "## Why it bites", "## Example", "## Repairs");
    assertThat(examples(rule)).hasSize(2);
    assertThat(Files.readAllLines(Path.of("..", "docs", "rules", "README.md"))).contains(row);
  }

  @ParameterizedTest
  @EnumSource(Rule.class)
  void theBadExampleGivesTheRuleAndTheMendedOneNothing(Rule rule) throws IOException {
    assertThat(rulesFiredBy(examples(rule).get(0))).as("%s, bad", rule).containsOnly(rule);
    assertThat(rulesFiredBy(examples(rule).get(1))).as("%s, mended", rule).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(Rule.class)
  void bothExamplesCompile(Rule rule) throws IOException, InterruptedException {
    for (String example : examples(rule)) {
      Files.writeString(folder.resolve("example.f90"), example);

      assertThat(new Gfortran(folder).compile()).as(rule.id()).isEmpty();
    }
  }
}
