package racefort.checkers;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import racefort.dataflow.library.Library;
import racefort.ir.SourceFile;

/**
 * What the user says of a program that its source cannot show.
 *
 * @param concurrentOnDevice whether every DO CONCURRENT is compiled for a GPU
 * @param deviceFiles the absolute, normalized paths of single files of which that is true
 * @param assumedParallel procedures that threads call from outside the analysed files
 */
public record Settings(
    boolean concurrentOnDevice,
    Set<Path> deviceFiles,
    List<String> assumedParallel,
    Library library) {

  public static Settings defaults() {
    return new Settings(false, Set.of(), List.of(), Library.builtIn());
  }

  /** Whether the DO CONCURRENT loops of a file are compiled for a GPU. */
  public boolean offloadsConcurrent(SourceFile file) {
    return concurrentOnDevice || deviceFiles.contains(file.path());
  }
}
