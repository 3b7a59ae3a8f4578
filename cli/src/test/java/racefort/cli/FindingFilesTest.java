package racefort.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import racefort.cli.io.FileKind;

class FindingFilesTest extends Sandbox {
  private void writeRacy(String... names) throws IOException {
    for (String name : names) {
      write(name, RACY);
    }
  }

  @Test
  void aWalkTakesFortranOutsideHiddenFolders() throws IOException {
    writeRacy("a.F90", "sub/b.f08", "notes.txt", "only.inc", ".venv/c.f90");
    assertThat(run("check").files()).containsExactly("a.F90", "sub/b.f08");
    assertThat(run("check sub ./sub/b.f08 notes.txt").files())
        .containsExactly("notes.txt", "sub/b.f08");
  }

  @Test
  void excludesMatchNamesAndPaths() throws IOException {
    writeRacy("a.f90", "old/b.f90", "src/old/c.f90", "src/d_test.f90");
    assertThat(run("check --exclude old/ --exclude *_test.f90").files()).containsExactly("a.f90");
    assertThat(run("check --exclude ./old --exclude src/*.f90").files())
        .containsExactly("a.f90", "src/old/c.f90");
    assertThat(run("check --exclude **/old/**").files()).containsExactly("a.f90", "src/d_test.f90");
    assertThat(run("check --exclude old old/b.f90").files()).containsExactly("old/b.f90");
  }

  @Test
  void gitignoreIsHonouredWithoutARepository() throws IOException {
    writeRacy("a.f90", "build/b.f90", "src/gen_1.f90", "src/gen_kept.f90");
    write(".gitignore", "build/\n");
    write("src/.gitignore", "gen_*\n!gen_kept.f90\n");
    assertThat(run("check").files()).containsExactly("a.f90", "src/gen_kept.f90");
  }

  @Test
  void trackedAndNamedFilesAreNeverIgnored() throws Exception {
    writeRacy("src/build_grid.f90", "src/build_tmp.f90", "build/deep/b.f90");
    write(".gitignore", "build*\n");
    git("init -q");
    git("add -f src/build_grid.f90");
    assertThat(run("check src").files()).containsExactly("src/build_grid.f90");
    assertThat(run("check build").files()).containsExactly("build/deep/b.f90");
    assertThat(run("check build/deep")).returns("", Run::err).returns(1, Run::status);
  }

  @Test
  void aNestedRepositoryHasItsOwnIgnoreFile() throws Exception {
    writeRacy("lib/a.f90", "lib/made.f90");
    write(".gitignore", "*.o\n");
    write("lib/.gitignore", "made.f90\n");
    git("init -q");
    git("init -q lib");
    assertThat(run("check").files()).containsExactly("lib/a.f90");
  }

  @Test
  void linksAreFollowedOnceAndLoopsEnd() throws IOException {
    writeRacy("src/a.f90", "elsewhere/b.f90", "c.f90");
    Files.createSymbolicLink(root.resolve("src/up"), Path.of(".."));
    Files.createSymbolicLink(root.resolve("src/self"), Path.of("self"));
    Files.createSymbolicLink(root.resolve("src/twin.f90"), Path.of("a.f90"));
    Files.createSymbolicLink(root.resolve("src/lib"), Path.of("../elsewhere"));
    Files.createSymbolicLink(root.resolve("elsewhere/back"), Path.of("../src"));
    Files.createSymbolicLink(root.resolve("src/gone.f90"), Path.of("nothing"));
    Run run = run("check src");
    assertThat(run.files()).containsExactly("elsewhere/b.f90", "src/a.f90");
    assertThat(run.err())
        .isEqualTo("racefort: warning: cannot read src/gone.f90: no such file or folder\n");
  }

  @Test
  void aProjectGivesNamedFilesTheirContext() throws IOException {
    write("caller.f90", CALLER);
    write("callee.f90", CALLEE);
    writeRacy("other.f90");
    assertThat(run("check callee.f90").files()).isEmpty();
    assertThat(run("check --project . callee.f90").files()).containsExactly("callee.f90");
    assertThat(run("check --project . caller.f90").files()).containsExactly("callee.f90");
  }

  @Test
  void aTreeOutsideTheWorkingDirectoryFindsItsOwnIncludes() throws IOException {
    write("tree/src/a.F90", "#include \"loop.h\"\n");
    writeRacy("tree/include/loop.h");
    workingDirectory = Files.createDirectory(root.resolve("home"));
    assertThat(run("check ../tree").files()).containsExactly("../tree/include/loop.h");
  }

  @Test
  void aCompilationDatabaseGivesEachFileItsOptions() throws IOException {
    for (String name : new String[] {"a.F90", "b.F90", "c.F90"}) {
      write(name, "#if N == 2\n" + RACY + "#endif\n");
    }
    write(
        "build/compile_commands.json",
        """
        [{"directory": ".", "file": "../a.F90", "command": "gfortran '-DN=1 + 1' -c ../a.F90"},
         {"directory": "..", "file": "b.F90", "arguments": ["ifx", "-D", "N=3", "b.F90"]}]
        """);
    assertThat(run("check -p build").files()).containsExactly("a.F90");
    assertThat(run("check -p build/compile_commands.json -DN=2").files()).hasSize(3);
    write("bad.json", "[\n{\"file\": \"a.F90\"}]");
    run("check -p bad.json").assertRefused("bad.json:2: 'directory' is missing");
  }

  @Test
  void theHookRunsForEveryFileThatIsRead() throws IOException {
    String hook = Files.readString(Path.of("../.pre-commit-hooks.yaml"));
    Pattern files = Pattern.compile(hook.split("files: '", -1)[1].split("'", -1)[0]);
    for (String name :
        "a.f a.F a.F90 a.f18 a.for a.FPP a.cuf a.fypp a.h a.inc a.fh a.c a.fx a.txt"
            .split(" ", -1)) {
      assertThat(files.matcher(name).find())
          .as(name)
          .isEqualTo(FileKind.of(Path.of(name)) != FileKind.OTHER);
    }
  }
}
