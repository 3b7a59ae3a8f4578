package racefort.checkers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import racefort.parser.FortranProgram;

class IgnoredDirectiveTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "!omp parallel do private(i)",
        "!$ omp parallel do",
        "!$OPM ATOMIC UPDATE",
        "!#omp barrier",
        "!$openmp critical (io)",
        "!omp end critical",
        "!omp parallel do &\n!omp private(i)"
      })
  void notesAMistypedSentinelOnce(String comment) {
    assertThat(check("t.f90", comment)).extracting(Finding::level).containsExactly(Level.NOTE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "!!$omp parallel do",
        "!!OMP parallel do",
        "! !$omp barrier",
        "! $omp parallel do",
        "! omp parallel do",
        "! OMP parallel regions cannot do this",
        "!omp do not need it",
        "!OMP END PARALLEL DO",
        "! racefort: ignore"
      })
  void leavesProseAndDisabledDirectivesAlone(String comment) {
    assertThat(check("t.f90", comment)).isEmpty();
  }

  @Test
  void notesAFixedFormSentinelThatIsNotInColumnOne() {
    assertThat(check("t.f", "c     fixed form\n      !$omp barrier"))
        .singleElement()
        .satisfies(finding -> assertThat(finding.advice()).contains("column 1"));
  }

  @Test
  void tellsWhyAFreeFormContinuationIsDropped() {
    assertThat(check("t.f90", "a = 1\n!$omp parallel\n!$omp& private(a)\n!$omp end parallel"))
        .singleElement()
        .satisfies(finding -> assertThat(finding.advice()).contains("end the line above"));
  }

  private static List<Finding> check(String file, String comment) {
    return IgnoredDirective.check(
        FortranProgram.ofText(file, "      program p\n" + comment + "\n      end\n"));
  }
}
