package racefort.parser.source;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import racefort.parser.Sources;

/** Turns the inputs' bytes into logical statements. */
public final class SourceLoader {
  private static final List<String> UNIT_WORDS =
      List.of("module", "submodule", "program", "subroutine", "function");

  private record Read(PrescannedFile file, Set<Path> included, Set<Path> includedIfShown) {}

  private SourceLoader() {}

  /**
   * One file for each input that no other includes, in the inputs' order. A file that cannot be
   * read has no statements and a problem that says why.
   */
  public static List<PrescannedFile> load(Sources sources) {
    return load(sources, "fypp");
  }

  static List<PrescannedFile> load(Sources sources, String fyppCommand) {
    LoadContext context = new LoadContext(sources, sources.runFypp() ? fyppCommand : null);
    List<Read> all =
        Parallel.map(
            sources.inputs(),
            input -> {
              InputReader reader = new InputReader(input, context);
              return new Read(reader.read(), reader.included, reader.includedIfShown);
            });
    return withoutIncluded(all);
  }

  private static List<PrescannedFile> withoutIncluded(List<Read> all) {
    Set<Path> included = new HashSet<>();
    Set<Path> includedIfShown = new HashSet<>();
    for (Read read : all) {
      read.included().remove(read.file().file().path());
      read.includedIfShown().remove(read.file().file().path());
      included.addAll(read.included());
      includedIfShown.addAll(read.includedIfShown());
    }
    Set<Path> covered = new HashSet<>();
    for (Read read : all) {
      if (!included.contains(read.file().file().path())) {
        covered.addAll(read.included());
      }
    }
    List<PrescannedFile> files = new ArrayList<>();
    for (Read read : all) {
      Path path = read.file().file().path();
      // Of files that only include each other, the first stands for all.
      if (!covered.contains(path) && (!includedIfShown.contains(path) || startsUnit(read.file()))) {
        files.add(read.file());
        covered.addAll(read.included());
      }
    }
    return files;
  }

  /** Whether a file can be analysed alone, unlike a piece of a procedure. */
  private static boolean startsUnit(PrescannedFile file) {
    String first = file.size() == 0 ? "" : file.text(file.start(0), file.end(0));
    for (String word : UNIT_WORDS) {
      if (first.startsWith(word) || first.contains(' ' + word + ' ')) {
        return true;
      }
    }
    return false;
  }
}
