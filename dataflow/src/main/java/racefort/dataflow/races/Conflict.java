package racefort.dataflow.races;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.effects.Access;

/**
 * Two accesses that overlap, may run at once and are not ordered.
 *
 * @param other a read, another write, or the same write in another thread
 * @param related all the region's accesses to that storage, in order
 * @param flag the store of a flag that was meant to order the two, but does not
 * @param subscriptsVary whether the element depends on the iteration
 * @param writeCollides whether the write conflicts with itself too
 */
public record Conflict(
    Region region,
    Access write,
    Access other,
    Relation relation,
    Strength strength,
    List<Access> related,
    @Nullable Access flag,
    @Nullable Witness witness,
    boolean subscriptsVary,
    boolean writeCollides) {

  /** Who makes the two accesses. */
  public enum Relation {
    /** Different iterations of one loop. */
    ITERATIONS,
    /** Different threads, in code that no loop divides. */
    THREADS,
    /**
     * Different threads, of which one at least is in a worksharing construct that the other is not
     * in.
     */
    PHASES,
    /** A task, and a sibling or the code that made it. */
    TASKS
  }

  /** How much the conflict matters, most first. */
  public enum Strength {
    CERTAIN,
    /** An accumulation whose index comes from data, and so is all but sure to repeat. */
    SCATTERED,
    /** Scratch whose used part is not known, and so is all but sure to be the same. */
    SCRATCH,
    /** A barrier would part the two, but may be skipped. */
    SKIPPED_BARRIER,
    /** One is atomic and the other is not, at indices that are not known. */
    HALF_ATOMIC,
    /** One is a loop over the whole array, and the other is at indices that are not known. */
    SWEPT,
    /** There is none if loops with no SCHEDULE clause are divided statically. */
    DEFAULT_SCHEDULE,
    /** The write is on the way to an abort. */
    ABORTING
  }

  /** Two iterations that collide, and the element; a null subscript stands for any. */
  public record Witness(
      Map<String, Long> writer, Map<String, Long> other, List<@Nullable Long> element) {}
}
