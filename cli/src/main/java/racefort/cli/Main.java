package racefort.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import racefort.cli.io.Console;
import racefort.cli.io.RunFailure;
import racefort.cli.options.Request;
import racefort.cli.options.Syntax;

/** Where the program starts, and where every failure becomes one line and an exit status. */
public final class Main implements Runnable {
  private static final long MEBIBYTE = 1 << 20;
  private static final long STACK_BYTES = 64 * MEBIBYTE;

  private final String[] arguments;
  private final Console console;

  private Main(String[] arguments, Console console) {
    this.arguments = arguments;
    this.console = console;
  }

  public static void main(String[] arguments) {
    // Picocli would load classes for converters that go unused, and search every jar for Groovy.
    System.setProperty("picocli.converters.excludes", ".*");
    System.setProperty("picocli.disable.closures", "true");
    String terminals = System.getProperty("racefort.terminals", "");
    Console console =
        new Console(
            Path.of("").toAbsolutePath(),
            System.getenv(),
            new FileOutputStream(FileDescriptor.out),
            new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
            terminals.contains("out"),
            terminals.contains("err"));
    // No training run passes here, so a lambda would not be archived, and would be slow to make.
    new Thread(null, new Main(arguments, console), "racefort", STACK_BYTES).start();
  }

  @Override
  public void run() {
    System.exit(run(arguments, console));
  }

  /** Runs one command line and gives its exit status. */
  public static int run(String[] arguments, Console console) {
    try {
      return run(Request.parse(arguments, console.folder()), console).code;
    } catch (RunFailure failure) {
      // A reader that has seen enough, such as head, needs no complaint.
      if (!String.valueOf(failure.getMessage()).endsWith("Broken pipe")) {
        console.tell(String.valueOf(failure.getMessage()));
      }
    } catch (OutOfMemoryError error) {
      long limit = Runtime.getRuntime().maxMemory() / MEBIBYTE;
      console.tell(
          "out of memory with a heap of "
              + limit
              + " MiB; allow more with RACEFORT_JAVA_OPTS=-Xmx"
              + 4 * limit
              + "m, or name fewer paths");
    } catch (RuntimeException | Error bug) {
      console.tell("internal error: " + bug + "; RACEFORT_TRACE=1 shows where");
      if (console.environment().containsKey("RACEFORT_TRACE")) {
        bug.printStackTrace(console.err());
      }
    }
    return Status.FAILED.code;
  }

  private static Status run(Request request, Console console) {
    if (request instanceof Request.Run run) {
      return switch (run.command()) {
        case CHECK -> new CheckCommand(new Job(run.choices(), console)).run();
        case REGIONS -> RegionsCommand.run(new Job(run.choices(), console));
        case PARSE -> ParseCommand.run(new Job(run.choices(), console));
        case GRAPH -> GraphCommand.run(new Job(run.choices(), console));
        case EXPLAIN -> ExplainCommand.run(run.subject(), run.choices(), console);
        case COMPLETION -> print(Syntax.completionScript(), console);
      };
    }
    return print(
        request instanceof Request.Help help ? help.text() : "racefort " + version() + "\n",
        console);
  }

  private static Status print(String text, Console console) {
    console.print(out -> out.write(text.getBytes(UTF_8)));
    return Status.CLEAN;
  }

  static String version() {
    return resource("version.txt").strip();
  }

  static String resource(String name) {
    // Class.getResourceAsStream would first search the JDK's modules, which is slow to start.
    try (InputStream stream = Main.class.getModule().getResourceAsStream("racefort/cli/" + name)) {
      return new String(requireNonNull(stream, name).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
