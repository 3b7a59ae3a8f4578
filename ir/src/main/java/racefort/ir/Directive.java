package racefort.ir;

import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An executable OpenMP directive.
 *
 * @param clauses its own and those of its END directive
 * @param name the lower-case name of a CRITICAL section, empty if it has none
 * @param problem why it, or one of its clauses, is not understood
 * @param span from the sentinel to the end of the last clause
 * @param end its END directive, if it has one
 */
public record Directive(
    Seq<Leaf> leaves,
    Seq<Clause> clauses,
    String name,
    @Nullable String problem,
    Span span,
    @Nullable Span end) {

  /** The first clause of a kind. */
  public @Nullable Clause clause(Clause.Kind kind) {
    for (Clause clause : clauses) {
      if (clause.kind() == kind) {
        return clause;
      }
    }
    return null;
  }

  public boolean has(Clause.Kind kind) {
    return clause(kind) != null;
  }

  /** Its name, such as {@code parallel do}. */
  public String keywords() {
    return leaves.stream().map(Leaf::keyword).collect(Collectors.joining(" "));
  }
}
