package racefort.parser.source;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The project's files by name, listed when an include is first not found the usual way. */
final class ProjectFiles extends SimpleFileVisitor<Path> {
  private final Path project;
  private final Map<String, List<Path>> byName = new HashMap<>();
  private int entries;

  ProjectFiles(Path project) {
    this.project = project;
  }

  /** The files with this name, in any letter case, outside hidden folders. */
  synchronized List<Path> named(String name) {
    if (entries == 0) {
      entries++;
      try {
        // Ending the path in a dot enters the project even if it is a symbolic link.
        Files.walkFileTree(project.resolve("."), this);
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }
    return byName.getOrDefault(name.toLowerCase(Locale.ROOT), List.of());
  }

  @Override
  public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
    String name = String.valueOf(folder.getFileName());
    boolean hidden = name.startsWith(".") && !name.equals(".");
    return hidden ? FileVisitResult.SKIP_SUBTREE : count();
  }

  @Override
  public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
    String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    byName.computeIfAbsent(name, unused -> new ArrayList<>(1)).add(file.normalize());
    return count();
  }

  @Override
  public FileVisitResult visitFileFailed(Path file, IOException failure) {
    return count();
  }

  @Override
  public FileVisitResult postVisitDirectory(Path folder, IOException failure) {
    return FileVisitResult.CONTINUE;
  }

  private FileVisitResult count() {
    return ++entries < Limits.PROJECT_ENTRIES
        ? FileVisitResult.CONTINUE
        : FileVisitResult.TERMINATE;
  }
}
