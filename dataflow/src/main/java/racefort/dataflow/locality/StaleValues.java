package racefort.dataflow.locality;

import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.Site;
import racefort.dataflow.calls.Target;
import racefort.dataflow.flow.ControlFlow;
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
  private final Quantities.Some quantities;
  private final int node;
  private final boolean entersCallees;
  private final Expr.@Nullable Call followed;

  private StaleValues(
      Frame frame,
      Quantities.Some quantities,
      int node,
      boolean entersCallees,
      Expr.@Nullable Call followed) {
    arguments = frame.arguments;
    this.quantities = quantities;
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
      Frame frame,
      Quantities.Some quantities,
      int node,
      boolean entersCallees,
      Expr.@Nullable Call followed) {
    return new StaleValues(frame, quantities, node, entersCallees, followed).collect();
  }

  /** Whether any statement from the first node to the last may change one of some places. */
  static boolean mayChange(Frame frame, List<Place> places, int first, int last) {
    if (places.stream().allMatch(place -> place.root().has(Attribute.PARAMETER))) {
      return false;
    }
    Quantities watched = new Quantities();
    watched.number("", places);
    ControlFlow graph = frame.body.graph;
    for (int node = Math.max(first, 1); node <= last && node < graph.exit(); node++) {
      frame.charge(1);
      if (graph.evaluates(node)) {
        StaleValues changes = new StaleValues(frame, watched.all(), node, true, null);
        if (graph.stmt(node) instanceof Stmt.Do loop) {
          changes.use(loop.control().index(), Mode.WRITE);
        }
        if (!changes.collect().isEmpty()) {
          return true;
        }
      }
    }
    return false;
  }

  private BitSet collect() {
    if (frame.body.opaque.get(node)) {
      return quantities.on(place -> true);
    }
    Stmt stmt = frame.body.stmt(node);
    // With no call, what a statement reads does not matter.
    if (frame.body.calling.get(node) || !(stmt instanceof Stmt.Assign || stmt instanceof Stmt.If)) {
      visit(stmt);
    } else if (stmt instanceof Stmt.Assign assign && assign.target() instanceof Expr.Ref target) {
      use(target, Mode.WRITE);
    }
    if (stmt instanceof Stmt.Associate associate) {
      for (Variable name : associate.names()) {
        stale.or(quantities.on(new Place(name, List.of(), Need.VALUE), place -> true));
      }
    }
    return stale;
  }

  @Override
  public void use(Expr.Ref ref, Mode mode) {
    if (mode == Mode.WRITE || mode == Mode.REBIND) {
      boolean reshapes = mode == Mode.REBIND || Storage.endsInName(ref);
      Predicate<Place> changes = place -> reshapes || place.need() != Need.DESCRIPTOR;
      Place changed = frame.place(ref, Need.VALUE);
      stale.or(quantities.on(changed, changes));
      // Only a component's association can have another name.
      if (mode == Mode.WRITE || !changed.path().isEmpty()) {
        addAliases(changed, changes);
      }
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
          Place passed = frame.place(ref, Need.VALUE);
          stale.or(quantities.on(passed, place -> changesArgument(call, mention, place)));
          addAliases(passed, place -> changesArgument(call, mention, passed));
        }
      }
    }
    if (!(call.callee() instanceof Callee.Intrinsic)) {
      boolean seesHost = Locality.callsInternal(call) || Locality.passesInternal(call);
      Predicate<Place> changes =
          place -> (seesHost || Storage.isGlobal(place.root())) && changesByName(call, place);
      stale.or(seesHost ? quantities.on(changes) : quantities.onGlobal(changes));
      if (Frame.pureCallee(call) == null) {
        // The callee may have another name for a pointer's target.
        stale.or(
            quantities.on(
                place ->
                    place.need() != Need.DESCRIPTOR
                        && frame.aliases.isTarget(place)
                        && frame.associates(place.root())
                        && !arguments.locality().calls().definitions(call).isEmpty()));
      }
    }
  }

  private void addAliases(Place changed, Predicate<Place> changes) {
    if (changed.root().has(Attribute.CRAY_POINTEE) || changed.root().has(Attribute.UNREAD)) {
      stale.or(quantities.on(changes));
    } else if (frame.aliases.mayHaveAny(changed)) {
      stale.or(
          quantities.on(place -> frame.aliases.mayShare(changed, place) && changes.test(place)));
    }
  }

  private boolean changesArgument(Expr.Call call, Mention mention, Place place) {
    int depth = frame.place(mention.ref(), Need.VALUE).path().size();
    List<Variable> path = place.path();
    Variable component = depth < path.size() ? path.get(depth) : null;
    boolean descriptor = place.need() == Need.DESCRIPTOR && component == null;
    boolean open = false;
    for (Target target : arguments.locality().calls().targets(call)) {
      Variable dummy = Arguments.dummy(target, call, mention.position());
      open |= dummy == null || (Subject.isOutput(dummy) && (!descriptor || dummy.hasDescriptor()));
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
