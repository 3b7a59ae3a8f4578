package racefort.dataflow.locality;

import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.Site;
import racefort.ir.Span;

/**
 * What a statement, or a whole call, does to a subject.
 *
 * @param read where it reads the value that the subject had before
 * @param write where it stores to some of the subject
 * @param sets whether it stores, or does something unknown that may
 */
record Touch(@Nullable Access read, Certainty certainty, @Nullable Access write, boolean sets) {
  /** How sure it is that a read needs the earlier value; the surest first. */
  enum Certainty {
    SURE,
    /** A callee reads it on some paths, or only says that it does. */
    CONDITIONAL,
    /** Default initialization may have given it a value. */
    DEFAULTED;

    Certainty atMost(Certainty other) {
      return compareTo(other) > 0 ? this : other;
    }
  }

  static final Touch NONE = new Touch(null, Certainty.SURE, null, false);
  static final Touch UNKNOWN = new Touch(null, Certainty.SURE, null, true);

  static Touch reading(Access read, Certainty certainty) {
    return new Touch(read, certainty, null, false);
  }

  static Touch writing(Access write) {
    return new Touch(null, Certainty.SURE, write, true);
  }

  /** This, followed by another. */
  Touch then(Touch next) {
    boolean keepRead =
        sets || next.read == null || (read != null && certainty.compareTo(next.certainty) <= 0);
    Touch reader = keepRead ? this : next;
    return new Touch(
        reader.read, reader.certainty, write != null ? write : next.write, sets || next.sets);
  }

  /** Either this or another, as with the targets of one call. */
  Touch or(Touch other) {
    Touch reader = read != null ? this : other;
    boolean both = read != null && other.read != null;
    boolean hidden = !both && (read == null ? sets : other.sets);
    return new Touch(
        hidden ? null : reader.read,
        reader.certainty.atMost(both ? other.certainty : Certainty.CONDITIONAL),
        write != null ? write : other.write,
        sets || other.sets);
  }

  Touch through(Site site, Span origin) {
    return new Touch(
        read == null ? null : read.through(site, origin),
        certainty,
        write == null ? null : write.through(site, origin),
        sets);
  }

  Touch atMost(Certainty limit) {
    return new Touch(read, certainty.atMost(limit), write, sets);
  }

  /** The same with its store in doubt. */
  Touch withoutWrite() {
    return new Touch(read, certainty, null, sets);
  }
}
