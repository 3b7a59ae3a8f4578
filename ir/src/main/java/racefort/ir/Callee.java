package racefort.ir;

/** What a call names. */
public sealed interface Callee {
  /** The name as the call spells it, in lower case; for a renamed external, the original name. */
  String name();

  /**
   * One procedure, or several when a generic cannot be narrowed or a binding is overridden. Each is
   * the definition if one is in sight, else its interface.
   */
  record Declared(String name, Seq<Procedure> candidates) implements Callee {}

  /** An intrinsic procedure, or one of an intrinsic module other than {@code omp_lib}. */
  record Intrinsic(String name) implements Callee {}

  /** A procedure with neither source nor interface in sight. */
  record External(String name) implements Callee {}

  /** A dummy procedure, procedure pointer or procedure pointer component. */
  record Indirect(Expr.Ref pointer) implements Callee {
    @Override
    public String name() {
      return pointer.designator();
    }
  }
}
