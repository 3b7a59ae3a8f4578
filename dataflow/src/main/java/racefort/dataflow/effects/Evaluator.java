package racefort.dataflow.effects;

import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Extent;
import racefort.dataflow.symbolic.Location;
import racefort.dataflow.symbolic.Root;
import racefort.dataflow.symbolic.Step;
import racefort.dataflow.symbolic.Term;
import racefort.dataflow.symbolic.Terms;
import racefort.dataflow.symbolic.View;
import racefort.ir.Attribute;
import racefort.ir.Callee;
import racefort.ir.Dimension;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.LoopControl;
import racefort.ir.Operator;
import racefort.ir.Part;
import racefort.ir.Seq;
import racefort.ir.Subscript;
import racefort.ir.Type;
import racefort.ir.Variable;

/** Turns expressions into terms, and designators into storage, at the current point of a walk. */
final class Evaluator {
  /** These would go wrong on an operand of unknown type that is real. */
  private static final Set<Operator> NEED_KNOWN_TYPES =
      EnumSet.of(
          Operator.DIVIDE,
          Operator.POWER,
          Operator.LESS,
          Operator.LESS_EQUAL,
          Operator.GREATER,
          Operator.GREATER_EQUAL,
          Operator.CONCATENATE);

  private final Walk walk;
  private final IntrinsicValues intrinsics;
  private final Map<Variable, Seq<View>> declared = new HashMap<>();
  private final Function<Expr, Term> evaluates = this::value;
  private @Nullable Evaluator atEntry;

  Evaluator(Walk walk) {
    this.walk = walk;
    this.intrinsics = new IntrinsicValues(walk, this);
  }

  /** Whether values of a type are followed. */
  static boolean isFollowed(Type type) {
    return type.is(Type.Category.INTEGER) || type.is(Type.Category.LOGICAL);
  }

  /** Whether storage of a type can hold a value or a pointer that is followed. */
  static boolean holdsFollowed(Type type) {
    return isFollowed(type) || !(type instanceof Type.Intrinsic || type instanceof Type.Text);
  }

  Term value(Expr expr) {
    if (expr instanceof Expr.Int literal) {
      return Term.of(literal.value());
    } else if (expr instanceof Expr.Ref ref) {
      return valueOf(ref);
    } else if (expr instanceof Expr.Operation operation) {
      return Terms.bounded(valueOf(operation), walk.scope);
    } else if (expr instanceof Expr.Call call) {
      CallSite site = walk.results.get(call);
      return site != null ? site.result() : intrinsics.value(call);
    } else if (expr instanceof Expr.Literal literal && literal.type().is(Type.Category.LOGICAL)) {
      return Term.of(literal.text().equals(".true."));
    } else if (expr instanceof Expr.ProcedureName name
        && name.callee() instanceof Callee.Declared declared
        && declared.candidates().size() == 1) {
      return walk.effects.valueOf(declared.candidates().get(0));
    } else if (expr instanceof Expr.ProcedureName name
        && name.callee() instanceof Callee.Indirect indirect) {
      return valueOf(indirect.pointer());
    } else if (expr instanceof Expr.Constructor constructor && constructor.items().size() <= 8) {
      return Terms.evaluation(expr.span(), values(constructor.items()), 0);
    }
    return expr instanceof Expr.Literal
        ? Terms.evaluation(expr.span(), Seq.of(), 0)
        : walk.unknown();
  }

  /** The value, converted to an integer or a logical. */
  Term followedValue(Expr expr) {
    Term value = value(expr);
    return expr.type().is(Type.Category.REAL)
        ? Terms.evaluation(expr.span(), Seq.of(value), Atom.DATA)
        : value;
  }

  Seq<Term> values(Seq<Expr> exprs) {
    return Seq.map(exprs, evaluates);
  }

  Atom.Range range(LoopControl control) {
    Term step = control.step() == null ? Term.ONE : value(control.step());
    return new Atom.Range(
        control.index().base().name(), value(control.first()), value(control.last()), step);
  }

  /**
   * The data that a designator names: one place, or one for each target of a pointer on the way.
   */
  Seq<View> data(Expr.Ref ref) {
    return locate(ref.base(), steps(ref, true));
  }

  /** The same, but a final pointer or allocatable stands for itself. */
  Seq<View> descriptor(Expr.Ref ref) {
    return locate(ref.base(), steps(ref, false));
  }

