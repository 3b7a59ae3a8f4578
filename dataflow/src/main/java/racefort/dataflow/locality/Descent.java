package racefort.dataflow.locality;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.Target;
import racefort.ir.Attribute;
import racefort.ir.Expr;
import racefort.ir.Span;
import racefort.ir.Variable;

/**
 * A way for a subject to get into the bodies that a call may run.
 *
 * @param span the argument that holds it, or the call if the callees name it themselves
 * @param callees the same question in each of those bodies
 */
record Descent(Expr.Call call, Span span, List<Touches> callees) {
  /** All the ways at a node; none, unless each use of the subject there can be followed. */
  static List<Descent> at(Touches touches, Frame frame, int node) {
    Body body = touches.body;
    if (!body.calling.get(node) || body.opaque.get(node)) {
      return List.of();
    }
    List<Descent> descents = new ArrayList<>(1);
    for (Mention mention : touches.mentions(node - 1, node + 1)) {
      Expr.Call call = mention.call();
      Descent descent =
          call == null || isApart(mention.ref()) ? null : of(touches, frame, call, mention);
      if (descent == null) {
        return List.of();
      }
      descents.add(descent);
    }
    List<Body.Call> calls = body.calls(node - 1, node + 1);
    Expr.Call first = calls.get(0).site().call();
    Descent byName =
        descents.isEmpty() && calls.size() == 1 && !Locality.passesInternal(first)
            ? of(touches, frame, first, null)
            : null;
    return byName == null ? descents : List.of(byName);
  }

  private static @Nullable Descent of(
      Touches touches, Frame frame, Expr.Call call, @Nullable Mention argument) {
    List<Touches> callees = new ArrayList<>(1);
    for (Target target : touches.locality().calls().targets(call)) {
      Subject inside = touches.subject;
      if (argument != null) {
        Variable dummy = Arguments.dummy(target, call, argument.position());
        inside = dummy == null ? null : inside.as(dummy, argument);
      }
      if (inside == null
          || !(target instanceof Target.Defined defined)
          || frame.isWithin(defined.procedure())) {
        return null;
      }
      Body callee = touches.locality().body(defined.procedure());
      callees.add(new Touches(touches.arguments, callee, inside, true));
    }
    return new Descent(call, argument == null ? call.span() : argument.ref().span(), callees);
  }

  /** Whether it is a component that may have a default, or a pointer's target. */
  private static boolean isApart(Expr.Ref ref) {
    Variable pointer =
        ref.base().has(Attribute.POINTER) ? ref.base() : Storage.firstPointerComponent(ref);
    return (Storage.firstComponent(ref) != null && Storage.mayHaveDefault(ref))
        || (pointer != null && !(pointer.equals(ref.last()) && Storage.endsInName(ref)));
  }
}
