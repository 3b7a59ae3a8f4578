package racefort.parser.source;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static racefort.parser.source.Scanned.free;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import racefort.parser.SourceOptions;
import racefort.parser.Sources;

class IncludesTest {
  @TempDir Path root;

  @Test
  void looksBesideTheFileThenInIncludeFoldersThenNearby() throws IOException {
    write("p/src/a/main.F90", "#include \"one.h\"\n#include<two.h>\nINCLUDE 'Three.h' ! note\n");
    write("p/src/a/one.h", "beside = 1");
    write("headers/one.h", "wrong = 1");
    write("headers/two.h", "given = 1");
    write("p/src/two.h", "wrong = 1");
    write("p/src/b/c/three.h", "near = 1");
    write("p/three.h", "wrong = 1");
    Scanned scanned = load("p/src/a/main.F90").get(0);
    assertThat(scanned.statements()).containsExactly("beside = 1", "given = 1", "near = 1");
    assertThat(scanned.find("near").file().path()).hasFileName("three.h");
    assertThat(scanned.problems()).isEmpty();
  }

  @Test
  void aWrapperTakesTheFormOfWhatItIncludes() throws IOException {
    write("p/free.F", "! Makes the real version.\n#define T real\n#include \"middle.h\"\n");
    write("p/middle.h", "#include \"empty.h\"\n      include 'free.inc'\n");
    write("p/empty.h", "#pragma once\n#include \"empty.h\"\n");
    write("p/free.inc", "T :: a, &\n  b\ncall f(a)\n");
    assertThat(load("p/free.F").get(0).squeezed()).containsExactly("real::a,b", "callf(a)");

    write("p/fixed.F", "! Makes the real version.\n#include \"fixed.inc\"\n");
    write("p/fixed.inc", "C all of it\n      real a,\n     $  b\n");
    assertThat(load("p/fixed.F").get(0).statements()).containsExactly("reala,b");
  }

