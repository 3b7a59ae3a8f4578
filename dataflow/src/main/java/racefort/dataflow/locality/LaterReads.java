package racefort.dataflow.locality;

import org.jspecify.annotations.Nullable;
import racefort.dataflow.effects.Doubt;
import racefort.ir.Procedure;
import racefort.ir.Span;
import racefort.ir.Variable;

/** Looks for other procedures that may want what is stored in the copy of a global variable. */
final class LaterReads {
  private LaterReads() {}

  static @Nullable Doubt doubt(Locality locality, Body body, PrivateCopy copy) {
    Variable variable = copy.variable();
    if (!Storage.isGlobal(variable) || Body.owner(copy.table().enclosing(), variable) != null) {
      return null;
    }
    Arguments arguments = new Arguments(locality);
    int end = body.end(copy.table());
    Touches inside = new Touches(arguments, body, Subject.of(variable, copy.table()), true);
    if (!inside.maySet(body.start(copy.table()), end)) {
      return null;
    }
    Touches outside = new Touches(arguments, body, inside.subject.original(), true);
    Span read = firstRead(outside, end, true);
    if (read == null
        && body.procedure.kind() != Procedure.Kind.PROGRAM
        && Exposure.after(outside, null, end).mayLast()) {
      read = afterReturn(outside);
    }
    return read == null ? null : new Doubt(Doubt.Kind.LOST_GLOBAL, copy.designator(), read);
  }

  /** Any procedure may be called next. */
  private static @Nullable Span afterReturn(Touches touches) {
    Locality locality = touches.locality();
    Variable variable = touches.subject.variable();
    for (Procedure other : locality.program().proceduresMentioning(variable.name())) {
      if (locality.outline(other).outer.contains(Storage.key(variable))) {
        Span read = firstRead(touches.in(locality.body(other)), 0, false);
        if (read != null) {
          return read;
        }
      }
    }
    return null;
  }

  private static @Nullable Span firstRead(Touches touches, int origin, boolean inCallee) {
    for (Exposure.Read read : Exposure.after(touches, null, origin).reads()) {
      if (!inCallee || !read.access().calls().isEmpty()) {
        return read.access().span();
      }
    }
    return null;
  }
}
