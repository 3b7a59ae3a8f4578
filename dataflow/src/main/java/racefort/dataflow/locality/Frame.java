package racefort.dataflow.locality;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.Calls;
import racefort.dataflow.locality.Quantities.Need;
import racefort.dataflow.locality.Quantities.Place;
import racefort.ir.Attribute;
import racefort.ir.Callee;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.Operator;
import racefort.ir.Part;
import racefort.ir.Procedure;
import racefort.ir.Subscript;
import racefort.ir.Type;
import racefort.ir.Variable;

/** Restates the expressions of one call's body as quantities that its callers know too. */
final class Frame {
  /** A constant plus multiples of quantities. */
  static final class Sum {
    final TreeMap<Integer, Double> factors = new TreeMap<>();
    double constant;

    private void add(int quantity, double factor) {
      factors.merge(quantity, factor, (one, other) -> one + other == 0 ? null : one + other);
    }
  }

  /** An expression, and the frame whose names it uses. */
  record Bound(Expr expr, Frame frame) {}

  private static final Set<String> INQUIRIES =
      Set.of("allocated", "associated", "present", "size", "lbound", "ubound", "len");

  /** The intrinsic functions that may give another value for the same arguments. */
  private static final Set<String> UNSTEADY =
      Set.of("rand", "irand", "ran", "second", "secnds", "time", "time8", "mclock");

  final Body body;
  final Quantities quantities;
  final Arguments arguments;
  final Aliases aliases = new Aliases();

  private final Formulas budget;
  private final Bindings bindings;
  private final @Nullable Frame caller;
  private final Reachability usesOuter;
  private final Map<Variable, @Nullable Expr> actuals = new HashMap<>();
  private final IdentityHashMap<Expr.Call, Variable> results = new IdentityHashMap<>(2);

  Frame(Body body, Arguments arguments, Formulas budget) {
    this.body = body;
    this.arguments = arguments;
    this.budget = budget;
    quantities = new Quantities();
    bindings = new Bindings(this, body);
    caller = null;
    usesOuter = new Reachability(arguments.locality(), outline -> !outline.outer.isEmpty());
  }

  Frame(Frame caller, Expr.Call call, Body body) {
    this.body = body;
    this.caller = caller;
    arguments = caller.arguments;
    budget = caller.budget;
    quantities = caller.quantities;
    bindings = new Bindings(this, body);
    usesOuter = caller.usesOuter;
    aliases.inherit(caller.aliases);
    @Nullable Expr[] bound = Calls.bind(call, body.procedure);
    for (int at = 0; at < bound.length; at++) {
      Variable dummy = body.procedure.dummies().get(at);
      actuals.put(dummy, bound[at]);
      if (dummy.has(Attribute.TARGET) && bound[at] instanceof Expr.Ref actual) {
        aliases.lend(caller.place(actual, Need.VALUE));
      }
    }
  }

  void charge(int cost) {
    budget.charge(cost);
  }

  /** Whether this body, or a caller's, points a variable somewhere or points something at it. */
  boolean associates(Variable variable) {
    for (Mention mention : body.mentions(variable)) {
      if (mention.how() == Mention.How.ADDRESS || mention.how() == Mention.How.REBIND) {
        return true;
      }
    }
    return caller != null && caller.associates(variable);
  }

  boolean isWithin(Procedure procedure) {
    return body.procedure == procedure || (caller != null && caller.isWithin(procedure));
  }

  /** From now on, the value of a call is what its callee left in a variable. */
  void returns(Expr.Call call, Variable result) {
    results.put(call, result);
  }

  /** What a name can be replaced by. One that is given something else has a value of its own. */
  private @Nullable Bound meaning(Variable variable) {
    Bound given = given(variable);
    return given != null
            && !Aliases.isUntracked(variable)
            && declaring(variable).bindings.isReplaceable(variable, given)
        ? given
        : null;
  }

  /** An internal procedure sees its host's dummies. */
  private Frame declaring(Variable variable) {
    return caller != null && variable.home() instanceof Home.Dummy && !actuals.containsKey(variable)
        ? caller.declaring(variable)
        : this;
  }

