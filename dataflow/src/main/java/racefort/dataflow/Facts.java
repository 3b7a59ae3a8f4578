package racefort.dataflow;

import racefort.dataflow.calls.Calls;
import racefort.dataflow.library.Library;
import racefort.ir.Program;

/** What every analysis of one program starts from. It is thread-safe. */
public final class Facts {
  private final Program program;
  private final Library library;
  private final Calls calls;

  public Facts(Program program, Library library) {
    this.program = program;
    this.library = library;
    this.calls = new Calls(program, library);
  }

  public Program program() {
    return program;
  }

  public Library library() {
    return library;
  }

  public Calls calls() {
    return calls;
  }
}
