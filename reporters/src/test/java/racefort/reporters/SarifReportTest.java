package racefort.reporters;

import static org.assertj.core.api.Assertions.assertThat;
import static racefort.reporters.Fixtures.HALO;
import static racefort.reporters.Fixtures.LOOP;
import static racefort.reporters.Fixtures.SAVED_POINTER;
import static racefort.reporters.Fixtures.file;
import static racefort.reporters.Fixtures.find;
import static racefort.reporters.Fixtures.finding;
import static racefort.reporters.Fixtures.report;
import static racefort.reporters.Fixtures.write;

import com.contrastsecurity.sarif.Region;
import com.contrastsecurity.sarif.ReportingDescriptor;
import com.contrastsecurity.sarif.Result;
import com.contrastsecurity.sarif.Run;
import com.contrastsecurity.sarif.SarifSchema210;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import racefort.checkers.Finding;
import racefort.checkers.Level;
import racefort.checkers.Rule;
import racefort.ir.Inventory.Problem;
import racefort.ir.SourceFile;
import racefort.ir.Span;

class SarifReportTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  private static Run read(Report report) throws IOException {
    return JSON.readValue(write(Format.SARIF, report), SarifSchema210.class).getRuns().get(0);
  }

  private static JsonNode tree(Report report) throws IOException {
    return JSON.readTree(write(Format.SARIF, report));
  }

  private static Report withFix() {
    Fix.Edit edit = new Fix.Edit(find(HALO, " => null()"), "");
    Problem problem = new Problem(Problem.Kind.MISSING_MODULE, "mesh", LOOP);
    return report(List.of(SAVED_POINTER, finding(Level.WARNING, LOOP, "w")), List.of(problem))
        .withFixes(Map.of(SAVED_POINTER, new Fix("drop it", "", List.of(edit))));
  }

  @Test
  void isValidAgainstTheSchema() throws IOException {
    try (InputStream schema = Run.class.getResourceAsStream("/schema/sarif-schema-2.1.0.json")) {
      var validator = JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7).getSchema(schema);

      assertThat(validator.validate(tree(withFix()))).isEmpty();
      assertThat(validator.validate(tree(report()))).isEmpty();
      assertThat(validator.validate(JSON.readTree("{\"runs\": 1}"))).isNotEmpty();
    }
  }

  @Test
  void aResultHasItsPlacesLinksFlowAndFix() throws IOException {
    Run run = read(withFix());
    Result result = run.getResults().get(0);

    assertThat(result.getRuleId()).isEqualTo("implicit-save");
    assertThat(new ArrayList<>(run.getTool().getDriver().getRules()).get(result.getRuleIndex()))
        .returns("implicit-save", ReportingDescriptor::getId);
    assertThat(result.getMessage().getText())
        .startsWith("Threads share 'copier'")
        .contains(". See: [written here by every thread](1); [runs in parallel](2). Fix: drop");
    assertThat(result.getLocations()).hasSize(1);
    assertThat(corners(result.getLocations().get(0).getPhysicalLocation().getRegion()))
        .containsExactly(22, 34, 22, 40);
    assertThat(result.getRelatedLocations()).extracting(place -> place.getId()).contains(1, 2);
    assertThat(result.getCodeFlows().get(0).getThreadFlows().get(0).getLocations())
        .extracting(step -> step.getLocation().getPhysicalLocation().getArtifactLocation().getUri())
        .containsExactly("tiles.f90", "tiles.f90", "halo.f90");
    assertThat(result.getProperties().getAdditionalProperties())
        .containsEntry("variable", "copier")
        .containsEntry("aliases", List.of("mover"));
    var change = result.getFixes().iterator().next().getArtifactChanges().iterator().next();
    assertThat(corners(change.getReplacements().get(0).getDeletedRegion()))
        .containsExactly(22, 40, 22, 50);
  }

  private static List<Integer> corners(Region region) {
    return List.of(
        region.getStartLine(), region.getStartColumn(), region.getEndLine(), region.getEndColumn());
  }

  @Test
  void theRunHasExplicitLevelsTheSummaryAndTheVerdicts() throws IOException {
    JsonNode run = tree(withFix()).at("/runs/0");

    assertThat(run.at("/results/1/level").asText()).isEqualTo("warning");
    assertThat(run.at("/properties/summary").toString())
        .startsWith(
            "{\"files\":2,\"lines\":34,\"constructs\":1,\"raceFree\":0,\"withFindings\":1,"
                + "\"undecided\":0,\"inactive\":0,\"unparsed\":0,\"templated\":0,\"unresolved\":1,");
    assertThat(run.at("/properties/constructs").toString())
        .isEqualTo("[{\"uri\":\"tiles.f90\",\"line\":7,\"verdict\":\"findings\"}]");
  }

  @Test
  void everyRuleHasHelpWithinGithubsLimits() throws IOException {
    assertThat(read(report()).getTool().getDriver().getRules())
        .hasSize(Rule.values().length)
        .allSatisfy(
            rule -> {
              assertThat(rule.getShortDescription().getText())
                  .hasSizeBetween(20, 100)
                  .endsWith(".");
              assertThat(rule.getFullDescription().getText())
                  .hasSizeBetween(40, 1024)
                  .endsWith(".");
              assertThat(rule.getHelp().getMarkdown())
                  .startsWith("# " + rule.getId() + "\n")
                  .doesNotContain("{", "}");
            });
  }

  @Test
  void pathsAndMessagesAreEscapedAndRegionsKeepToOneLine() throws IOException {
    SourceFile source = file("my src/é#1.f90", "'😀'; a = &\r\n  b\r\n");
    Finding finding = finding(Level.ERROR, find(source, "a = &\r\n  b"), "{0} a[1](2)");
    Result result = read(report(finding)).getResults().get(0);
    var place = result.getLocations().get(0).getPhysicalLocation();

    assertThat(place.getArtifactLocation().getUri()).isEqualTo("my%20src/%C3%A9%231.f90");
    assertThat(corners(place.getRegion())).containsExactly(1, 7, 1, 12);
    assertThat(result.getMessage().getText())
        .startsWith("{{0}} a\\[1\\](2). See: [{{0}} a\\[1\\](2)](1).");
  }

  @Test
  void aLinkedFileIsNamedByItsOwnPath(@TempDir Path root) throws IOException {
    Path real = Files.writeString(root.resolve("real.f90"), "x = 1\n");
    Path link = Files.createSymbolicLink(root.resolve("link.f90"), real);
    Span span = new Span(new SourceFile(link, Files.readAllBytes(link)), 0, 1);
    Report report = new Report(report(finding(Level.ERROR, span, "x")).results(), root, "1");

    assertThat(tree(report).at("/runs/0/results/0/locations").findValuesAsText("uri"))
        .containsExactly("real.f90");
  }

  @Test
  void pastGithubsLimitTheLeastSeriousAreLeftOutAndThatIsSaid() throws IOException {
    List<Finding> findings =
        new ArrayList<>(
            Collections.nCopies(SarifReport.MOST_RESULTS, finding(Level.NOTE, LOOP, "n")));
    findings.add(SAVED_POINTER);
    JsonNode run = tree(report(findings, List.of())).at("/runs/0");

    assertThat(run.get("results").size()).isEqualTo(SarifReport.MOST_RESULTS);
    assertThat(run.at("/results/0/ruleId").asText()).isEqualTo("implicit-save");
    assertThat(run.get("results").findValuesAsText("racefort/v1")).doesNotHaveDuplicates();
    assertThat(run.at("/invocations/0/toolExecutionNotifications/0/message/text").asText())
        .contains("left out to fit GitHub's limit: 1 finding");
  }
}
