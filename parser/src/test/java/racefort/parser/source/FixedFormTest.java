package racefort.parser.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static racefort.parser.source.Scanned.fixed;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import racefort.parser.SourceOptions;

class FixedFormTest {
  @Test
  void dropsBlanksAndJoinsContinuations() {
    Scanned scanned =
        fixed(
            """
        C     comment
              D O 1 0 I = 1,
        *     another
             !  N
         1 0  S = 'A  B' ! trailing
             0Y = 2
        """);
    assertThat(scanned.statements()).containsExactly("do10i=1,n", "10 s='A  B'", "y=2");
    assertThat(scanned.find("10i").text()).isEqualTo("1 0 I");
    assertThat(scanned.find("B'").column()).isEqualTo(15);
  }

  @Test
  void takesTabs() {
    assertThat(fixed("\tX = A +\n\t1 B\n20\tCONTINUE\n").statements())
        .containsExactly("x=a+b", "20 continue");
  }

  @Test
  void takesEverySentinel() {
    assertThat(
            fixed(
                    "c$omp parallel\n*$OMP+private(t)\n!$omp0do\nC$    N = 1\nC$   &+ 2\n*$ 10 M = 1\nC$ no\n")
                .statements())
        .containsExactly("!$omp parallelprivate(t)", "!$omp do", "n=1+2", "10 m=1");
  }

  @Test
  void anIndentedSentinelIsANotableComment() {
    Scanned scanned = fixed("      !$omp parallel\nC$ OMP DO\n");
    assertThat(scanned.statements()).isEmpty();
    assertThat(scanned.comments()).containsExactly("!$omp parallel", "C$ OMP DO");
  }

  @Test
  void turnsHollerithIntoStrings() {
    Scanned scanned =
        fixed(
            """
           10 FORMAT(1X5HIt's!,2H; ,I3)
              DATA A /2*3HA B/, X
              REAL*8 H, G
              DO 20 H = 1, 2
              K = 4HAB
        """);
    assertThat(scanned.statements())
        .containsExactly(
            "10 format(1x'It''s!','; ',i3)",
            "dataa/2*'A B'/,x",
            "real*8h,g",
            "do20h=1,2",
            "k='AB'");
    assertThat(scanned.find("i3").text()).isEqualTo("I3");
    assertThat(scanned.find("/,x").text()).isEqualTo("/, X");
  }

  @Test
  void tellsCardNumbersFromLongLines() {
    assertThat(fixed(padded("      X = 1") + "MAIN0010\n" + padded("") + "MAIN0020\n").statements())
        .containsExactly("x=1");
    assertThat(fixed(padded("      X = F(1,") + " 2)\n").statements()).containsExactly("x=f(1,2)");
  }

  @Test
  void obeysAGivenLineLength() {
    byte[] text = (padded("      X = 1") + "+ F(2)\n").getBytes(UTF_8);
    SourceOptions options = new SourceOptions(List.of(), List.of(), SourceOptions.Form.FIXED, 72);
    assertThat(Scanned.of("a.f", text, options).statements()).containsExactly("x=1");
  }

  @Test
  void aMacroMayPushTextPastTheLastColumn() {
    String name = "n".repeat(70);
    assertThat(
            fixed("#define N " + name + "\n" + padded("      X = N + 1") + "00000010\n")
                .statements())
        .containsExactly("x=" + name + "+1");
  }

  @Test
  void aHashOrDollarInColumnSixContinues() {
    assertThat(fixed("      X = A(1\n     $:2)\n     #+ B\n").statements())
        .containsExactly("x=a(1:2)+b");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "module m\nend module\n",
        "      x = a + &\n        b\n",
        "      subroutine s\n     use m\n      end\n",
        "      x = 1\n     y = 2\n",
        "      x = 1\n      !$omp barrier\n",
        "      x = 1\n!$ use omp_lib\n",
        "      x = 1\n!!$omp parallel\n!$omp& private(a,\n!$omp& b)\n      y = &\n       2\n"
      })
  void findsFreeFormUnderAFixedExtension(String text) {
    assertThat(Scanned.of("a.F", text).file().isFixedForm(0)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "      x = 1\n",
        "call it a comment\n      x = 1\n",
        "      call f(a,\n     x = 1)\n",
        "#define A \\\n  1\n/* C\n comment */\n      x = A\n",
        "      x = 1\nc$omp parallel\nc$omp&private(x)\n"
      })
  void keepsFixedFormUnderAFixedExtension(String text) {
    assertThat(Scanned.of("a.F", text).file().isFixedForm(0)).isTrue();
  }

  @Test
  void findsFixedFormUnderAFreeExtensionOnlyIfNothingSpeaksAgainstIt() {
    assertThat(Scanned.of("a.f90", "C note\n      x = 1\n     & + 2\n").statements())
        .containsExactly("x=1+2");
    assertThat(Scanned.of("a.f90", "      x = 1\nc = 2\n").statements())
        .containsExactly("x = 1", "c = 2");
  }

  @Test
  void readsLinesThatSuitBothForms() {
    assertThat(Scanned.of("a.f", padded("      X = 1") + "&\n     & + 2\n").squeezed())
        .containsExactly("x=1+2");
  }

  private static String padded(String line) {
    return line + " ".repeat(72 - line.length());
  }
}
