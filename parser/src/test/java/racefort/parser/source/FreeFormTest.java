package racefort.parser.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static racefort.parser.source.Scanned.free;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import racefort.parser.SourceOptions;

class FreeFormTest {
  @Test
  void joinsContinuationsAcrossCommentsAndSplitsAtSemicolons() {
    Scanned scanned =
        free(
            """
        CALL Sw&
          ! between

          &ap(A, & ! why
             B); 10 X = 1;; y = 2
        """);
    assertThat(scanned.statements()).containsExactly("call swap(a,  b)", "10 x = 1", "y = 2");
    assertThat(scanned.find("swap").text()).startsWith("Sw&").endsWith("&ap");
    assertThat(scanned.find("b)").line()).isEqualTo(5);
    assertThat(scanned.find("b)").column()).isEqualTo(6);
  }

  @Test
  void keepsStringsAsTheyAre() {
    assertThat(free("s = 'It''s; ! A &\n  &B & C' // \"'\" ! gone\n").statements())
        .containsExactly("s = 'It''s; ! A B & C' // \"'\"");
  }

  @Test
  void joinsDirectivesAndPlacesThemAtTheirSentinel() {
    Scanned scanned =
        free(
            "  !$OMP PARALLEL DO &\n  !$acc loop\n  !$omp& private(t) & ! note\n!$omp shared(a)\n");
    assertThat(scanned.squeezed()).containsExactly("!$ompparalleldoprivate(t)shared(a)");
    assertThat(scanned.file().span(0).text()).startsWith("!$OMP PARALLEL").endsWith("shared(a)");
  }

  @Test
  void activatesConditionalLines() {
    assertThat(free("!$ use omp_lib\nn = 1 &\n!$ & + me &\n!$&+ 2 &\n + 3\n").squeezed())
        .containsExactly("useomp_lib", "n=1+me+2+3");
  }

  @Test
  void takesOtherSentinelsForComments() {
    Scanned scanned =
        free("!$acc parallel\n!$cuf kernel do\n!DIR$ IVDEP\n!$ompx hold\n!$\n! open it\n");
    assertThat(scanned.statements()).isEmpty();
    assertThat(scanned.comments()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "!omp do",
        "!$ omp parallel do",
        "! $omp do",
        "!$opm do",
        "!!$omp do",
        "!$ompdo",
        "!$omp& private(x)",
        "! racefort: allow(data-race)"
      })
  void notesNearMissesAndRemarks(String comment) {
    Scanned scanned = free("  " + comment + " \r\n");
    assertThat(scanned.statements()).isEmpty();
    assertThat(scanned.comments()).containsExactly(comment);
  }

  @Test
  void notesTrailingRemarksButNotTheirLookAlikesInStrings() {
    assertThat(free("x = '! racefort: no' ! racefort: yes\ny = & ! racefort: too\n 1\n").comments())
        .containsExactly("! racefort: yes", "! racefort: too");
  }

  @Test
  void aVariableCalledOmpIsCode() {
    assertThat(free("!$ omp = .true.\n").statements()).containsExactly("omp = .true.");
  }

  @Test
  void aStatementThatIsCutShortKeepsItsAmpersand() {
    assertThat(free("!$omp parallel &\nx = y &").statements())
        .containsExactly("!$omp parallel &", "x = y &");
  }

  @Test
  void takesNoBreakSpacesForBlanks() {
    assertThat(free("\u00a0!$omp barrier\ncall\u00a0f('\u00a0')\n").statements())
        .containsExactly("!$omp barrier", "call f('\u00a0')");
  }

  @Test
  void readsFilesAsEditorsSaveThem() {
    byte[] saved =
        "\u00ef\u00bb\u00bf\tx = 1 ! caf\u00e9\0\r\n\fy = 2\r\n\u001a".getBytes(ISO_8859_1);
    Scanned scanned = Scanned.of("a.f90", saved, SourceOptions.DEFAULT);
    assertThat(scanned.statements()).containsExactly("x = 1", "y = 2");
    assertThat(scanned.find("x").column()).isEqualTo(2);
    assertThat(scanned.file().lines()).isEqualTo(3);
  }
}
