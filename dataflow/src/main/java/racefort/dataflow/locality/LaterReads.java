package racefort.dataflow.locality;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.effects.Doubt;
import racefort.ir.Procedure;
import racefort.ir.Span;
import racefort.ir.Variable;

/** Looks for other procedures that may want what is stored in the copy of a global variable. */
final class LaterReads {
  private final Locality locality;
  private final Map<List<Object>, Optional<Span>> readElsewhere = new ConcurrentHashMap<>();

  LaterReads(Locality locality) {
    this.locality = locality;
  }

  @Nullable Doubt doubt(Body body, PrivateCopy copy) {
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
      read =
          readElsewhere
              .computeIfAbsent(
                  List.of(Storage.key(variable), variable.name()), key -> afterReturn(variable))
              .orElse(null);
    }
    return read == null ? null : new Doubt(Doubt.Kind.LOST_GLOBAL, copy.designator(), read);
  }

  /** Any procedure may be called next. */
  private Optional<Span> afterReturn(Variable variable) {
    for (Procedure other : locality.program().proceduresMentioning(variable.name())) {
      if (locality.outline(other).outer.contains(Storage.key(variable))) {
        Body body = locality.body(other);
        // Each procedure declares a COMMON member anew, and the answer must not depend on who asks.
        List<Mention> mentions = body.mentions(variable);
        Subject subject =
            Subject.of(mentions.isEmpty() ? variable : mentions.get(0).ref().base(), null);
        Span read = firstRead(new Touches(new Arguments(locality), body, subject, true), 0, false);
        if (read != null) {
          return Optional.of(read);
        }
      }
    }
    return Optional.empty();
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
