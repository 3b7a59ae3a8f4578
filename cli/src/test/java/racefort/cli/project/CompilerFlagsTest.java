package racefort.cli.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import racefort.parser.SourceOptions;

class CompilerFlagsTest {
  private static CompilerFlags flags(String command) {
    return new CompilerFlags(CompileCommands.words(command), Path.of("/absent/build"));
  }

  @Test
  void macrosAndFoldersAreTakenInEverySpelling() {
    SourceOptions options =
        flags(
                "xlf -DA -D B=\\\"x\\\" -WF,-DC,-UD -I../inc -I \"my dir\" -isystem /absent/sys -c a.F")
            .under(SourceOptions.DEFAULT);
    assertThat(options.macros()).containsExactly("-DA", "-DB=\"x\"", "-DC", "-UD");
    assertThat(options.includeFolders())
        .map(Path::toString)
        .containsExactly("/absent/inc", "/absent/build/my dir", "/absent/sys");
  }

  @ParameterizedTest
  @CsvSource({
    "gfortran -ffree-form, FREE, 0, false",
    "gfortran -ffixed-form -ffixed-line-length-132, FIXED, 132, false",
    "flang -ffixed-line-length=80 -fdo-concurrent-to-openmp=device, AUTO, 80, true",
    "ifx -fixed -extend-source 80 -fopenmp-target-do-concurrent, FIXED, 80, true",
    "ifx -extend-source a.f, AUTO, 132, false",
    "nvfortran -Mfree -stdpar=gpu, FREE, 0, true",
    "nvfortran -stdpar=multicore, AUTO, 0, false",
    "ftn -f fixed -N 255, FIXED, 255, false"
  })
  void formWidthAndDeviceAreRecognized(
      String command, SourceOptions.Form form, int length, boolean device) {
    assertThat(flags(command).under(SourceOptions.DEFAULT))
        .isEqualTo(new SourceOptions(List.of(), List.of(), form, length));
    assertThat(flags(command).concurrentOnDevice()).isEqualTo(device);
  }

  @Property(seed = "1", tries = 200)
  void splittingUndoesEachWayOfQuoting(
      @ForAll
          List<@StringLength(min = 1, max = 6) @Chars({'a', ' ', '"', '\'', '\\', '$'}) String>
              words) {
    String single =
        words.stream()
            .map(word -> "'" + word.replace("'", "'\\''") + "'")
            .collect(Collectors.joining(" "));
    String twice =
        words.stream()
            .map(word -> '"' + word.replaceAll("[\"\\\\$]", "\\\\$0") + '"')
            .collect(Collectors.joining("  "));
    assertThat(CompileCommands.words(single)).isEqualTo(words);
    assertThat(CompileCommands.words(twice)).isEqualTo(words);
  }
}
