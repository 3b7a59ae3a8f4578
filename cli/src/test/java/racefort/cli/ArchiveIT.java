package racefort.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The packaged archive, unpacked and run as its users do. */
@DisabledOnOs(OS.WINDOWS)
class ArchiveIT extends Sandbox {
  @BeforeEach
  void install() throws Exception {
    environment.put("ARCHIVE", System.getProperty("racefort.archive"));
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("HOME", root.resolve("home").toString());
    environment.put("RACEFORT_NO_ARCHIVE", "1");
    write("a.f90", RACY);
    Run unpack =
        shell(
            "mkdir 'my tools' && tar -xzf \"$ARCHIVE\" -C 'my tools' --strip-components 1 && ln -s 'my tools/bin/racefort' racefort");
    assertThat(unpack).isEqualTo(new Run(0, "", ""));
  }

  @Test
  void classesAreArchivedInTheUsersCacheAndABadArchiveIsHarmless() throws Exception {
    // Java 17 archives only its own classes if the jars' path has a blank.
    shell("mv 'my tools' tools && ln -sf tools/bin/racefort racefort");
    Run expected = shell("./racefort check a.f90");
    assertThat(expected).returns(1, Run::status).returns("", Run::err);
    environment.remove("RACEFORT_NO_ARCHIVE");
    assertThat(shell("./racefort check a.f90")).isEqualTo(expected);
    assertThat(shell("find tools -newer racefort").out()).isEmpty();
    assertThat(
            shell(
                    "RACEFORT_JAVA_OPTS=-Xlog:class+load:file=loaded ./racefort --version && grep cli.Main loaded")
                .out())
        .contains("racefort.cli.Main source: shared objects file");

    File[] archives =
        root.resolve("home/.cache/racefort")
            .toFile()
            .listFiles((folder, name) -> name.endsWith(".jsa"));
    assertThat(archives).hasSize(1);
    Path archive = archives[0].toPath();
    byte[] whole = Files.readAllBytes(archive);
    environment.put("RACEFORT_NO_ARCHIVE", "1");
    for (byte[] damaged : List.of(Arrays.copyOf(whole, whole.length / 2), new byte[whole.length])) {
      Files.delete(archive);
      Files.write(archive, damaged);
      assertThat(shell("./racefort check a.f90")).isEqualTo(expected);
    }
    environment.remove("RACEFORT_NO_ARCHIVE");
    environment.put("HOME", root.resolve("a.f90").toString());
    assertThat(shell("./racefort check a.f90")).isEqualTo(expected);
  }

  @Test
  void accentsInPathsWorkUnderTheCLocale() throws Exception {
    Run run =
        shell(
            "name=$(printf 'caf\\303\\251'); mkdir $name; mv a.f90 $name/$name.f90; LC_ALL=C ./racefort check $name");
    assertThat(run.files()).containsExactly("caf\u00e9/caf\u00e9.f90");
  }

  @Test
  void lackOfMemoryAndOfJavaAreExplained() throws Exception {
    write("big.f90", CLEAN.repeat(100_000));
    Run starved = shell("RACEFORT_JAVA_OPTS='-Xmx16m -XX:+UseParallelGC' ./racefort check big.f90");
    assertThat(starved.status()).isEqualTo(2);
    assertThat(starved.err()).contains("out of memory", "RACEFORT_JAVA_OPTS=-Xmx").hasLineCount(1);
    assertThat(shell("JAVA_HOME=$PWD ./racefort check").err()).contains("install Java 17");
  }

  @Test
  void everyLibraryHasANotice() throws Exception {
    String notices = read("my tools/third-party/NOTICES.md");
    assertThat(root.resolve("my tools/lib").toFile().list())
        .contains("picocli.jar")
        .allMatch(jar -> jar.startsWith("racefort-") || notices.contains(jar));
  }

  @Test
  void theCompletionScriptCompletesOptions() throws Exception {
    write(
        "complete.bash",
        """
        . 'my tools/share/bash-completion/completions/racefort'
        COMP_LINE='racefort check --git-si' COMP_WORDS=(racefort check --git-si) COMP_CWORD=2
        _complete_racefort
        echo "${COMPREPLY[@]}"
        """);
    assertThat(shell("bash complete.bash").out()).isEqualTo("--git-since\n");
  }
}