  /** What a named constant, an associate name or a dummy argument was given. */
  private @Nullable Bound given(Variable variable) {
    if (variable.has(Attribute.PARAMETER) && variable.initializer() != null) {
      return new Bound(variable.initializer(), this);
    } else if (variable.home() instanceof Home.Alias alias) {
      return new Bound(alias.selector(), this);
    } else if (caller == null) {
      return null;
    }
    Expr actual = actuals.get(variable);
    if (actual == null) {
      return variable.owner() == body.procedure ? null : caller.given(variable);
    }
    for (Mention mention :
        variable.has(Attribute.VALUE) ? body.mentions(variable) : List.<Mention>of()) {
      if (mention.mayChange()) {
        return null;
      }
    }
    return new Bound(actual, caller);
  }

  @Nullable Bound meaning(Expr expr) {
    charge(1);
    if (expr instanceof Expr.Operation inner && inner.operator() == Operator.PARENTHESES) {
      return new Bound(inner.operands().get(0), this);
    }
    return expr instanceof Expr.Ref ref && ref.parts().isEmpty() ? meaning(ref.base()) : null;
  }

  /** Whether an optional argument is given, if the calls on the way show it. */
  @Nullable Boolean isPresent(Variable dummy) {
    if (caller == null || !actuals.containsKey(dummy)) {
      return null;
    }
    Expr actual = actuals.get(dummy);
    if (actual instanceof Expr.Ref ref && ref.parts().isEmpty()) {
      if (ref.base().has(Attribute.OPTIONAL)) {
        return caller.isPresent(ref.base());
      }
    }
    // One that is not allocated or associated counts as absent.
    if (actual instanceof Expr.Ref ref
        && Storage.endsInName(ref)
        && ref.last().hasDescriptor()
        && !dummy.hasDescriptor()) {
      return null;
    }
    return actual != null;
  }

  /** The storage that a designator names, in the outermost caller that can name it. */
  Place place(Expr.Ref ref, Need need) {
    Bound given = given(ref.base());
    Variable root = ref.base();
    List<Variable> path = new ArrayList<>(0);
    if (given != null && given.expr instanceof Expr.Ref outer) {
      Place start = given.frame.place(outer, need);
      root = start.root();
      path.addAll(start.path());
    }
    for (Part part : ref.parts()) {
      if (part instanceof Part.Component component) {
        path.add(component.variable());
      }
    }
    return new Place(root, path, need);
  }

  /** The places that an expression reads; of a designator, its own only if {@code loaded}. */
  List<Place> inputs(Expr expr, boolean loaded) {
    List<Place> places = new ArrayList<>(2);
    if (expr instanceof Expr.Ref ref && !loaded) {
      spellParts(ref, new StringBuilder(), places);
    } else {
      spell(expr, Need.VALUE, new StringBuilder(), places);
    }
    return places;
  }

  @Nullable Double constant(Expr expr) {
    Sum sum = new Sum();
    return add(expr, 1, sum) && sum.factors.isEmpty() ? sum.constant : null;
  }

  /** Adds a multiple of an expression to a sum; false if its value cannot be named. */
  boolean add(Expr expr, double factor, Sum sum) {
    Bound meaning = meaning(expr);
    Double constant = literal(expr);
    if (meaning != null) {
      return meaning.frame.add(meaning.expr, factor, sum);
    } else if (constant != null) {
      sum.constant += factor * constant;
      return true;
    } else if (expr instanceof Expr.Operation operation) {
      Operator operator = operation.operator();
      Expr first = operation.operands().get(0);
      if (operator == Operator.NEGATE) {
        return add(first, -factor, sum);
      } else if ((operator == Operator.ADD || operator == Operator.SUBTRACT)
          && expr.type().is(Type.Category.INTEGER)) {
        return add(first, factor, sum)
            && add(operation.operands().get(1), operator == Operator.ADD ? factor : -factor, sum);
      }
    }
    int quantity = quantity(expr);
    if (quantity >= 0) {
      sum.add(quantity, factor);
    }
    return quantity >= 0;
  }

  /** The number of an expression's value, or -1 if two evaluations may differ. */
  int quantity(Expr expr) {
    StringBuilder text = new StringBuilder();
    List<Place> places = new ArrayList<>(2);
    return spell(expr, Need.VALUE, text, places) ? quantities.number(text.toString(), places) : -1;
  }

  /** A text has a number of its own, which serves for tests of equality only. */
  private @Nullable Double literal(Expr expr) {
    if (expr instanceof Expr.Int number) {
      return (double) number.value();
    } else if (!(expr instanceof Expr.Literal literal)) {
      return null;
    } else if (literal.type() instanceof Type.Text) {
      return (double) quantities.name(literal.text().stripTrailing());
    } else {
      return Constants.valueOf(literal);
    }
  }

