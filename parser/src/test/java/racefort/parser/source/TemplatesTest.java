package racefort.parser.source;

import static org.assertj.core.api.Assertions.assertThat;
import static racefort.parser.source.Scanned.free;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import racefort.parser.SourceOptions;
import racefort.parser.Sources;

class TemplatesTest {
  @TempDir Path root;

  @Test
  void expandsWhatItCanWorkOut() {
    Scanned scanned =
        free(
            """
        #! a comment
        #:set kinds = [('s', 'real'), &
            & ('i', 'integer')]
        #:for tag, type in kinds
          ${type}$ :: x_${tag}$#{if tag == 'i'}#(2)#{endif}#, last
        #:endfor
        """);
    assertThat(scanned.statements())
        .containsExactly("real :: x_s, last", "integer :: x_i(2), last");
    assertThat(scanned.find("integer").text()).isEqualTo("${type}$");
    assertThat(scanned.find("last").text()).isEqualTo("last");
    assertThat(scanned.find("last").line()).isEqualTo(5);
    assertThat(scanned.problems()).isEmpty();
  }

  @Test
  void expandsMacrosAtTheirCall() {
    Scanned scanned =
        free(
            """
        #:mute
        #:def bump(x, by=1)
          ${x}$ = ${x}$ + ${by}$
        #:enddef
        #:def guarded(code)
          if (on) then
          $:code
          end if
        #:enddef
        dropped
        #:endmute
        @:bump(a(i, j))
        $:bump('b', by=2)
        #:block guarded
          c = 3
        #:endblock
        """);
    assertThat(scanned.statements())
        .containsExactly("a(i, j) = a(i, j) + 1", "b = b + 2", "if (on) then", "c = 3", "end if");
    assertThat(scanned.file().span(0).text()).isEqualTo("@:bump(a(i, j))");
    assertThat(scanned.file().span(3).text()).isEqualTo("c = 3");
  }

  @Test
  void keepsThePlainFortranAroundWhatItCannotWorkOut() {
    Scanned scanned =
        free(
            """
        #:for k in KINDS
        subroutine f_${k}$(${args(k)}$)
        #:if FAST
          x = y_${tag(k)}$ + ${N}$
        #:else
          x = 0
        #:endif
          print *, '${os.getcwd()}$'
          call g(${args(k)}$)
          @:CHECK(x > 0)
        #:block TIMED
          z = 1
        #:endblock
        end subroutine
        #:endfor
        """);
    assertThat(scanned.statements())
        .containsExactly(
            "subroutine f_k_unknown(argsk_unknown)",
            "x = y_tagk_unknown + n_unknown",
            "print *, 'osgetcwd_unknown'",
            "TEMPLATED",
            "TEMPLATED",
            "z = 1",
            "end subroutine");
    assertThat(scanned.problems())
        .containsExactly("9 TEMPLATED a template call", "10 TEMPLATED a template call");
  }

  @Test
  void aDirectiveWithAnUnknownListCannotParse() {
    assertThat(free("!$omp parallel private(${names}$)\n").statements().get(0)).endsWith("?");
  }

  @Test
  void anUnknownTypeStillDeclaresButAnUnknownTargetIsOpaque() {
    assertThat(free("${T}$, save :: a\n${T}$(8) :: b\n${v}$ = 1\n").statements())
        .containsExactly("type(t_unknown), save :: a", "real(8) :: b", "TEMPLATED");
  }

  @Test
  void followsOptionsAndNamesThoseThatShowAConstruct() {
    String text =
        "#:set GPU = defined('WITH_GPU')\n#:if GPU\n!$omp target\n#:else\n!$omp parallel\n#:endif\n";
    assertThat(free(text).statements()).containsExactly("!$omp parallel");
    assertThat(free(text).inactive()).containsExactly("3 [-DWITH_GPU]");
    assertThat(free(text, "-DWITH_GPU").statements()).containsExactly("!$omp target");
    assertThat(free(text, "-DWITH_GPU").inactive()).containsExactly("5 [-UWITH_GPU]");
  }

  @Test
  void copiesAProcedureWithADirectiveOnlyToReachNewText() {
    Scanned scanned =
        free(
            """
        #:for k in range(4)
        subroutine s${k}$
        !$omp barrier
        #:if k > 1
        x = 1
        #:endif
        end subroutine
        #:endfor
        """);
    assertThat(scanned.statements())
        .filteredOn(text -> text.startsWith("sub"))
        .containsExactly("subroutine s0", "subroutine s2");
  }

  @Test
  void leavesLookAlikesInOtherFilesAlone() {
    assertThat(free("s = '${HOME}$' ! ${x}$\n").statements()).containsExactly("s = '${HOME}$'");
  }

  @Test
  void reportsUnbalancedDirectives() {
    assertThat(free("#:endif\n#:if True\nx = 1\n").problems())
        .containsExactly(
            "1 UNPARSED #:endif has no opening directive", "2 UNPARSED #:if without #:endif");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void runsFyppOnlyWhenAskedAndMapsItsLinesBack() throws IOException {
    String script =
        "cat >/dev/null; touch \"$0.ran\"; printf '# 2 \"<stdin>\"\\nx = 42 + y\\nz = 1\\n'";
    assertThat(withFypp(script, false).statements()).containsExactly("TEMPLATED", "z = 1");
    assertThat(root.resolve("fypp.ran")).doesNotExist();
    Scanned scanned = withFypp(script, true);
    assertThat(scanned.statements()).containsExactly("x = 42 + y", "z = 1");
    assertThat(scanned.find("42").text()).isEqualTo("${answer()}$");
    assertThat(scanned.find("y").column()).isEqualTo(20);
    assertThat(scanned.find("z").line()).isEqualTo(3);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void saysWhyFyppFailed() throws IOException {
    Scanned scanned = withFypp("cat >/dev/null; echo 'no answer' >&2; exit 1", true);
    assertThat(scanned.problems().get(0)).contains("fypp failed").endsWith("no answer");
    assertThat(scanned.statements()).endsWith("z = 1");
  }

  private Scanned withFypp(String script, boolean asked) throws IOException {
    Path fypp = Files.writeString(root.resolve("fypp"), "#!/bin/sh\n" + script + "\n");
    assertThat(fypp.toFile().setExecutable(true)).isTrue();
    Path source =
        Files.writeString(root.resolve("a.fypp"), "#! note\nx = ${answer()}$ + y\nz = 1\n");
    Sources sources =
        new Sources(
            root, List.of(new Sources.Input(source, SourceOptions.DEFAULT)), Map.of(), asked);
    return new Scanned(new SourceLoader(sources, fypp.toString()).load().get(0));
  }
}
