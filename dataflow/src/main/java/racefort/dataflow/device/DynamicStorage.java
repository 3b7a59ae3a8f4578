package racefort.dataflow.device;

import org.jspecify.annotations.Nullable;
import racefort.ir.Procedure;
import racefort.ir.Span;
import racefort.ir.Variable;

/**
 * Storage that the thread which runs some code must allocate, of a size known only then.
 *
 * @param name the variable, or the array that gives a temporary its size; may be empty
 * @param variable null for a temporary
 * @param span the declaration, the item of a clause, or the expression
 * @param size the bound or length that is not constant, where one can be pointed at
 */
public record DynamicStorage(
    Kind kind,
    String name,
    @Nullable Variable variable,
    Procedure procedure,
    Span span,
    @Nullable Span size) {

  /** Why there is such storage. */
  public enum Kind {
    /** An automatic array or string of a procedure or BLOCK. */
    AUTOMATIC,
    FUNCTION_RESULT,
    /** The copy that a data-sharing clause or locality spec makes. */
    PRIVATE_COPY,
    /** An array expression passed to a procedure, or the value of a transformational intrinsic. */
    EXPRESSION,
    /** A strided section passed where contiguous storage is needed. */
    PACKED_SECTION,
    /** The right side of an array assignment that reads other elements of its target. */
    OVERLAP
  }
}