  @Test
  void saysWhenEquallyNearFilesDiffer() throws IOException {
    write("p/main.F90", "#include \"same.h\"\n#include \"other.h\"\n");
    for (String folder : List.of("x", "y")) {
      write("p/" + folder + "/same.h", "");
      write("p/" + folder + "/other.h", folder + " = 1");
    }
    Scanned scanned = load("p/main.F90").get(0);
    assertThat(scanned.statements()).containsExactly("x = 1");
    assertThat(scanned.problems()).containsExactly("2 AMBIGUOUS_INCLUDE other.h");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void neverLeavesTheProjectAndTheIncludeFolders() throws IOException {
    Path outside = write("outside/private.h", "leaked = 1");
    write(
        "p/main.F90",
        "#include \"../outside/private.h\"\n#include \""
            + outside
            + "\"\ninclude 'link.h'\ninclude 'door/private.h'\n");
    Files.createSymbolicLink(root.resolve("p/link.h"), outside);
    Files.createSymbolicLink(root.resolve("p/door"), outside.getParent());
    Files.createSymbolicLink(root.resolve("p/loop"), root.resolve("p"));
    Scanned scanned = load("p/main.F90").get(0);
    assertThat(scanned.statements()).isEmpty();
    assertThat(scanned.problems())
        .hasSize(4)
        .allMatch(problem -> problem.contains("MISSING_INCLUDE"));
  }

  @Test
  void aFileThatIsIncludedIsNotReadAloneToo() throws IOException {
    write(
        "p/main.F90",
        "#include \"part.f90\"\n#if 0\n#include \"piece.f90\"\n#include \"unit.f90\"\n#endif\n");
    write("p/part.f90", "x = 1\n");
    write("p/piece.f90", "y = 1\n");
    write("p/unit.f90", "module m\nend module\n");
    assertThat(load("p/part.f90", "p/main.F90", "p/piece.f90", "p/unit.f90"))
        .extracting(scanned -> scanned.file().file().path().getFileName().toString())
        .containsExactly("main.F90", "unit.f90");
  }

  @Test
  void aCycleIsRefusedAndItsFilesAreStillRead() throws IOException {
    write("p/a.f90", "a = 1\ninclude 'b.f90'\n");
    write("p/b.f90", "b = 1\ninclude 'a.f90'\n");
    List<Scanned> files = load("p/a.f90", "p/b.f90");
    assertThat(files).hasSize(1);
    assertThat(files.get(0).statements()).startsWith("a = 1", "b = 1").endsWith("REFUSED");
    assertThat(files.get(0).problems()).containsExactly("2 LIMIT 'a.f90' includes itself");
  }

  @Test
  void guardsHideNoConstructOnASecondReading() throws IOException {
    write("p/main.F90", "#include \"g.h\"\n#include \"o.h\"\n".repeat(2));
    write("p/g.h", "#ifndef G\n#define G\n!$omp task\n#endif\n");
    write("p/o.h", "#pragma once\nx = 1\n");
    Scanned scanned = load("p/main.F90").get(0);
    assertThat(scanned.statements()).containsExactly("!$omp task", "x = 1");
    assertThat(scanned.inactive()).isEmpty();
  }

  @Test
  void anIncludeMayStandInsideAStatement() throws IOException {
    write("p/a b.F90", "#define LIST \"list.h\"\ncall f(a, &\n#include LIST\n)\n");
    write("p/list.h", "b, c &\n");
    Scanned scanned = load("p/a b.F90").get(0);
    assertThat(scanned.squeezed()).containsExactly("callf(a,b,c)");
    assertThat(scanned.find("b, c").file().path()).hasFileName("list.h");
  }

  @Test
  void refusesIncludesThatAreTooDeepOrTooMany() throws IOException {
    for (int level = 0; level < 70; level++) {
      write("p/deep" + level + ".h", "include 'deep" + (level + 1) + ".h'\n");
      write(
          "p/wide" + level + ".h",
          level < 30 ? ("include 'wide" + (level + 1) + ".h'\n").repeat(2) : "");
    }
    write("p/main.f90", "include 'deep0.h'\ninclude 'wide0.h'\nx = 1\n");
    Scanned scanned = load("p/main.f90").get(0);
    assertThat(scanned.statements()).containsExactly("REFUSED", "REFUSED", "x = 1");
    assertThat(scanned.problems().get(0)).contains("nested more than 64 deep");
    assertThat(scanned.problems().get(1)).contains("more than 50000 files");
  }

  @Test
  void suppliesTheHeaderOfTheOpenMpLibrary() {
    Scanned scanned = free("!$ include 'omp_lib.h'\n");
    assertThat(scanned.statements())
        .anyMatch(text -> text.matches("integer.*omp_get_thread_num.*"));
    assertThat(scanned.problems()).isEmpty();
  }

  @Test
  void saysWhyAFileCannotBeRead() throws IOException {
    Files.createDirectories(root.resolve("p/folder.f90"));
    write("p/binary.f90", "ELF\0\0");
    write("p/mac.f90", "x = 1\ry = 2\r");
    write("p/empty.f90", "");
    Files.writeString(root.resolve("p/wide.f90"), "x = 1", UTF_16);
    try (RandomAccessFile huge = new RandomAccessFile(root.resolve("p/huge.f90").toFile(), "rw")) {
      huge.setLength(Limits.FILE_BYTES + 1L);
    }
    List<Scanned> files =
        load(
            "p/absent.f90",
            "p/folder.f90",
            "p/binary.f90",
            "p/mac.f90",
            "p/empty.f90",
            "p/wide.f90",
            "p/huge.f90");
    assertThat(files).hasSize(7).flatExtracting(Scanned::statements).isEmpty();
    assertThat(files)
        .flatExtracting(Scanned::problems)
        .containsExactly(
            "1 UNREADABLE_FILE it does not exist",
            "1 UNREADABLE_FILE it is not a regular file",
            "1 UNREADABLE_FILE it is not a text file",
            "1 UNREADABLE_FILE its lines end in CR alone; save it with LF or CRLF",
            "1 UNREADABLE_FILE it is in UTF-16; save it as UTF-8",
            "1 LIMIT the file is larger than 64 MiB");
  }

  @Test
  void editsAreReadInTheirFilesAndInThoseThatIncludeThem() throws IOException {
    Path header = write("p/size.h", "n = 1");
    write("p/kept.h", "k = 1");
    List<Sources.Input> inputs =
        List.of(
            new Sources.Input(
                write("p/a.F90", "#include \"size.h\"\n#include \"kept.h\"\n"),
                SourceOptions.DEFAULT),
            new Sources.Input(write("p/b.F90", "b = 1"), SourceOptions.DEFAULT),
            new Sources.Input(write("p/c.F90", "#include \"kept.h\"\n"), SourceOptions.DEFAULT));
    SourceLoader loader = new SourceLoader(new Sources(root.resolve("p"), inputs, Map.of(), false));
    List<PrescannedFile> before = loader.load();

    List<PrescannedFile> after =
        loader
            .withEdits(
                Map.of(
                    header, "n = 2".getBytes(UTF_8), inputs.get(1).path(), "b = 2".getBytes(UTF_8)))
            .load();

    assertThat(after)
        .extracting(file -> new Scanned(file).statements())
        .containsExactly(List.of("n = 2", "k = 1"), List.of("b = 2"), List.of("k = 1"));
    assertThat(after.get(2)).isSameAs(before.get(2));
    assertThat(after.get(0).span(1).file()).isSameAs(before.get(2).span(0).file());
  }

  private Path write(String name, String text) throws IOException {
    Path path = root.resolve(name);
    Files.createDirectories(path.getParent());
    return Files.writeString(path, text);
  }

  private List<Scanned> load(String... names) {
    SourceOptions options =
        new SourceOptions(List.of(), List.of(root.resolve("headers")), SourceOptions.Form.AUTO, 0);
    List<Sources.Input> inputs =
        Arrays.stream(names).map(name -> new Sources.Input(root.resolve(name), options)).toList();
    return new SourceLoader(new Sources(root.resolve("p"), inputs, Map.of(), false))
        .load().stream().map(Scanned::new).toList();
  }
}
