package racefort.dataflow.locality;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.locality.Quantities.Place;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Attribute;
import racefort.ir.Dimension;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.Lazy;
import racefort.ir.Stmt;
import racefort.ir.Type;
import racefort.ir.Variable;

/**
 * Tells whether a named constant, an associate name or a dummy argument of one frame can be
 * replaced, at every use, by the expression that it was given.
 */
final class Bindings {
  private final Frame frame;
  private final Body body;
  private final Map<Variable, Boolean> known = new HashMap<>();
  private final Supplier<Map<Variable, Stmt>> constructs = Lazy.of(this::findConstructs);

  Bindings(Frame frame, Body body) {
    this.frame = frame;
    this.body = body;
  }

  boolean isReplaceable(Variable name, Frame.Bound given) {
    Boolean answer = known.putIfAbsent(name, false);
    if (answer == null) {
      if (name.has(Attribute.PARAMETER)) {
        answer = keepsValue(name.type(), given);
      } else if (name.home() instanceof Home.Alias) {
        answer = isSteadySelector(name, given);
      } else {
        answer =
            keepsValue(name.type(), given)
                && keepsShape(name, given.expr())
                && isSteady(name, given, body.graph.entry(), body.graph.exit());
      }
      known.put(name, answer);
    }
    return answer;
  }

  /** Whether it is neither converted nor cut short. */
  private boolean keepsValue(Type type, Frame.Bound given) {
    Type from = given.expr().type();
    if (type instanceof Type.Text text) {
      Double room = text.length() == null ? null : frame.constant(text.length());
      Double length = length(given);
      return text.length() == null || (room != null && length != null && length <= room);
    } else if (!(type instanceof Type.Intrinsic to && from instanceof Type.Intrinsic source)
        || to.equals(source)
        || (source.is(to.category()) && !to.is(Type.Category.REAL))) {
      return true;
    }
    Double value = given.frame().constant(given.expr());
    return value != null && Constants.fits(value, type);
  }

  private static @Nullable Double length(Frame.Bound text) {
    if (text.expr() instanceof Expr.Literal literal) {
      return (double) literal.text().length();
    }
    return text.expr() instanceof Expr.Ref ref
            && ref.last().type() instanceof Type.Text type
            && type.length() != null
        ? text.frame().constant(type.length())
        : null;
  }

  /** Whether a dummy has its actual's extents, and numbers the elements alike. */
  private static boolean keepsShape(Variable dummy, Expr actual) {
    if (dummy.rank() != actual.rank() || dummy.has(Attribute.ASSUMED_SIZE)) {
      return false;
    } else if (dummy.rank() == 0 || dummy.hasDescriptor()) {
      return true;
    }
    return dummy.shape().get(0).upper() == null
        && startsAtOne(dummy)
        && (!(actual instanceof Expr.Ref whole && Storage.endsInName(whole))
            || startsAtOne(whole.last()));
  }

  private static boolean startsAtOne(Variable array) {
    for (Dimension dimension : array.shape()) {
      if (dimension.lower() != null
          && !(dimension.lower() instanceof Expr.Int lower && lower.value() == 1)) {
        return false;
      }
    }
    return !array.hasDescriptor() && !(array.home() instanceof Home.Alias);
  }

  private boolean isSteadySelector(Variable name, Frame.Bound given) {
    Stmt construct = constructs.get().get(name);
    if (construct == null) {
      return false;
    }
    for (Place place : frame.inputs(given.expr(), true)) {
      if (isReplacedIn(construct, place)) {
        return false;
      }
    }
    return isSteady(name, given, body.graph.start(construct), body.graph.end(construct));
  }

  /** Whether a name comes to mean other storage: a private copy, or another target. */
  private boolean isReplacedIn(Stmt construct, Place place) {
    List<Mention> mentions = body.mentions(place.root());
    frame.charge(mentions.size() / Formulas.STEP);
    for (Mention mention : mentions) {
      if (body.holds(construct, mention.node())) {
        DataSharing owner = Body.owner(body.context(mention.scope()), mention.ref().base());
        if ((owner != null && body.holds(construct, body.start(owner)))
            || (mention.how() == Mention.How.REBIND
                && place.overlaps(frame.place(mention.ref(), place.need())))) {
          return true;
        }
      }
    }
    return false;
  }

  /** An expression is evaluated once, and so are the subscripts of a designator. */
  private boolean isSteady(Variable name, Frame.Bound given, int first, int last) {
    List<Place> inputs = given.frame().inputs(given.expr(), name.has(Attribute.VALUE));
    return !StaleValues.mayChange(frame, inputs, first, last);
  }

  private Map<Variable, Stmt> findConstructs() {
    Map<Variable, Stmt> found = new HashMap<>();
    for (int node = 1; node < body.graph.exit(); node++) {
      if (body.stmt(node) instanceof Stmt.Associate associate && body.graph.evaluates(node)) {
        for (Variable name : associate.names()) {
          found.put(name, associate);
        }
      }
    }
    return found;
  }
}
