package racefort.cli.samples;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import racefort.checkers.Analyzer;
import racefort.checkers.Results;
import racefort.checkers.Settings;
import racefort.cli.io.FileKind;
import racefort.parser.FortranProgram;
import racefort.parser.SourceOptions;
import racefort.parser.Sources;

/** The folders of {@code samples/}, and how tests analyse a folder. */
public final class Samples {
  public static final Path ROOT = Path.of("..", "samples").toAbsolutePath().normalize();

  private Samples() {}

  public static List<String> names() throws IOException {
    return list(ROOT).stream().filter(Files::isDirectory).map(Samples::name).toList();
  }

  public static String name(Path path) {
    return path.getFileName().toString();
  }

  public static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    }
  }

  public static Sources sources(Path folder) throws IOException {
    List<Sources.Input> inputs =
        list(folder).stream()
            .filter(file -> FileKind.of(file) == FileKind.SOURCE)
            .map(file -> new Sources.Input(file, SourceOptions.DEFAULT))
            .toList();
    return new Sources(folder, inputs, Map.of(), false);
  }

  public static Results analyse(Sources sources) {
    return new Analyzer(FortranProgram.read(sources), Settings.defaults()).run();
  }

  public static Results analyse(Sources sources, Map<Path, byte[]> edits) {
    return new Analyzer(FortranProgram.read(sources).withEdits(edits), Settings.defaults()).run();
  }
}
