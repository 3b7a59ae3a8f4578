package racefort.cli.project;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import racefort.cli.io.Console;
import racefort.cli.io.FileKind;
import racefort.cli.io.RunFailure;

/** Finds the Fortran below some folders. Each file is found once, by its real path. */
final class SourceFinder {
  private static final String IGNORE_FILE = ".gitignore";

  private final Exclusions exclusions;
  private final Console console;
  private final SortedSet<Path> sources = new TreeSet<>();
  private final List<Path> includes = new ArrayList<>();
  private final Set<Path> visited = new HashSet<>();
  private final List<Path> links = new ArrayList<>();

  SourceFinder(Exclusions exclusions, Console console) {
    this.exclusions = exclusions;
    this.console = console;
  }

  /** Adds a real path. It was asked for by name, so it is read even if excluded or ignored. */
  void add(Path root) {
    if (!Files.isDirectory(root)) {
      sources.add(root);
      return;
    }
    walk(root, inheritsIgnoreFile(root) ? ignoredBelow(root) : null);
    // Links come last, so that one cannot bring back a folder that the walk left out.
    while (!links.isEmpty()) {
      follow(links.remove(links.size() - 1), root);
    }
  }

  /** Adds a staged file that is gone from the disk, if a walk of the roots would have found it. */
  void addIfDeleted(Path file, List<Path> roots) {
    if (Files.exists(file)) {
      return;
    }
    for (Path path = file; path != null && !exclusions.match(path); path = path.getParent()) {
      if (roots.contains(path.getParent())) {
        addFile(file);
        return;
      }
    }
  }

  SortedSet<Path> sources() {
    return sources;
  }

  /** The files met on the way that only others include. */
  List<Path> includes() {
    return includes;
  }

  /** {@code ignored} is null until a {@code .gitignore} makes it worth asking git. */
  private void walk(Path folder, @Nullable Set<Path> ignored) {
    if (!visited.add(folder)) {
      return;
    }
    List<Path> entries = list(folder);
    Set<Path> ignoredHere = ignored;
    if (ignored == null && entries.contains(folder.resolve(IGNORE_FILE))) {
      ignoredHere = ignoredBelow(folder);
    }
    for (Path entry : entries) {
      if (!entry.getFileName().toString().startsWith(".")
          && (ignoredHere == null || !ignoredHere.contains(entry))
          && !exclusions.match(entry)) {
        visit(entry, ignoredHere);
      }
    }
  }

  private void visit(Path entry, @Nullable Set<Path> ignored) {
    BasicFileAttributes attributes;
    try {
      attributes = Files.readAttributes(entry, BasicFileAttributes.class, NOFOLLOW_LINKS);
    } catch (IOException e) {
      warn(entry, e);
      return;
    }
    if (attributes.isSymbolicLink()) {
      links.add(entry);
    } else if (attributes.isDirectory()) {
      // Git does not look into a repository inside another.
      walk(entry, ignored != null && Git.isTop(entry) ? null : ignored);
    } else if (attributes.isRegularFile()) {
      addFile(entry);
    }
  }

  private void follow(Path link, Path root) {
    Path target;
    try {
      target = link.toRealPath();
    } catch (IOException e) {
      if (FileKind.of(link) == FileKind.SOURCE) {
        warn(link, e);
      }
      return;
    }
    if (Files.isRegularFile(target)) {
      if (FileKind.of(link) != FileKind.OTHER && !exclusions.match(target)) {
        addFile(FileKind.of(target) == FileKind.of(link) ? target : link);
      }
    } else if (Files.isDirectory(target) && !target.startsWith(root) && !root.startsWith(target)) {
      walk(target, null);
    }
  }

  private void addFile(Path file) {
    switch (FileKind.of(file)) {
      case SOURCE -> sources.add(file);
      case INCLUDE -> includes.add(file);
      case OTHER -> {}
    }
  }

  private List<Path> list(Path folder) {
    List<Path> entries = new ArrayList<>();
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
      for (Path entry : stream) {
        entries.add(entry);
      }
    } catch (IOException e) {
      warn(folder, e);
    } catch (DirectoryIteratorException e) {
      warn(folder, requireNonNull(e.getCause()));
    }
    Collections.sort(entries);
    return entries;
  }

  private static boolean inheritsIgnoreFile(Path folder) {
    Path top = Git.top(folder);
    for (Path above = folder.getParent();
        top != null && above != null && above.startsWith(top);
        above = above.getParent()) {
      if (Files.exists(above.resolve(IGNORE_FILE))) {
        return true;
      }
    }
    return false;
  }

  private Set<Path> ignoredBelow(Path folder) {
    try {
      Set<Path> ignored = new Git(folder, console.environment()).ignored();
      return ignored.contains(folder) ? Set.of() : ignored;
    } catch (IOException e) {
      console.warn(IGNORE_FILE + " is not honoured: " + RunFailure.reason(e));
      return Set.of();
    }
  }

  private void warn(Path path, IOException error) {
    console.warn("cannot read " + console.show(path) + ": " + RunFailure.reason(error));
  }
}
