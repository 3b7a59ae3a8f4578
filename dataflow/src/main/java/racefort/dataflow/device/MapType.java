package racefort.dataflow.device;

import java.util.List;
import racefort.ir.Clause;

/** Which ways a clause copies, and whether it does so whatever the reference count. */
record MapType(boolean to, boolean from, boolean always, boolean delete) {
  static final MapType TOFROM = new MapType(true, true, false, false);

  /** Of a MAP, DEFAULTMAP, TO or FROM clause. */
  static MapType of(Clause clause) {
    if (clause.kind() == Clause.Kind.TO || clause.kind() == Clause.Kind.FROM) {
      return new MapType(
          clause.kind() == Clause.Kind.TO, clause.kind() == Clause.Kind.FROM, true, false);
    }
    List<String> words = clause.words();
    boolean delete = words.contains("delete");
    boolean neither =
        delete || words.contains("alloc") || words.contains("release") || words.contains("storage");
    return new MapType(
        !neither && !words.contains("from"),
        !neither && !words.contains("to"),
        words.contains("always"),
        delete);
  }

  MapType or(MapType other) {
    return new MapType(
        to || other.to, from || other.from, always || other.always, delete || other.delete);
  }
}
