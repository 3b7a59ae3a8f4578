package racefort.ir;

/** Where a variable is declared, which decides how long it lives and who can see it. */
public sealed interface Home {
  /** A procedure's or main program's own variable, or its view of a COMMON member. */
  record Local(Procedure owner) implements Home {}

  /** A dummy argument; {@code position} indexes {@link Procedure#dummies()}. */
  record Dummy(Procedure owner, int position) implements Home {}

  /** A function's result. */
  record Result(Procedure owner) implements Home {}

  /** Declared by a BLOCK, or an index of DO CONCURRENT, FORALL or an array constructor. */
  record Block(Procedure owner) implements Home {}

  /** The name that ASSOCIATE, SELECT TYPE or SELECT RANK gives to a selector. */
  record Alias(Expr selector) implements Home {}

  /** A variable of a module or submodule. */
  record Module(String name) implements Home {}

  /** A component of a derived type, known or not. */
  record Component() implements Home {}

  /** A name that a missing module or include may declare. */
  record Unresolved() implements Home {}
}
