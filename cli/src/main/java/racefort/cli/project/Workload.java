package racefort.cli.project;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import racefort.cli.io.Console;
import racefort.cli.io.FileKind;
import racefort.cli.io.RunFailure;
import racefort.cli.options.Choice;
import racefort.cli.options.Choices;
import racefort.cli.options.Option;
import racefort.parser.SourceOptions;
import racefort.parser.Sources;

/**
 * What a run reads, and which part of it the user wants to hear about.
 *
 * @param deviceFiles the files whose DO CONCURRENT loops the build sends to a device
 */
public record Workload(Sources sources, Set<Path> deviceFiles, Focus focus) {

  public static Workload of(Project project, Console console) {
    Choices choices = project.choices();
    SourceOptions options = ReadingOptions.of(choices);
    Changes changes = Changes.of(project, console);
    List<Path> named = project.paths(true);
    boolean whole = project.declared() || changes != null;
    List<Path> roots = whole ? projectRoots(project, named, console) : new ArrayList<>(named);
    if (roots.isEmpty()) {
      roots.add(project.folder());
    }

    SourceFinder finder = new SourceFinder(new Exclusions(choices.all(Option.EXCLUDE)), console);
    for (Path root : roots) {
      finder.add(root);
    }
    Map<Path, byte[]> content = changes == null ? Map.of() : changes.content();
    for (Path file : content.keySet()) {
      finder.addIfDeleted(file, roots);
    }
    if (finder.sources().isEmpty()) {
      List<String> shown = roots.stream().map(console::show).toList();
      throw new RunFailure("no Fortran files found in " + String.join(", ", shown));
    }

    Map<Path, CompilerFlags> commands = compileCommands(choices, finder.sources(), console);
    List<Sources.Input> inputs = new ArrayList<>();
    Set<Path> deviceFiles = new HashSet<>();
    for (Path file : finder.sources()) {
      CompilerFlags flags = commands.get(file);
      inputs.add(new Sources.Input(file, flags == null ? options : flags.under(options)));
      if (flags != null && flags.concurrentOnDevice() && !choices.has(Option.DO_CONCURRENT)) {
        deviceFiles.add(file);
      }
    }
    Sources sources =
        new Sources(
            whole ? project.folder() : includeScope(project.folder(), roots),
            inputs,
            content,
            choices.has(Option.FYPP));
    List<Path> wanted = whole ? wanted(project, named, console) : List.of();
    return new Workload(sources, deviceFiles, new Focus(wanted, changes, finder.includes()));
  }

  /** The project's own paths, and those that the user wants to hear about but it does not list. */
  private static List<Path> projectRoots(Project project, List<Path> named, Console console) {
    List<Path> listed = project.paths(false);
    if (listed.isEmpty()) {
      listed.add(project.folder());
    }
    List<Path> roots = new ArrayList<>(listed);
    for (Path path : wanted(project, named, console)) {
      if (!holdsAny(path, listed) && FileKind.of(path) != FileKind.INCLUDE) {
        roots.add(path);
      }
    }
    return roots;
  }

  /** The paths that findings must touch; none means any. */
  private static List<Path> wanted(Project project, List<Path> named, Console console) {
    Choices choices = project.choices();
    if (choices.has(Option.TOUCHING)) {
      return List.of();
    }
    boolean inSubfolder =
        console.folder().startsWith(project.folder()) && !console.folder().equals(project.folder());
    boolean implied = inSubfolder && !choices.has(Option.PROJECT) && !choices.has(Option.CONFIG);
    return named.isEmpty() && implied ? List.of(console.folder()) : named;
  }

  private static boolean holdsAny(Path folder, List<Path> paths) {
    for (Path path : paths) {
      if (path.startsWith(folder)) {
        return true;
      }
    }
    return false;
  }

  /** The includes of a tree outside the working directory are in that tree. */
  private static Path includeScope(Path workingDirectory, List<Path> roots) {
    Path common = Files.isDirectory(roots.get(0)) ? roots.get(0) : roots.get(0).getParent();
    for (Path root : roots) {
      while (common != null && !root.startsWith(common)) {
        common = common.getParent();
      }
    }
    if (common == null || common.startsWith(workingDirectory)) {
      return workingDirectory;
    }
    return workingDirectory.startsWith(common) && !roots.contains(common)
        ? workingDirectory
        : common;
  }

  private static Map<Path, CompilerFlags> compileCommands(
      Choices choices, Collection<Path> files, Console console) {
    Choice database = choices.last(Option.COMPILE_COMMANDS);
    if (database == null) {
      return Map.of();
    }
    Map<Path, CompilerFlags> commands = CompileCommands.read(Project.existing(database), console);
    if (files.stream().noneMatch(commands::containsKey)) {
      console.warn(
          database.value() + " has no command for any of these files; was the tree moved?");
    }
    return commands;
  }
}
