package racefort.dataflow.library;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One dummy argument of a modelled routine.
 *
 * @param extents the integer parameters that give the part touched, such as a matrix's rows and
 *     columns; empty if it is the whole actual or unknown
 * @param stride the parameter that gives the distance between a vector's elements
 * @param isSequence whether an array element passed to it stands for the start of a longer run; if
 *     so and there are no extents, the part touched is unknown
 */
public record Parameter(
    String name, Effect effect, List<String> extents, @Nullable String stride, boolean isSequence) {

  public Parameter(String name, Effect effect, List<String> extents, @Nullable String stride) {
    this(name, effect, extents, stride, !extents.isEmpty());
  }
}
