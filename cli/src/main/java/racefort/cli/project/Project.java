package racefort.cli.project;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.cli.io.Console;
import racefort.cli.io.RunFailure;
import racefort.cli.options.Choice;
import racefort.cli.options.Choices;
import racefort.cli.options.ConfigurationFile;
import racefort.cli.options.Option;

/**
 * The folder that a run is about, and all that the user chose for it.
 *
 * @param declared whether {@code --project} or a configuration names it, so that all of it is read
 */
public record Project(Path folder, boolean declared, Choices choices) {
  private static final String CONFIGURATION = "racefort.toml";

  public static Project open(Choices commandLine, Console console) {
    Choice named = commandLine.last(Option.PROJECT);
    Path folder = named == null ? null : existing(named);
    if (named != null && !Files.isDirectory(named.path())) {
      throw named.failure(named.value() + " is not a folder");
    }
    Path file = commandLine.path(Option.CONFIG);
    if (file == null) {
      file = folder == null ? nearestConfiguration(console.folder()) : configurationIn(folder);
    }
    if (file == null) {
      return new Project(folder == null ? console.folder() : folder, folder != null, commandLine);
    }
    Choices choices = ConfigurationFile.read(file, console).followedBy(commandLine);
    return new Project(
        folder == null ? real(requireNonNull(file.getParent())) : folder, true, choices);
  }

  /** The real paths that the command line names, or else those that the configuration does. */
  List<Path> paths(boolean onCommandLine) {
    List<Path> paths = new ArrayList<>();
    for (Choice choice : choices.all(Option.PATH)) {
      if (choice.onCommandLine() == onCommandLine) {
        paths.add(existing(choice));
      }
    }
    return paths;
  }

  /** The real path of what a choice names, which must exist. */
  public static Path existing(Choice choice) {
    try {
      return choice.path().toRealPath();
    } catch (IOException e) {
      throw choice.failure(choice.value() + ": " + RunFailure.reason(e));
    }
  }

  /** A path with its links resolved, if it exists. */
  static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      return path.normalize();
    }
  }

  /** Looks upwards, but not out of a repository, whose parent belongs to another project. */
  private static @Nullable Path nearestConfiguration(Path start) {
    for (Path folder = start; folder != null; folder = folder.getParent()) {
      Path file = configurationIn(folder);
      if (file != null || Git.isTop(folder)) {
        return file;
      }
    }
    return null;
  }

  private static @Nullable Path configurationIn(Path folder) {
    Path file = folder.resolve(CONFIGURATION);
    return Files.exists(file) ? file : null;
  }
}