  /** The data as a pointer or an associate name sees it once bound to the designator. */
  Seq<View> target(Expr.Ref ref) {
    Seq<View> views = data(ref);
    boolean wholeArray =
        ref.last().rank() > 0
            && (ref.parts().isEmpty()
                || ref.parts().get(ref.parts().size() - 1) instanceof Part.Component);
    if (wholeArray || ref.rank() == 0) {
      return views;
    }
    Seq<Term> ones = Seq.repeat(Term.ONE, ref.rank());
    return Seq.map(views, view -> view.withLowerBounds(ones));
  }

  /** What a name stands for. */
  Seq<View> named(Variable variable) {
    Seq<View> views = walk.names.get(variable);
    if (views != null) {
      return views;
    } else if (variable.home() instanceof Home.Alias alias
        && alias.selector() instanceof Expr.Ref selector) {
      return target(selector);
    }
    views = declared.get(variable);
    if (views == null) {
      Location whole = Location.of(Root.of(variable));
      views =
          Seq.of(
              View.of(variable.overlay() == null ? whole : whole.then(new Step.Field(variable))));
      declared.put(variable, views);
    }
    return views;
  }

  /** The bounds that an array is declared with, as they were on entry. */
  Seq<Extent> shape(Variable array) {
    Seq<Extent> shape = walk.summary.shapes().get(array);
    if (shape == null) {
      shape = Seq.repeat(Extent.full(null, null), array.rank());
      // Stored first, since a bound may ask about the array itself.
      walk.summary.shapes().put(array, shape);
      boolean deferred =
          array.has(Attribute.POINTER)
              || array.has(Attribute.ALLOCATABLE)
              || array.home() instanceof Home.Alias;
      for (int at = 0; at < array.rank() && !deferred; at++) {
        Dimension dimension = array.shape().get(at);
        Term lower = dimension.lower() == null ? Term.ONE : entry().value(dimension.lower());
        Term upper = dimension.upper() == null ? null : entry().value(dimension.upper());
        shape = shape.with(at, Extent.full(lower, upper));
        walk.summary.shapes().put(array, shape);
      }
    }
    return shape;
  }

  private Evaluator entry() {
    if (atEntry == null) {
      atEntry = new Evaluator(new Walk(walk.effects, walk.summary, walk.purpose));
      atEntry.atEntry = atEntry;
    }
    return atEntry;
  }

  private Seq<View> locate(Variable base, Seq<Step> steps) {
    Seq<View> starts = named(base);
    if (steps.isEmpty()) {
      return starts;
    }
    Seq<View> found = Seq.of();
    for (View start : starts) {
      found = found.thenAll(walk.memory.follow(walk.state, start, steps));
    }
    return found;
  }

  private Seq<Step> steps(Expr.Ref ref, boolean toData) {
    Variable variable = ref.base();
    Seq<Step> steps = Seq.of();
    boolean entered = false;
    for (Part part : ref.parts()) {
      if (!entered) {
        steps = enter(variable, part, steps);
        entered = true;
      }
      if (part instanceof Part.Component component) {
        variable = component.variable();
        steps = steps.then(new Step.Field(variable));
        entered = false;
      } else if (part instanceof Part.Subscripts subscripts) {
        steps = steps.then(section(variable, subscripts.subscripts()));
      } else if (part instanceof Part.Substring substring) {
        Term first = substring.first() == null ? Term.ONE : value(substring.first());
        Term last = substring.last() == null ? null : value(substring.last());
        steps = steps.then(new Step.Section(Seq.of(Extent.range(first, last, Term.ONE))));
      }
    }
    return !entered && toData ? enter(variable, null, steps) : steps;
  }

  /** Steps into a variable's data, and over all its elements unless subscripts come next. */
  private Seq<Step> enter(Variable variable, @Nullable Part next, Seq<Step> steps) {
    if (isPointer(variable)) {
      steps = steps.then(Step.Deref.TARGET);
    }
    if (variable.rank() > 0 && !(next instanceof Part.Subscripts)) {
      Seq<Extent> shape = shape(variable);
      if (next != null || shape.get(0).lower() != null) {
        return steps.then(new Step.Section(shape));
      }
    }
    return steps;
  }

