package racefort.cli.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import racefort.cli.io.FileKind;
import racefort.ir.Inventory;
import racefort.ir.SourceFile;

/** The files that the user wants to hear about, when the rest is only read as their context. */
public final class Focus {
  private final List<Path> wanted;
  private final @Nullable Changes changes;
  private final List<Path> includeFiles;

  Focus(List<Path> wanted, @Nullable Changes changes, List<Path> includeFiles) {
    this.wanted = wanted;
    this.changes = changes;
    this.includeFiles = includeFiles;
  }

  public boolean isEverything() {
    return wanted.isEmpty() && changes == null;
  }

  /** Tells whether a file is in focus. One that includes such a file is, since macros act there. */
  public Predicate<Path> on(Inventory inventory) {
    if (isEverything()) {
      return file -> true;
    }
    Set<Path> named = withIncluders(wanted, inventory);
    Set<Path> changed =
        changes == null ? null : withIncluders(List.copyOf(changes.files()), inventory);
    return file ->
        (wanted.isEmpty() || isWithin(file, named)) && (changed == null || isWithin(file, changed));
  }

  private static boolean isWithin(Path file, Set<Path> paths) {
    for (Path path = file; path != null; path = path.getParent()) {
      if (paths.contains(path)) {
        return true;
      }
    }
    return false;
  }

  private Set<Path> withIncluders(List<Path> paths, Inventory inventory) {
    Map<Path, byte[]> candidates = new HashMap<>();
    for (SourceFile file : inventory.files()) {
      candidates.put(file.path(), file.bytes());
    }
    Set<Path> found = new HashSet<>(paths);
    Deque<Path> included = new ArrayDeque<>();
    for (Path path : paths) {
      if (FileKind.of(path) != FileKind.OTHER && !candidates.containsKey(path)) {
        included.add(path);
      }
    }
    if (included.isEmpty()) {
      return found;
    }
    Map<String, Set<Path>> includers = new HashMap<>();
    candidates.forEach((path, bytes) -> index(path, bytes, includers));
    for (Path path : includeFiles) {
      try {
        index(path, Files.readAllBytes(path), includers);
      } catch (IOException e) {
        // The analysis reports it if anything includes it.
      }
    }
    while (!included.isEmpty()) {
      for (Path includer :
          includers.getOrDefault(included.pop().getFileName().toString(), Set.of())) {
        if (found.add(includer)) {
          included.add(includer);
        }
      }
    }
    return found;
  }

  /** Notes the file under the last name of each path that it includes, in any branch of an #if. */
  private static void index(Path file, byte[] bytes, Map<String, Set<Path>> includers) {
    for (String line : new String(bytes, UTF_8).split("\n", -1)) {
      int start = 0;
      while (start < line.length() && " \t#:!$\uFEFF".indexOf(line.charAt(start)) >= 0) {
        start++;
      }
      if (line.regionMatches(true, start, "include", 0, "include".length())) {
        String[] parts = line.split("[\"'<>]", 3);
        if (parts.length == 3) {
          String name = parts[1].substring(parts[1].lastIndexOf('/') + 1);
          includers.computeIfAbsent(name, key -> new HashSet<>()).add(file);
        }
      }
    }
  }
}
