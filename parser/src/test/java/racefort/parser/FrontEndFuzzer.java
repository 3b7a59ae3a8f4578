package racefort.parser;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import racefort.ir.Inventory;
import racefort.parser.source.PrescannedFile;
import racefort.parser.source.SourceLoader;
import racefort.parser.source.WellFormed;

/** Jazzer's target: bytes as a source file of either form, through the whole front end. */
public final class FrontEndFuzzer {
  private static final Path PROJECT = Path.of("absent project").toAbsolutePath();

  private FrontEndFuzzer() {}

  public static void fuzzerTestOneInput(byte[] bytes) {
    Path path = PROJECT.resolve("fuzzed.F");
    for (SourceOptions.Form form : List.of(SourceOptions.Form.FREE, SourceOptions.Form.AUTO)) {
      Sources.Input input =
          new Sources.Input(path, new SourceOptions(List.of(), List.of(), form, 0));
      Sources sources = new Sources(PROJECT, List.of(input), Map.of(path, bytes), false);
      for (PrescannedFile file : new SourceLoader(sources).load()) {
        WellFormed.check(file);
      }
      FortranProgram program = FortranProgram.read(sources);
      program.parseEverything();
      for (Inventory.Problem problem : program.inventory().problems()) {
        WellFormed.check(problem.span());
      }
    }
  }
}
