package racefort.dataflow.locality;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import racefort.dataflow.Facts;
import racefort.dataflow.library.Library;
import racefort.ir.Procedure;
import racefort.ir.Program;
import racefort.ir.Variable;
import racefort.parser.FortranProgram;

class LocalityTest {
  private Locality locality;
  private Procedure procedure;

  private Variable read(String declaration, String body) {
    Program program =
        FortranProgram.ofText(
            "t.f90",
            "subroutine s(y)\n"
                + declaration
                + "\n"
                + body.replace('|', '\n')
                + "\ncontains\nsubroutine peek()\nprint *, x\nend subroutine\n"
                + "subroutine fill(z)\nreal, intent(out) :: z\nz = 0\nend subroutine\nend subroutine\n");
    locality = new Locality(new Facts(program, Library.builtIn()));
    procedure = program.proceduresNamed("s").get(0);
    return procedure.locals().stream()
        .filter(each -> each.name().equals("x"))
        .findFirst()
        .orElseThrow();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          x = 1|y = x; false
          call fill(x)|call peek(); false
          if (y > 0) then|x = 1|else|x = 2|end if|y = x; false
          x = x + 1; true
          if (y > 0) x = 1|y = x; true
          do i = 1, n|x = 1|end do|y = x; true
          call peek()|x = 1; true
          call elsewhere(x); true
          """)
  void tellsWhetherASavedValueMayBeRead(String body, boolean expected) {
    Variable saved = read("real :: x = 0", body);
    assertThat(locality.mayReadBeforeWriting(procedure, saved)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          real :: x; y = 1; false
          real :: x; x = 1|y = x; false
          real :: x; !$omp parallel private(x)|x = 1|y = x|!$omp end parallel; false
          real :: x; !$omp parallel firstprivate(x)|y = x|!$omp end parallel; true
          real :: x; if (y > 0) x = 1|y = x; true
          real :: x(2); x(1) = 1|y = x(2); true
          real :: x; call peek(); true
          common x; y = 1; true
          """)
  void tellsWhetherAValueMayBeReadAfterAConstruct(
      String declaration, String after, boolean expected) {
    Variable variable = read(declaration, "!$omp parallel|x = 0|!$omp end parallel|" + after);
    assertThat(locality.mayBeReadAfter(procedure, procedure.body().get(0), variable))
        .isEqualTo(expected);
  }
}
