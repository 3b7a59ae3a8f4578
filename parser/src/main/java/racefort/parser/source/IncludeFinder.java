package racefort.parser.source;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import racefort.parser.Sources;

/**
 * Finds included files: beside the file that names them, beside the input, in the include folders,
 * then anywhere in the project. Neither a name nor a symbolic link leads out of those folders.
 */
final class IncludeFinder {
  /** The file to include, if any, and whether an equally near one differs from it. */
  record Found(@Nullable Path path, boolean ambiguous) {}

  private static final Found MISSING = new Found(null, false);

  private final Path project;
  private final SourceStore store;
  private final ProjectFiles projectFiles;
  private final Set<Path> inputs = new HashSet<>();
  private final Map<List<Object>, Found> known = new ConcurrentHashMap<>();

  IncludeFinder(Sources sources, SourceStore store) {
    this.project = sources.project();
    this.store = store;
    this.projectFiles = new ProjectFiles(project);
    for (Sources.Input input : sources.inputs()) {
      inputs.add(input.path());
    }
  }

  Found find(String name, Path includer, Sources.Input input) {
    List<Path> folders = new ArrayList<>();
    folders.add(folderOf(includer));
    folders.add(folderOf(input.path()));
    folders.addAll(input.options().includeFolders());
    List<Object> key = List.of(name, folders);
    Found found = known.get(key);
    if (found == null) {
      try {
        found = search(name.replace('\\', '/'), folders);
      } catch (InvalidPathException notAPath) {
        found = MISSING;
      }
      known.put(key, found);
    }
    return found;
  }

  private Found search(String name, List<Path> folders) {
    for (Path folder : folders) {
      Path candidate = folder.resolve(name).normalize();
      if (isAllowed(candidate, folders)) {
        return new Found(candidate, false);
      }
    }
    Path wanted = Path.of(name).normalize();
    if (wanted.isAbsolute()) {
      return MISSING;
    }
    while (wanted.getNameCount() > 1 && wanted.startsWith("..")) {
      wanted = wanted.subpath(1, wanted.getNameCount());
    }
    return nearest(wanted, folders);
  }

  private Found nearest(Path wanted, List<Path> folders) {
    Path lowerCase = Path.of(wanted.toString().toLowerCase(Locale.ROOT));
    List<Path> best = new ArrayList<>();
    long bestDistance = Long.MAX_VALUE;
    for (Path candidate : projectFiles.named(String.valueOf(wanted.getFileName()))) {
      if (Path.of(candidate.toString().toLowerCase(Locale.ROOT)).endsWith(lowerCase)) {
        long otherCase = candidate.endsWith(wanted) ? 0 : 1L << 40;
        long distance = otherCase + distance(folders.get(1), candidate);
        if (distance <= bestDistance && isAllowed(candidate, folders)) {
          if (distance < bestDistance) {
            best.clear();
          }
          bestDistance = distance;
          best.add(candidate);
        }
      }
    }
    if (best.isEmpty()) {
      return MISSING;
    }
    Collections.sort(best);
    boolean ambiguous = false;
    for (Path other : best.subList(1, best.size())) {
      ambiguous |=
          !Arrays.equals(store.get(best.get(0)).file().bytes(), store.get(other).file().bytes());
    }
    return new Found(best.get(0), ambiguous);
  }

  /** Steps up to the common folder weigh more than any number of steps down from it. */
  private static long distance(Path from, Path to) {
    int common = 0;
    while (common < Math.min(from.getNameCount(), to.getNameCount())
        && from.getName(common).equals(to.getName(common))) {
      common++;
    }
    return ((long) (from.getNameCount() - common) << 20) + to.getNameCount() - common;
  }

  private boolean isAllowed(Path candidate, List<Path> folders) {
    if (inputs.contains(candidate) || store.isEdited(candidate)) {
      return true;
    } else if (!candidate.toFile().isFile()) {
      return false;
    }
    // The includer's folder is no root of its own: a link could have led there.
    boolean allowed = isWithin(candidate, project);
    for (int index = 1; !allowed && index < folders.size(); index++) {
      allowed = isWithin(candidate, folders.get(index));
    }
    return allowed;
  }

  private static boolean isWithin(Path file, Path folder) {
    try {
      return file.toRealPath().startsWith(folder.toRealPath());
    } catch (IOException unreachable) {
      return false;
    }
  }

  private static Path folderOf(Path file) {
    Path parent = file.getParent();
    return parent != null ? parent : file;
  }
}
