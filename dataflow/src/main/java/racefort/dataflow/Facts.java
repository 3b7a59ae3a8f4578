package racefort.dataflow;

import java.util.function.Supplier;
import racefort.dataflow.calls.Calls;
import racefort.dataflow.library.Library;
import racefort.dataflow.locality.Locality;
import racefort.ir.Lazy;
import racefort.ir.Program;

/** What every analysis of one program starts from. It is thread-safe. */
public final class Facts {
  private final Program program;
  private final Library library;
  private final Calls calls;
  private final Supplier<Locality> locality = Lazy.of(() -> new Locality(this));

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

  public Locality locality() {
    return locality.get();
  }

  public Calls calls() {
    return calls;
  }
}
