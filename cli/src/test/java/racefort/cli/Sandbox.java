package racefort.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import racefort.cli.io.Console;

/** A folder of its own for each test, in which racefort runs in this process. */
abstract class Sandbox {
  /** A loop whose scratch variable, first written on line 6, is shared. */
  static final String RACY =
      """
      subroutine scale(a, n)
        integer :: n, i
        real :: a(n), t
        !$omp parallel do
        do i = 1, n
          t = 2 * a(i)
          a(i) = t + 1
        end do
      end subroutine
      """;

  static final String CLEAN = RACY.replace("parallel do", "parallel do private(t)");

  /** With {@link #CALLEE}, a race on a variable that is declared in another file. */
  static final String CALLER =
      """
      subroutine drive(a, n)
        integer :: n, i
        real :: a(n)
        !$omp parallel do
        do i = 1, n
          call twice(a(i))
        end do
      end subroutine
      """;

  static final String CALLEE =
      """
      subroutine twice(x)
        real :: x
        real :: old = 0
        old = x
        x = 2 * old
      end subroutine
      """;

  record Run(int status, String out, String err) {
    /** The file of each finding in the text format. */
    List<String> files() {
      return Pattern.compile("\\]: .*\n *--> (.*):\\d+:\\d+")
          .matcher(out)
          .results()
          .map(match -> match.group(1))
          .toList();
    }

    void assertRefused(String line) {
      assertThat(this).isEqualTo(new Run(2, "", "racefort: " + line + "\n"));
    }
  }

  Path root;
  Path workingDirectory;
  boolean onTerminal;
  final Map<String, String> environment = new HashMap<>();

  @BeforeEach
  void enter(@TempDir Path folder) throws IOException {
    root = folder.toRealPath();
    workingDirectory = root;
    environment.put("PATH", System.getenv("PATH"));
    environment.put("GIT_CONFIG_NOSYSTEM", "1");
  }

  Path write(String name, String text) throws IOException {
    Path file = root.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  String read(String name) throws IOException {
    return Files.readString(root.resolve(name));
  }

  /** Runs a command line whose words are separated by blanks. */
  Run run(String line) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Run run = run(line, out);
    return new Run(run.status(), out.toString(UTF_8), run.err());
  }

  Run run(String line, OutputStream out) {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Console console =
        new Console(
            workingDirectory,
            environment,
            out,
            new PrintStream(err, true, UTF_8),
            onTerminal,
            false);
    int status = Main.run(line.isEmpty() ? new String[0] : line.split(" ", -1), console);
    return new Run(status, "", err.toString(UTF_8));
  }

  Run shell(String script) throws IOException, InterruptedException {
    return execute(List.of("sh", "-c", script));
  }

  /** Runs another program in the working directory, with only this test's environment. */
  private Run execute(List<String> command) throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(command).directory(workingDirectory.toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    Process process = builder.start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Run(process.waitFor(), out, err);
  }

  void git(String line) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"));
    command.addAll(List.of(line.split(" ", -1)));
    Run run = execute(command);
    assertThat(run.status()).as(run.err()).isZero();
  }
}
