package racefort.reporters;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import racefort.ir.SourceFile;

/** Paths for GitHub, which shows nothing on a path that goes through a symbolic link. */
final class RepositoryPaths {
  private final Report report;
  private final Map<SourceFile, String> known = new HashMap<>();

  RepositoryPaths(Report report) {
    this.report = report;
  }

  /** The file's own path if that is below the working directory, else the path it was read by. */
  String of(SourceFile file) throws IOException {
    String path = known.get(file);
    if (path == null) {
      path = resolve(file);
      known.put(file, path);
    }
    return path;
  }

  private String resolve(SourceFile file) throws IOException {
    if (Files.exists(file.path())) {
      Path root = report.workingDirectory().toRealPath();
      Path real = file.path().toRealPath();
      if (real.startsWith(root)) {
        return Places.relative(root, real);
      }
    }
    return report.path(file);
  }
}