  static boolean isPointer(Variable variable) {
    return (variable.has(Attribute.POINTER)
            && !(variable.type() instanceof Type.Callable)
            && !(variable.home() instanceof Home.Alias))
        || variable.has(Attribute.CRAY_POINTEE);
  }

  private Step.Section section(Variable array, Seq<Subscript> subscripts) {
    Extent[] extents = new Extent[subscripts.size()];
    for (int at = 0; at < extents.length; at++) {
      if (subscripts.get(at) instanceof Subscript.Triplet triplet) {
        extents[at] =
            extent(triplet, at < array.rank() ? shape(array).get(at) : Extent.full(null, null));
      } else if (subscripts.get(at) instanceof Subscript.Index index) {
        extents[at] =
            index.value().rank() > 0
                ? Extent.SOMEWHERE
                : Extent.point(followedValue(index.value()));
      }
    }
    return new Step.Section(Seq.of(extents));
  }

  private Extent extent(Subscript.Triplet triplet, Extent whole) {
    if (triplet.lower() == null && triplet.upper() == null && triplet.stride() == null) {
      return whole;
    }
    return Extent.range(
        triplet.lower() == null ? whole.lower() : value(triplet.lower()),
        triplet.upper() == null ? whole.upper() : value(triplet.upper()),
        triplet.stride() == null ? Term.ONE : value(triplet.stride()));
  }

  private Term valueOf(Expr.Ref ref) {
    Variable base = ref.base();
    if (base.has(Attribute.PARAMETER)
        && ref.parts().isEmpty()
        && base.rank() == 0
        && isFollowed(base.type())) {
      return constant(base);
    }
    Seq<View> views = data(ref);
    return views.size() == 1
        ? walk.memory.load(walk.state, views.get(0).location())
        : walk.unknown();
  }

  private Term constant(Variable constant) {
    Map<Variable, Term> constants = walk.effects.constants();
    Term value = constants.get(constant);
    if (value == null) {
      value = new Atom.Load(Atom.Aspect.VALUE, Location.of(Root.of(constant)), 0, null).term();
      constants.put(constant, value);
      Term folded = constant.initializer() == null ? value : entry().value(constant.initializer());
      value = folded.has(Atom.INNER) ? value : folded;
      constants.put(constant, value);
    }
    return value;
  }

  private Term valueOf(Expr.Operation operation) {
    Seq<Term> operands = values(operation.operands());
    for (Expr operand : operation.operands()) {
      boolean unresolved =
          operand.type() instanceof Type.Unknown
              && !NEED_KNOWN_TYPES.contains(operation.operator());
      if ((!isFollowed(operand.type()) && !unresolved) || operand.rank() > 0) {
        return Terms.evaluation(operation.span(), operands, 0);
      }
    }
    Term left = operands.get(0);
    Term right = operands.get(operands.size() - 1);
    return switch (operation.operator()) {
      case ADD -> left.plus(right);
      case SUBTRACT -> left.minus(right);
      case MULTIPLY -> Terms.multiply(left, right);
      case DIVIDE -> Terms.divide(left, right);
      case POWER -> power(left, right);
      case NEGATE -> left.times(-1);
      case EQUAL -> Terms.equal(left, right);
      case NOT_EQUAL -> Terms.not(Terms.equal(left, right));
      case LESS -> Terms.less(left, right);
      case LESS_EQUAL -> Terms.atMost(left, right);
      case GREATER -> Terms.less(right, left);
      case GREATER_EQUAL -> Terms.atMost(right, left);
      case NOT -> Terms.not(left);
      case AND -> Terms.and(left, right);
      case OR -> Terms.or(left, right);
      case EQUIVALENT -> Terms.choice(left, right, Terms.not(right));
      case NOT_EQUIVALENT -> Terms.choice(left, Terms.not(right), right);
      case PARENTHESES, CONCATENATE -> left;
      case CONDITIONAL -> Terms.choice(left, operands.get(1), right);
    };
  }

  private static Term power(Term base, Term exponent) {
    long most = base.isConstant() ? 40 : 3;
    if (exponent.isConstant() && exponent.constant() >= 0 && exponent.constant() <= most) {
      return Terms.product(Collections.nCopies((int) exponent.constant(), base));
    }
    return Terms.function("**", Seq.of(base, exponent));
  }
}