  private boolean spell(@Nullable Expr expr, Need need, StringBuilder text, List<Place> places) {
    charge(1);
    boolean known = true;
    if (expr instanceof Expr.Ref ref) {
      places.add(place(ref, need));
      known = spellDesignator(ref, text, places);
    } else if (expr instanceof Expr.Int number) {
      text.append(number.value());
    } else if (expr instanceof Expr.Literal literal) {
      text.append('\'').append(quantities.name(literal.text()));
    } else if (expr instanceof Expr.Operation operation) {
      text.append(operation.operator()).append('(');
      for (Expr operand : operation.operands()) {
        known &= spell(operand, need, text.append(','), places);
      }
      text.append(')');
    } else if (expr instanceof Expr.Call call) {
      known = spellCall(call, need, text, places);
    } else {
      known = expr == null;
    }
    return known;
  }

  private boolean spellCall(Expr.Call call, Need need, StringBuilder text, List<Place> places) {
    Variable result = results.get(call);
    if (result != null) {
      places.add(new Place(result, List.of(), need));
      text.append('#').append(quantities.name(result));
      return true;
    }
    boolean intrinsic = call.callee() instanceof Callee.Intrinsic;
    Procedure pure = pureCallee(call);
    boolean known =
        (intrinsic && !UNSTEADY.contains(call.callee().name()))
            || (pure != null && pure.hasBody() && !usesOuter.from(pure))
            || ThreadValues.isThreadNumber(call);
    boolean inquires = intrinsic && INQUIRIES.contains(call.callee().name());
    text.append('@').append(quantities.name(pure != null ? pure : call.callee().name()));
    text.append('(');
    for (Expr.Argument argument : call.arguments()) {
      text.append(',').append(argument.keyword());
      known &= spell(argument.value(), inquires ? Need.DESCRIPTOR : need, text, places);
      inquires = false;
    }
    text.append(')');
    return known;
  }

  static @Nullable Procedure pureCallee(Expr.Call call) {
    return call.callee() instanceof Callee.Declared declared
            && declared.candidates().size() == 1
            && declared.candidates().get(0).has(Procedure.Trait.PURE)
        ? declared.candidates().get(0)
        : null;
  }

  private boolean spellDesignator(Expr.Ref ref, StringBuilder text, List<Place> places) {
    Variable base = ref.base();
    Bound meaning = meaning(base);
    boolean known = !Aliases.isUntracked(base);
    // As an operand, a real constant differs from the integer that it was given.
    if (meaning == null
        || (base.has(Attribute.PARAMETER)
            && (!ref.parts().isEmpty() || isReal(ref) != isReal(meaning.expr)))) {
      text.append('#').append(quantities.name(Storage.key(base)));
      if (!base.has(Attribute.PARAMETER) && given(base) != null) {
        // The value lasts no longer than the name's association.
        places.add(new Place(base, List.of(), Need.VALUE));
        known &= !Aliases.isUntracked(place(ref, Need.VALUE).root());
      }
    } else if (meaning.expr instanceof Expr.Ref outer) {
      known &= meaning.frame.spellDesignator(outer, text, places);
    } else {
      known &= meaning.frame.spell(meaning.expr, Need.VALUE, text, places);
    }
    return spellParts(ref, text, places) && known;
  }

  private static boolean isReal(Expr expr) {
    return expr.type().is(Type.Category.REAL);
  }

  private boolean spellParts(Expr.Ref ref, StringBuilder text, List<Place> places) {
    boolean known = true;
    for (Part part : ref.parts()) {
      if (part instanceof Part.Component component) {
        text.append('%').append(component.variable().name());
      } else if (part instanceof Part.Subscripts list) {
        for (Subscript subscript : list.subscripts()) {
          if (subscript instanceof Subscript.Triplet range) {
            known &= spellRange(range.lower(), range.upper(), text, places);
            known &= spell(range.stride(), Need.VALUE, text, places);
          } else {
            Expr index = ((Subscript.Index) subscript).value();
            known &= spell(index, Need.SUBSCRIPT, text.append('['), places);
          }
          text.append(']');
        }
      } else {
        known &=
            part instanceof Part.Substring range
                && spellRange(range.first(), range.last(), text, places);
      }
    }
    return known;
  }

  private boolean spellRange(
      @Nullable Expr first, @Nullable Expr last, StringBuilder text, List<Place> places) {
    boolean known =
        spell(first, Need.VALUE, text.append('['), places)
            && spell(last, Need.VALUE, text.append(':'), places);
    text.append(':');
    return known;
  }
}
