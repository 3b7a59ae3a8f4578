package racefort.ir;

import org.jspecify.annotations.Nullable;

/**
 * A main program, subprogram, ENTRY or interface body. There is one instance a definition and macro
 * configuration. Declarations and body are lowered on first use, from any thread.
 */
public interface Procedure {
  /** What sort of unit it is. */
  enum Kind {
    PROGRAM,
    SUBROUTINE,
    FUNCTION
  }

  /** Prefixes, suffixes and declarative directives. */
  enum Trait {
    /** Declared PURE or SIMPLE, or ELEMENTAL without IMPURE. */
    PURE,
    ELEMENTAL,
    RECURSIVE,
    BIND_C,
    DECLARE_TARGET,
    /** DECLARE VARIANT lets the compiler call another procedure in its place. */
    HAS_VARIANTS
  }

  /** In lower case. */
  String name();

  Kind kind();

  /** The name in its opening statement. */
  Span span();

  /** The procedure that contains it, if it is an internal one. */
  @Nullable Procedure host();

  boolean has(Trait trait);

  /** In order; an alternate return is a dummy named {@code *}. */
  Seq<Variable> dummies();

  @Nullable Variable result();

  /** Its own variables other than dummies, result, constants and those of its BLOCKs. */
  Seq<Variable> locals();

  /** False for an interface whose definition is out of sight. */
  boolean hasBody();

  /** The executable statements. A declaration that did not parse leads them as an opaque one. */
  Seq<Stmt> body();
}
