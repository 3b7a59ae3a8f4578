package racefort.checkers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import racefort.checkers.Finding.Label;

/** Each rule has a Fortran file that marks the line, level and variable of every finding. */
class LocalityRulesTest {
  private static final Pattern MARK = Pattern.compile("! ((?:ERROR|WARNING).*)");

  @ParameterizedTest
  @EnumSource(
      names = {
        "PRIVATE_UNINITIALIZED",
        "PRIVATE_RESULT_LOST",
        "PRIVATE_BYPASSED",
        "THREADPRIVATE_UNDEFINED",
        "DIVERGENT_BARRIER",
        "LOCK_MISUSE"
      })
  void reportsExactlyTheMarkedLines(Rule rule) throws IOException {
    List<String> lines = source(rule).lines().toList();
    List<String> marked = new ArrayList<>();
    for (int at = 0; at < lines.size(); at++) {
      Matcher mark = MARK.matcher(lines.get(at));
      if (mark.find()) {
        marked.add((at + 1) + " " + rule + " " + mark.group(1));
      }
    }
    assertThat(marked).isNotEmpty();
    assertThat(findings(source(rule)).stream().map(LocalityRulesTest::describe).distinct())
        .containsExactlyInAnyOrderElementsOf(marked);
  }

  @Test
  void showsTheWayToAReadInACallee() throws IOException {
    Finding finding = in(Rule.PRIVATE_UNINITIALIZED, "read_in_callees", "d");
    assertThat(finding.aliases()).containsExactly("factor");
    assertThat(finding.flows().get(0))
        .extracting(Label::text)
        .containsExactly("parallel do", "call scale_if", "call scale", "read");
    assertThat(finding.related()).extracting(label -> label.span().text()).contains("factor", "d");
    assertThat(finding.constructs()).hasSize(1);
  }

  @Test
  void offersTheClauseThatSuitsTheCode() throws IOException {
    assertThat(clauses(in(Rule.PRIVATE_UNINITIALIZED, "never_set", "c")))
        .containsExactly("firstprivate", "shared");
    assertThat(clauses(in(Rule.PRIVATE_UNINITIALIZED, "counter", "k"))).isEmpty();
    assertThat(clauses(in(Rule.PRIVATE_UNINITIALIZED, "component_read_by_a_callee", "b%width")))
        .containsExactly("firstprivate");
    assertThat(clauses(in(Rule.PRIVATE_UNINITIALIZED, "first_element_set_before", "depth")))
        .containsExactly("firstprivate");
    assertThat(in(Rule.PRIVATE_UNINITIALIZED, "private_twice", "me").advice())
        .startsWith("drop 'me'");
    assertThat(clauses(in(Rule.PRIVATE_UNINITIALIZED, "total", "s"))).containsExactly("reduction+");
    assertThat(clauses(in(Rule.PRIVATE_RESULT_LOST, "last_value_and_index", "t")))
        .containsExactly("lastprivate");
    assertThat(clauses(in(Rule.PRIVATE_RESULT_LOST, "output_array", "y")))
        .containsExactly("shared");
    assertThat(clauses(in(Rule.PRIVATE_RESULT_LOST, "any_negative", "any_negative"))).isEmpty();
    assertThat(clauses(in(Rule.PRIVATE_RESULT_LOST, "tested_by_the_outer_loop", "change")))
        .containsExactly("reductionmax");
    assertThat(clauses(in(Rule.THREADPRIVATE_UNDEFINED, "compute", "rate")))
        .containsExactly("copyin");
  }

  private static Finding in(Rule rule, String procedure, String variable) throws IOException {
    return findings(source(rule)).stream()
        .filter(each -> each.procedure().equals(procedure) && each.variable().equals(variable))
        .findFirst()
        .orElseThrow();
  }

  private static List<String> clauses(Finding finding) {
    return finding.repairs().stream()
        .map(Repair.SetClause.class::cast)
        .map(set -> set.clause() + set.operator())
        .toList();
  }

  private static String describe(Finding finding) {
    return (finding.primary().span().line()
            + " "
            + finding.rule()
            + " "
            + finding.level()
            + " "
            + finding.variable())
        .strip();
  }

  /** All the rules run, since one cause must give one finding. */
  private static List<Finding> findings(String text) {
    return DeviceFindings.of(
        text,
        facts -> {
          List<Checker> all = Checkers.all(facts, Settings.defaults());
          return procedure -> all.stream().flatMap(each -> each.check(procedure).stream()).toList();
        });
  }

  private static String source(Rule rule) throws IOException {
    try (InputStream in =
        LocalityRulesTest.class.getResourceAsStream("locality/" + rule.id() + ".f90")) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
