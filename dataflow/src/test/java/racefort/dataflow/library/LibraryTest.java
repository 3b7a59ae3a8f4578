package racefort.dataflow.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LibraryTest {
  private final Library library = Library.builtIn();

  @ParameterizedTest
  @ValueSource(strings = {"intrinsics", "openmp", "linear-algebra", "mpi", "fftw", "libraries"})
  void everyBuiltInModelParsesAndIsFoundByItsName(String family) {
    assertThat(ModelFile.builtIn(family).parseAll())
        .isNotEmpty()
        .allSatisfy((name, model) -> assertThat(library.find(name)).isEqualTo(model));
  }

  @Test
  void saysWhichPartOfAnArgumentIsTouched() {
    assertThat(library.find("zgemm").parameterFor(11, null))
        .isEqualTo(new Parameter("c", Effect.UPDATE, List.of("m", "n"), null));
    assertThat(library.find("daxpy").parameterFor(4, null))
        .isEqualTo(new Parameter("y", Effect.UPDATE, List.of("n"), "incy"));
    assertThat(library.find("dsymm").parameterFor(5, null))
        .isEqualTo(new Parameter("a", Effect.READ, List.of(), null, true));
  }

  @Test
  void bindsByKeywordAndReadsWhatIsNotListed() {
    Model seed = library.intrinsic("random_seed");
    assertThat(seed.parameterFor(0, "get").effect()).isEqualTo(Effect.WRITE);
    assertThat(seed.parameterFor(0, "put").effect()).isEqualTo(Effect.READ);
    assertThat(library.intrinsic("matmul").parameterFor(1, null).effect()).isEqualTo(Effect.READ);
  }

  @Test
  void aUsersModelReplacesABuiltInOneHoweverTheFileIsSaved() {
    Library extended = library.with("my.models", "\uFEFF# mine\r\n\r\nDSCAL(n,\tOUT x) # why\r\n");
    assertThat(extended.find("dscal").parameterFor(1, null).effect()).isEqualTo(Effect.WRITE);
    assertThat(library.find("dscal").parameterFor(1, null).effect()).isEqualTo(Effect.READ);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "solve | expected a name and its arguments",
        "solve(a | expected ')'",
        "solve(writes a) | unknown effect 'writes'",
        "solve(a[n]) | 'n' is not an argument",
        "solve(a[n) | expected ']'",
        "solve(a, a) | 'a' is listed twice",
        "solve(n, a[n,]) | each extent of 'a' must be one name",
        "solve(a,,b) | expected an effect and a name",
        "solve() pure | unknown trait 'pure'",
        "{a,b_solve() | expected alternatives",
        "my solve() | 'my solve' is not a name",
        "first() | 'first' already has a model",
        "{a,b,c,d}{a,b,c,d}{a,b,c,d}{a,b,c,d}{a,b,c,d}() | the pattern stands for more than 1000"
      })
  void namesTheSourceLineAndCauseOfABadModel(String line, String cause) {
    assertThatThrownBy(() -> library.with("my.models", "first()\n" + line))
        .isInstanceOf(BadModelException.class)
        .hasMessageStartingWith("my.models:2: " + cause);
  }
}
