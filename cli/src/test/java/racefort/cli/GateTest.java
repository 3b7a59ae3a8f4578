package racefort.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import racefort.checkers.Finding;
import racefort.checkers.Results;
import racefort.cli.adoption.Sieve;
import racefort.cli.options.Choice;
import racefort.cli.options.Choices;
import racefort.cli.options.Option;
import racefort.ir.Inventory;
import racefort.ir.SourceFile;
import racefort.ir.Span;

class GateTest {
  @Test
  void anInternalErrorFailsTheRunWhateverIsFilteredOrForgiven() {
    Span place = new Span(new SourceFile(Path.of("a.f90"), new byte[1]), 0, 1);
    Inventory nothing = new Inventory(List.of(), 0, List.of(), List.of(), List.of());
    Results results =
        new Results(
            List.of(), List.of(), nothing, List.of(), List.of(new Finding.Label(place, "bug")));
    Gate lenient =
        new Gate(new Choices(List.of(new Choice(Option.FAIL_ON, "never", Path.of(""), "", true))));
    assertThat(lenient.judge(new Sieve(results, file -> false).results())).isEqualTo(Status.FAILED);
  }
}
