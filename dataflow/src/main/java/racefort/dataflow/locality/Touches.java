package racefort.dataflow.locality;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.ir.Attribute;
import racefort.ir.Callee;
import racefort.ir.Expr;
import racefort.ir.Part;
import racefort.ir.Stmt;
import racefort.ir.Variable;

/** What each node of a body does to one subject, worked out only for the nodes asked about. */
final class Touches {
  private static final Set<String> TYPE_INQUIRIES =
      Set.of(
          "present",
          "null",
          "kind",
          "rank",
          "huge",
          "tiny",
          "epsilon",
          "digits",
          "precision",
          "range",
          "bit_size");

  final Body body;
  final Subject subject;
  final Arguments arguments;

  private final boolean followsGlobals;
  private final List<Mention> mentions;
  private final BitSet candidates = new BitSet();
  private final BitSet calling;
  private final Map<Integer, Touch> known = new HashMap<>();

  /**
   * @param followsGlobals whether to search all callees for a module or COMMON variable; if not, as
   *     suits serial code, any call may set it
   */
  Touches(Arguments arguments, Body body, Subject subject, boolean followsGlobals) {
    this.arguments = arguments;
    this.body = body;
    this.subject = subject;
    this.followsGlobals = followsGlobals;
    mentions = body.mentions(subject.variable());
    for (int at = 0; at < mentions.size(); at++) {
      candidates.set(mentions.get(at).node());
    }
    if (subject.owner() == null) {
      boolean internal = Locality.isInternalTo(body.procedure, subject.variable());
      calling = internal ? body.callingInternal : body.calling;
    } else {
      calling = new BitSet(0);
    }
    candidates.or(calling);
    candidates.or(body.opaque);
  }

  Locality locality() {
    return arguments.locality();
  }

  /** The same question about the instance that the subject's leaf hides. */
  Touches original() {
    return new Touches(arguments, body, subject.original(), false);
  }

  /** The same question about all of the variable. */
  Touches whole() {
    return new Touches(
        arguments, body, Subject.of(subject.variable(), subject.owner()), followsGlobals);
  }

  /** The same question in another procedure. */
  Touches in(Body other) {
    return new Touches(arguments, other, subject, followsGlobals);
  }

  /** The next node from this one on that may touch the subject, or a number past every node. */
  int next(int node) {
    int found = candidates.nextSetBit(node);
    return found < 0 ? Integer.MAX_VALUE : found;
  }

  Touch at(int node) {
    if (!candidates.get(node)) {
      return Touch.NONE;
    }
    Touch touch = known.get(node);
    if (touch == null) {
      touch = compute(node);
      known.put(node, touch);
    }
    return touch;
  }

  /**
   * Whether each read between two nodes follows a store in a block that holds it. That is the usual
   * case, and telling it needs no walk and no look at the callees of the later statements.
   */
  boolean isSetBeforeEachRead(int after, int before) {
    return isSetBeforeEachRead(after, before, true);
  }

  /** The same, unless that rests on a callee, which may store on some paths only. */
  boolean isAssignedBeforeEachRead(int after, int before) {
    return isSetBeforeEachRead(after, before, false);
  }

  private boolean isSetBeforeEachRead(int after, int before, boolean trustsCalls) {
    for (int node = next(after + 1); node < before; node = next(node + 1)) {
      Touch touch = at(node);
      if (touch.read() != null || (!trustsCalls && touch.sets() && body.calling.get(node))) {
        return false;
      }
      node = touch.sets() && node != body.graph.entry() ? body.lastReachedOnlyThrough(node) : node;
    }
    return true;
  }

  /** Whether anything strictly between two nodes may store. */
  boolean maySet(int after, int before) {
    for (int node = next(after + 1); node < before; node = next(node + 1)) {
      if (at(node).sets()) {
        return true;
      }
    }
    return false;
  }

  /** The first store strictly between two nodes, or else whether anything there may store. */
  Touch stores(int after, int before) {
    boolean sets = false;
    for (int node = next(after + 1); node < before; node = next(node + 1)) {
      Touch touch = at(node);
      if (touch.write() != null) {
        return Touch.writing(touch.write());
      }
      sets |= touch.sets();
    }
    return sets ? Touch.UNKNOWN : Touch.NONE;
  }

  /** The mentions of the subject itself, and not of copies or other parts, between two nodes. */
  List<Mention> mentions(int after, int before) {
    List<Mention> found = new ArrayList<>();
    for (Mention mention : mentions) {
      if (mention.node() > after
          && mention.node() < before
          && overlaps(mention.ref())
          && Subject.relation(body, mention, subject.owner()) == Subject.Relation.SAME) {
        found.add(mention);
      }
    }
    return found;
  }

  private Touch compute(int node) {
    if (body.opaque.get(node)) {
      return Touch.UNKNOWN;
    }
    return calling.get(node) ? byAssociation(node).then(byName(node)) : byName(node);
  }

  /** Whether any statement that names the subject may store to it. */
  boolean setsByName() {
    for (Mention mention : mentions) {
      if (byName(mention.node()).sets()) {
        return true;
      }
    }
    return false;
  }

  /** What a node does where it names the subject, leaving out what its callees reach themselves. */
  @SuppressWarnings("ReferenceEquality") // IR nodes are told apart by identity.
  Touch byName(int node) {
    Touch touch = Touch.NONE;
    for (int at = firstAt(node); at < mentions.size() && mentions.get(at).node() == node; at++) {
      Mention mention = mentions.get(at);
      Subject.Relation relation = Subject.relation(body, mention, subject.owner());
      if (relation != Subject.Relation.OTHER && overlaps(mention.ref()) && !asksType(mention)) {
        Touch one = subject.binding() ? onBinding(mention) : onEdge(mention, onValue(mention));
        one = relation == Subject.Relation.COPY ? one.withoutWrite() : one;
        // The arguments of one call are in no order, so any of them may be set first.
        boolean beside =
            at > 0 && mention.call() != null && mentions.get(at - 1).call() == mention.call();
        touch = beside ? touch.or(one) : touch.then(one);
      }
    }
    return touch;
  }

