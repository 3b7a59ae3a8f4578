package racefort.dataflow.device;

import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.CallGraph;
import racefort.ir.Procedure;
import racefort.ir.Span;
import racefort.ir.Stmt;

/**
 * A use of a copy that lacks the value wanted.
 *
 * @param points the places that tell its story, at most one in each role; the use comes last
 * @param onDevice whether the use is of the device's copy
 * @param isProbe whether the code means to show that there are two copies
 */
public record MapFault(Kind kind, List<Point> points, boolean onDevice, boolean isProbe) {
  /** What went wrong, and the role of the place to mend. */
  public enum Kind {
    /** The other side has written since the last copy, and the data is still mapped. */
    NOT_UPDATED(Role.WRITE),
    /** The device wrote, and the mapping ended without copying that back. */
    NOT_COPIED_BACK(Role.MISS),
    /** A copy from the other side replaced a newer value. */
    OVERWRITTEN(Role.MISS),
    /** The device's copy was allocated and never set. */
    NOT_COPIED_IN(Role.MAPPING),
    /** The device wrote a scalar that is implicitly firstprivate. */
    SCALAR_LEFT_BEHIND(Role.WRITE),
    /** The device uses elements outside the mapped section. */
    SECTION_TOO_SMALL(Role.MAPPING),
    /** The device uses a pointer component whose target is not mapped. */
    POINTER_NOT_MAPPED(Role.USE),
    /** The device uses an allocatable component that no clause lists. */
    ALLOCATABLE_NOT_MAPPED(Role.USE);

    private final Role cause;

    Kind(Role cause) {
      this.cause = cause;
    }
  }

  /** What a place has to do with a fault. */
  public enum Role {
    /** The directive that made the device's copy. */
    MAPPING,
    /** The write whose value is missing. */
    WRITE,
    /** The last directive that could have copied that value, or that copied the wrong one. */
    MISS,
    /** The access that goes wrong, or the declaration of a result, which the caller will read. */
    USE
  }

  /**
   * An access or a clause's item.
   *
   * @param name the designator as it is written there, without subscripts
   * @param construct for an access on the device, the outermost construct around its target region
   * @param copies for a directive, whether it moves data
   * @param path the calls that lead there from where the data's storage begins
   */
  public record Point(
      Role role,
      String name,
      Span span,
      Stmt stmt,
      Procedure procedure,
      @Nullable Stmt construct,
      boolean copies,
      List<CallGraph.Step> path) {}

  public Point use() {
    return points.get(points.size() - 1);
  }

  public @Nullable Point point(Role role) {
    return points.stream().filter(point -> point.role() == role).findFirst().orElse(null);
  }

  /** The place to mend. */
  public Point cause() {
    Point cause = point(kind.cause);
    return cause == null ? use() : cause;
  }
}
