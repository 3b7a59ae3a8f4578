package racefort.dataflow.calls;

import racefort.dataflow.library.Model;
import racefort.ir.Procedure;

/** Something that a call may run. */
public sealed interface Target {
  String name();

  /** A procedure with a body. */
  record Defined(Procedure procedure) implements Target {
    @Override
    public String name() {
      return procedure.name();
    }
  }

  /** An intrinsic or a library routine. */
  record Modelled(Model model) implements Target {
    @Override
    public String name() {
      return model.name();
    }
  }

  /** A procedure of which only the interface is in sight. */
  record Declared(Procedure procedure) implements Target {
    @Override
    public String name() {
      return procedure.name();
    }
  }

  /** A procedure of which nothing is known. */
  record Unknown(String name) implements Target {}
}
