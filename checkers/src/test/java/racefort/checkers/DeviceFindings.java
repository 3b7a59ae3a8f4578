package racefort.checkers;

import java.util.List;
import java.util.function.Function;
import racefort.dataflow.Facts;
import racefort.dataflow.library.Library;
import racefort.ir.Program;
import racefort.parser.FortranProgram;

/** Runs one checker on a text. */
final class DeviceFindings {
  private DeviceFindings() {}

  static List<Finding> of(String text, Function<Facts, Checker> rule) {
    Program program = FortranProgram.ofText("test.f90", text);
    Checker checker = rule.apply(new Facts(program, Library.builtIn()));
    List<Finding> findings =
        program.proceduresWithDirectives().stream()
            .flatMap(procedure -> checker.check(procedure).stream())
            .distinct()
            .toList();
    if (!program.inventory().problems().isEmpty()) {
      throw new AssertionError(program.inventory().problems());
    }
    return findings;
  }
}