  private int firstAt(int node) {
    int low = 0;
    int high = mentions.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (mentions.get(middle).node() < node) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private Touch byAssociation(int node) {
    boolean internal = Locality.isInternalTo(body.procedure, subject.variable());
    Touch touch = Touch.NONE;
    for (Body.Call call : body.calls(node - 1, node + 1)) {
      if (internal ? Locality.passesInternal(call.site().call()) : !followsGlobals) {
        return Touch.UNKNOWN;
      }
      touch = touch.then(arguments.reached(call.site(), subject));
    }
    return touch;
  }

  private boolean overlaps(Expr.Ref ref) {
    Variable named = Storage.firstComponent(ref);
    return named == null || subject.component() == null || named.equals(subject.component());
  }

  /** Whether it is the argument of an intrinsic that looks only at its declaration. */
  private static boolean asksType(Mention mention) {
    return mention.call() != null
        && mention.call().callee() instanceof Callee.Intrinsic intrinsic
        && TYPE_INQUIRIES.contains(intrinsic.name());
  }

  private Touch onEdge(Mention mention, Touch touch) {
    return switch (subject.edge() == null
        ? Edge.Overlap.SURE
        : subject.edge().overlap(body, mention)) {
      case SURE -> touch;
      case POSSIBLE -> touch.sets() ? Touch.UNKNOWN : Touch.NONE;
      case NONE -> Touch.NONE;
    };
  }

  private Touch onValue(Mention mention) {
    Expr.Ref ref = mention.ref();
    Touch.Certainty certainty =
        Storage.mayHaveDefault(ref) && mention.call() == null
            ? Touch.Certainty.DEFAULTED
            : Touch.Certainty.SURE;
    Variable pointer = Storage.firstPointerComponent(ref);
    if (pointer != null) {
      boolean itself = pointer.equals(ref.last()) && Storage.endsInName(ref);
      if (!pointer.has(Attribute.POINTER) || (itself && mention.how() == Mention.How.ARGUMENT)) {
        return Touch.UNKNOWN;
      }
      return itself && mention.how() == Mention.How.REBIND
          ? Touch.writing(mention.access())
          : Touch.reading(mention.access(), certainty.atMost(defaulted(ref)));
    }
    return switch (mention.how()) {
      case READ -> Touch.reading(mention.access(), certainty);
      case WRITE, INDEX -> Touch.writing(mention.access());
      case ADDRESS -> Touch.UNKNOWN;
      case REBIND -> definesOnAllocation(mention) ? Touch.UNKNOWN : Touch.NONE;
      case ARGUMENT -> arguments.passed(body, mention, subject).atMost(defaulted(ref));
    };
  }

  private Touch.Certainty defaulted(Expr.Ref ref) {
    boolean defaulted = subject.component() != null && subject.component().initializer() != null;
    for (Part part : ref.parts()) {
      defaulted |= part instanceof Part.Component step && step.variable().initializer() != null;
    }
    return defaulted ? Touch.Certainty.DEFAULTED : Touch.Certainty.SURE;
  }

  private boolean definesOnAllocation(Mention mention) {
    return body.stmt(mention.node()) instanceof Stmt.Allocate allocate
        && (allocate.sourced() || Storage.mayHaveDefault(mention.ref()));
  }

  private Touch onBinding(Mention mention) {
    Expr.Ref ref = mention.ref();
    Touch read = Touch.reading(mention.access(), defaulted(ref));
    if (subject.component() != null && Storage.firstComponent(ref) == null) {
      return switch (mention.how()) {
        case READ -> Touch.NONE;
        case ARGUMENT -> arguments.passed(body, mention, subject).atMost(defaulted(ref));
        default -> Touch.UNKNOWN;
      };
    }
    // A recursive type has the same component further down.
    int names = 0;
    for (Part part : ref.parts()) {
      names += part instanceof Part.Component ? 1 : 0;
    }
    if (names != (subject.component() == null ? 0 : 1) || !Storage.endsInName(ref)) {
      return Touch.reading(mention.access(), Touch.Certainty.SURE)
          .atMost(subject.component() == null ? Touch.Certainty.SURE : defaulted(ref));
    }
    Stmt stmt = body.graph.stmt(mention.node());
    return switch (mention.how()) {
      case REBIND ->
          stmt instanceof Stmt.Deallocate
              ? read.then(Touch.UNKNOWN)
              : Touch.writing(mention.access());
      case WRITE ->
          subject.last().has(Attribute.POINTER) || isBroadcast(stmt, ref)
              ? read
              : Touch.writing(mention.access());
      case ARGUMENT -> arguments.passed(body, mention, subject).atMost(defaulted(ref));
      case ADDRESS ->
          stmt instanceof Stmt.PointerAssign
              ? read.atMost(Touch.Certainty.CONDITIONAL)
              : Touch.UNKNOWN;
      case READ, INDEX -> read;
    };
  }

  /** Whether a scalar is assigned to an array, which cannot allocate it. */
  private static boolean isBroadcast(@Nullable Stmt stmt, Expr.Ref target) {
    return stmt instanceof Stmt.Assign assign
        && target.rank() > 0
        && (assign.value() instanceof Expr.Int || assign.value() instanceof Expr.Literal);
  }
}
