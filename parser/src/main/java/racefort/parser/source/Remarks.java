package racefort.parser.source;

import java.util.ArrayList;
import java.util.List;
import racefort.ir.Inventory;
import racefort.ir.Span;

/** What reading one input turns up beside its statements. */
record Remarks(
    List<Inventory.Problem> problems,
    List<Inventory.InactiveConstruct> inactive,
    List<Span> comments) {

  Remarks() {
    this(new ArrayList<>(0), new ArrayList<>(0), new ArrayList<>(0));
  }

  void report(Inventory.Problem.Kind kind, String subject, Span span) {
    problems.add(new Inventory.Problem(kind, subject, span));
  }
}
