package racefort.reporters;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static racefort.reporters.Fixtures.HALO;
import static racefort.reporters.Fixtures.LOOP;
import static racefort.reporters.Fixtures.SAVED_POINTER;
import static racefort.reporters.Fixtures.file;
import static racefort.reporters.Fixtures.find;
import static racefort.reporters.Fixtures.finding;
import static racefort.reporters.Fixtures.report;
import static racefort.reporters.Fixtures.write;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import racefort.checkers.Level;
import racefort.ir.SourceFile;
import racefort.ir.Span;

class FormatTest {
  @Test
  void jsonIsVersionedAndGivesEditsInBytes() throws IOException {
    Fix fix = new Fix("drop it", "", List.of(new Fix.Edit(find(HALO, " => null()"), "")));
    Report report = report(SAVED_POINTER).withFixes(Map.of(SAVED_POINTER, fix));
    JsonNode json = new ObjectMapper().readTree(write(Format.JSON, report));

    assertThat(json.get("formatVersion").asInt()).isEqualTo(1);
    assertThat(json.at("/findings/0/location").toString())
        .startsWith("{\"file\":\"halo.f90\",\"line\":22,\"column\":34,\"endColumn\":40,");
    assertThat(json.at("/findings/0/flows/0/steps/1/label").asText()).startsWith("call swap");
    assertThat(json.at("/findings/0/fix/edits").toString())
        .isEqualTo("[{\"file\":\"halo.f90\",\"startByte\":60,\"endByte\":70,\"text\":\"\"}]");
    assertThat(json.at("/constructs/0/verdict").asText()).isEqualTo("findings");
  }

  @Test
  void eachAnnotationIsOneLineAndErrorsComeFirst() throws IOException {
    Span span = find(file("a,b.f90", "g%h = 1\n"), "g%h");
    Report report = report(finding(Level.NOTE, span, "g%h\n::error::x"), SAVED_POINTER);

    assertThat(write(Format.GITHUB, report).lines())
        .satisfiesExactly(
            line ->
                assertThat(line)
                    .startsWith(
                        "::error file=halo.f90,line=22,endLine=22,col=34,endColumn=40,"
                            + "title=racefort implicit-save::halo.f90:22: threads share")
                    .contains("%0Ahalo.f90:24: written here", "%0Afix: drop"),
            line -> assertThat(line).startsWith("::notice file=a%2Cb.f90,").contains("g%25h␊::"),
            line -> assertThat(line).startsWith("2 files, 1 construct"));
  }

  @Test
  void htmlShowsSourceRouteAndVerdictWithoutTheNetwork() throws IOException {
    assertThat(write(Format.HTML, report(SAVED_POINTER)))
        .contains("<mark>copier</mark>", "if (packing) then", "<b>call swap (exchange)</b>")
        .contains("data-verdict=\"findings\"", "<dt id=\"implicit-save\">")
        .doesNotContain("http:", "https:", " src=");
  }

  @Test
  void htmlKeepsSourceAsText() throws IOException {
    SourceFile source = file("a&b.f90", "x = 1 ! </td><img alt='\033'>\n");

    assertThat(write(Format.HTML, report(finding(Level.ERROR, find(source, "x"), "<img>{{x}}"))))
        .contains("&lt;/td&gt;&lt;img", "&lt;img&gt;{{x}}", "a&amp;b.f90")
        .doesNotContain("<img", "\033");
  }

  @ParameterizedTest
  @EnumSource(Format.class)
  void anEmptyFileAndAnEmptyRangeCanBeReported(Format format) throws IOException {
    Span nothing = new Span(file("empty.f90", ""), 0, 0);

    assertThat(write(format, report(finding(Level.ERROR, nothing, "x")))).contains("empty.f90");
  }

  @ParameterizedTest
  @EnumSource(Format.class)
  void aFailedWriteIsAnIoException(Format format) throws IOException {
    Writer closed = Writer.nullWriter();
    closed.close();

    assertThatIOException()
        .isThrownBy(() -> format.write(report(finding(Level.ERROR, LOOP, "x")), closed, false));
  }
}
