package racefort.cli.fix;

import java.nio.file.Path;
import racefort.checkers.Finding;
import racefort.checkers.Repair;
import racefort.reporters.Fix;

/** One of a finding's repairs, written out but not yet verified. */
record Candidate(Finding finding, int choice, Fix fix) {
  Repair repair() {
    return finding.repairs().get(choice);
  }

  /** The one file that it edits. */
  Path file() {
    return fix.edits().get(0).span().file().path();
  }
}
