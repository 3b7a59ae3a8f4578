package racefort.dataflow.locality;

import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.Site;
import racefort.dataflow.calls.Target;
import racefort.dataflow.locality.Quantities.Need;
import racefort.dataflow.locality.Quantities.Place;
import racefort.ir.Attribute;
import racefort.ir.Callee;
import racefort.ir.Expr;
import racefort.ir.LoopControl;
import racefort.ir.Stmt;
import racefort.ir.Uses;
import racefort.ir.Variable;

/** Collects the quantities that one statement may change. */
final class StaleValues extends Uses {
  private final BitSet stale = new BitSet();
  private final Arguments arguments;
  private final Frame frame;
  private final int node;
  private final boolean entersCallees;
  private final Expr.@Nullable Call followed;

  private StaleValues(
      Arguments arguments,
      Frame frame,
      int node,
      boolean entersCallees,
      Expr.@Nullable Call followed) {
    this.arguments = arguments;
    this.frame = frame;
    this.node = node;
    this.entersCallees = entersCallees;
    this.followed = followed;
  }

  /**
   * @param entersCallees whether to look at what callees do; if not, they change all that they can
   * @param followed a call whose changes are already accounted for
   */
  static BitSet at(
      Arguments arguments,
      Frame frame,
      int node,
      boolean entersCallees,
      Expr.@Nullable Call followed) {
    if (frame.body.opaque.get(node)) {
      return frame.quantities.on(place -> true);
    }
    StaleValues changes = new StaleValues(arguments, frame, node, entersCallees, followed);
    Stmt stmt = frame.body.stmt(node);
    // With no call, what a statement reads does not matter.
    if (frame.body.calling.get(node) || !(stmt instanceof Stmt.Assign || stmt instanceof Stmt.If)) {
      changes.visit(stmt);
    } else if (stmt instanceof Stmt.Assign assign && assign.target() instanceof Expr.Ref target) {
      changes.use(target, Mode.WRITE);
    }
    return changes.stale;
  }

  @Override
  public void use(Expr.Ref ref, Mode mode) {
    if (mode == Mode.WRITE || mode == Mode.REBIND) {
      boolean reshapes = mode == Mode.REBIND || Storage.endsInName(ref);
      add(ref, place -> reshapes || place.need() != Need.DESCRIPTOR);
    }
  }

  @Override
  public void impliedDo(LoopControl control, Runnable items) {
    use(control.index(), Mode.WRITE);
    items.run();
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // IR nodes are told apart by identity.
  public void call(Expr.Call call) {
    if (call == followed) {
      return;
    }
    for (int at = 0; at < call.arguments().size(); at++) {
      if (call.arguments().get(at).value() instanceof Expr.Ref ref) {
        Mention mention = new Mention(node, node, ref, Mention.How.ARGUMENT, null, call, at);
        if (mention.mayChange()) {
          add(ref, place -> changesArgument(call, mention, place));
        }
      }
    }
    if (!(call.callee() instanceof Callee.Intrinsic)) {
      boolean seesHost = Locality.callsInternal(call) || Locality.passesInternal(call);
      Predicate<Place> changes =
          place -> (seesHost || Storage.isGlobal(place.root())) && changesByName(call, place);
      stale.or(seesHost ? frame.quantities.on(changes) : frame.quantities.onGlobal(changes));
    }
  }

  private void add(Expr.Ref ref, Predicate<Place> changes) {
    stale.or(frame.quantities.on(frame.place(ref, Need.VALUE), changes));
  }

  private boolean changesArgument(Expr.Call call, Mention mention, Place place) {
    int depth = frame.place(mention.ref(), Need.VALUE).path().size();
    List<Variable> path = place.path();
    Variable component = depth < path.size() ? path.get(depth) : null;
    boolean descriptor = place.need() == Need.DESCRIPTOR && component == null;
    boolean open = false;
    for (Target target : arguments.locality().calls().targets(call)) {
      Variable dummy = Arguments.dummy(target, call, mention.position());
      open |=
          dummy == null || (Subject.isOutput(dummy) && (!descriptor || Storage.hasBinding(dummy)));
    }
    return open
        && (!entersCallees
            || descriptor
            || arguments
                .passed(frame.body, mention, subject(mention.ref().base(), component, place))
                .sets());
  }

  private boolean changesByName(Expr.Call call, Place place) {
    Variable root = place.root();
    if (root.has(Attribute.PARAMETER)) {
      return false;
    }
    Stmt stmt = frame.body.stmt(node);
    Variable component = place.path().isEmpty() ? null : place.path().get(0);
    return !entersCallees
        || Locality.passesInternal(call)
        || arguments
            .reached(new Site(frame.body.procedure, stmt, call), subject(root, component, place))
            .sets();
  }

  private static Subject subject(Variable variable, @Nullable Variable component, Place place) {
    return new Subject(variable, null, component, place.need() == Need.DESCRIPTOR);
  }
}
