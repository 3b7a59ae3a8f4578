package racefort.parser;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What to read as one program. All paths are absolute and normalized.
 *
 * @param project the folder in which includes are looked for last
 * @param edits content to use in place of what is on disk
 * @param runFypp whether to run the user's fypp on templated files
 */
public record Sources(Path project, List<Input> inputs, Map<Path, byte[]> edits, boolean runFypp) {
  /** A file and how to read it. */
  public record Input(Path path, SourceOptions options) {}
}
