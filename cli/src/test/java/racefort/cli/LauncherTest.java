package racefort.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The checkout's launcher, over a stand-in for Maven that "builds" by copying a script. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest extends Sandbox {
  private static final String SOURCE = "my checkout/cli/src/main/program";
  private static final String LAUNCH = "'my checkout/racefort'";

  @BeforeEach
  void layOutACheckout() throws IOException {
    for (String file : List.of("pom.xml", "cli/pom.xml", ".mvn/jvm.config", "docs/rules/page.md")) {
      write("my checkout/" + file, "");
    }
    write(SOURCE, "echo first \"$@\"; exit 1");
    script("my checkout/racefort", Files.readString(Path.of("../racefort")));
    script("tools/javac", "");
    script(
        "tools/mvn",
        """
        #!/bin/sh
        echo built >> ../builds
        mkdir -p cli/target/launcher/dist/bin
        cp cli/src/main/program cli/target/launcher/dist/bin/racefort
        """);
    environment.put("PATH", root.resolve("tools") + ":" + System.getenv("PATH"));
  }

  @Test
  void itBuildsOnceAndPassesOnArgumentsAndStatus() throws Exception {
    assertThat(shell(LAUNCH + " 'a  b'")).returns("first a  b\n", Run::out).returns(1, Run::status);
    assertThat(shell("ln -s " + LAUNCH + " link; cd tools; ../link"))
        .isEqualTo(new Run(1, "first\n", ""));
    assertThat(read("builds").lines()).hasSize(1);
  }

  @Test
  void anEditIsBuiltWithoutDisturbingTheLastBuild() throws Exception {
    write(SOURCE, "echo \"$0\"");
    Path first = Path.of(shell(LAUNCH).out().strip());
    Files.setLastModifiedTime(
        root.resolve("my checkout/target/launcher/current"), FileTime.fromMillis(0));
    write(SOURCE, "echo second");
    assertThat(shell(LAUNCH).out()).isEqualTo("second\n");
    assertThat(first).hasContent("echo \"$0\"");
  }

  @Test
  void severalAtOnceShareOneBuild() throws Exception {
    assertThat(shell(LAUNCH + " & " + LAUNCH + " & " + LAUNCH + "; wait").out())
        .isEqualTo("first\n".repeat(3));
    assertThat(read("builds").lines()).hasSize(1);
  }

  @Test
  void theLockOfADeadBuildIsTakenOver() throws Exception {
    String lock = "'my checkout/target/launcher/lock'";
    Files.createDirectories(root.resolve("my checkout/target/launcher"));
    assertThat(shell("ln -s \"$(uname -n):$(sh -c 'echo $$')\" " + lock + " && " + LAUNCH).out())
        .isEqualTo("first\n");
  }

  @Test
  void aFailedBuildShowsItsLogAndRunsNothing() throws Exception {
    script("tools/mvn", "#!/bin/sh\necho cannot find symbol; exit 1");
    Run run = shell(LAUNCH);
    assertThat(run).returns(2, Run::status).returns("", Run::out);
    assertThat(run.err()).contains("cannot find symbol", "the build failed");
    assertThat(root.resolve("my checkout/target/launcher").toFile().list()).doesNotContain("lock");
  }

  @Test
  void aMissingToolIsNamed() throws Exception {
    Files.delete(root.resolve("tools/mvn"));
    assertThat(shell("PATH=$PWD/tools " + LAUNCH).err()).contains("apt install maven");
    assertThat(shell("JAVA_HOME=$PWD " + LAUNCH).err()).contains("no JDK found in JAVA_HOME");
  }

  private void script(String name, String text) throws IOException {
    assertThat(write(name, text).toFile().setExecutable(true)).isTrue();
  }
}
