package racefort.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import racefort.cli.io.Console;

/** Runs every command and format once, so that the launcher can archive the classes they load. */
public final class Training {
  private static final List<String> COMMANDS =
      List.of(
          "--help",
          "parse",
          "regions --all-configs",
          "graph",
          "explain implicit-save",
          "explain training.F90:22",
          "check -DN=1 -I . training.F90",
          "check --format sarif --output out.sarif",
          "check --format json",
          "check --format html",
          "check --format github",
          "check --write-baseline baseline.json",
          "check --config training.toml --baseline baseline.json --touching training.F90",
          "check --diff",
          "check --fix --unsafe-fixes");

  private Training() {}

  /** The arguments are a folder to make and work in, and a folder of Fortran to analyse too. */
  public static void main(String[] arguments) throws IOException {
    Path folder = Files.createDirectory(Path.of(arguments[0])).toRealPath();
    Files.writeString(folder.resolve("training.F90"), Main.resource("training.F90"));
    Files.writeString(
        folder.resolve("training.toml"), "exclude = ['*.f']\n[rules]\ndata-race = 'note'\n");
    Files.writeString(folder.resolve(".gitignore"), "");
    OutputStream nowhere = OutputStream.nullOutputStream();
    Console console =
        new Console(folder, System.getenv(), nowhere, new PrintStream(nowhere), true, true);
    for (String command : COMMANDS) {
      // Naming the project keeps out any configuration in the folders above.
      Main.run((command + " --project .").split(" ", -1), console);
    }
    Files.writeString(folder.resolve("everyday.F90"), Main.resource("everyday.F90"));
    Main.run("check --format sarif --project .".split(" ", -1), console);
    Main.run(new String[] {"check", "--project", arguments[1]}, console);
  }
}
