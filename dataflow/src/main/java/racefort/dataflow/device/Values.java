package racefort.dataflow.device;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Term;
import racefort.dataflow.symbolic.Terms;
import racefort.ir.Attribute;
import racefort.ir.Callee;
import racefort.ir.Dimension;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.LoopControl;
import racefort.ir.Operator;
import racefort.ir.Part;
import racefort.ir.Procedure;
import racefort.ir.Subscript;
import racefort.ir.Variable;

/** The ranges of integer expressions, and the truth of constant conditions, in one call. */
final class Values {
  private static final int MAX_DEFINITIONS = 4;

  private final Procedure procedure;
  private final Outline outline;
  private final @Nullable Values caller;
  private final Scope scope;
  private final Map<Variable, Interval> arguments = new HashMap<>();
  private final Map<Variable, Map<String, Interval>> symbols = new HashMap<>();
  private int definitionsFollowed;

  Values(Procedure procedure, Outline outline, @Nullable Values caller) {
    this.procedure = procedure;
    this.outline = outline;
    this.caller = caller;
    scope = caller == null ? Scope.body(procedure) : caller.scope;
  }

  void pass(Variable dummy, Interval actual) {
    arguments.put(dummy, actual);
  }

  /** Whether a condition is known to have this value. */
  boolean is(boolean truth, Expr condition, Place place) {
    return Term.of(truth).equals(of(condition, place).value());
  }

  Interval of(Expr expr, Place place) {
    if (expr.rank() > 0) {
      return Interval.UNKNOWN;
    } else if (expr instanceof Expr.Int number) {
      return Interval.of(Term.of(number.value()));
    } else if (expr instanceof Expr.Literal literal
        && (literal.text().equals(".true.") || literal.text().equals(".false."))) {
      return Interval.of(Term.of(literal.text().equals(".true.")));
    } else if (expr instanceof Expr.Ref ref) {
      return ofVariable(ref, place);
    } else if (expr instanceof Expr.Operation operation) {
      return ofOperation(operation, place);
    }
    return expr instanceof Expr.Call call ? ofInquiry(call, place) : Interval.UNKNOWN;
  }

  /** The values that a loop gives its index. */
  Interval ofLoop(LoopControl control, Place place) {
    Interval start = of(control.first(), place);
    Interval end = of(control.last(), place);
    Term step = control.step() == null ? Term.ONE : of(control.step(), place).value();
    if (step == null || !step.isConstant()) {
      return Interval.UNKNOWN;
    }
    Interval range =
        step.constant() < 0 ? Interval.between(end, start) : Interval.between(start, end);
    boolean exact = range.exact() && range.loops() == 0 && Math.abs(step.constant()) == 1;
    return new Interval(
        range.low(), range.high(), start.first(), exact, range.loops() | place.nextLoop());
  }

  /** The elements that a subscript selects from a dimension with the bounds {@code whole}. */
  Interval ofSubscript(Subscript subscript, Interval whole, Place place) {
    Interval range;
    if (subscript instanceof Subscript.Index index) {
      range = of(index.value(), place);
    } else {
      Subscript.Triplet triplet = (Subscript.Triplet) subscript;
      range =
          triplet.stride() != null
              ? Interval.UNKNOWN
              : Interval.between(
                  triplet.lower() == null ? whole : of(triplet.lower(), place),
                  triplet.upper() == null ? whole : of(triplet.upper(), place));
    }
    return (range.loops() & place.guardedLoops()) != 0 ? range.blurred() : range;
  }

  /** The bounds that a declaration or an ALLOCATE gives, or null if it leaves them open. */
  @Nullable Interval ofDimension(Dimension dimension, Place place) {
    if (dimension.upper() == null) {
      return null;
    }
    Interval bounds = Interval.between(lowerBound(dimension, place), of(dimension.upper(), place));
    return bounds.exact() ? bounds : null;
  }

  Interval lowerBound(Dimension dimension, Place place) {
    return dimension.lower() == null ? Interval.of(Term.ONE) : of(dimension.lower(), place);
  }

  private Interval ofVariable(Expr.Ref ref, Place place) {
    Variable variable = ref.base();
    if (!ref.parts().isEmpty()) {
      boolean steady =
          ref.parts().stream().allMatch(Part.Component.class::isInstance)
              && !outline.isUnsteady(ref.last());
      return steady ? symbol(variable, ref.designator()) : Interval.UNKNOWN;
    }
    Interval known = place.index(variable);
    if (known != null) {
      return known;
    } else if (variable.home() instanceof Home.Alias alias) {
      return of(alias.selector(), place);
    } else if (caller != null && variable.owner() != procedure && !outline.sets(variable)) {
      return caller.ofVariable(ref, place);
    } else if (arguments.containsKey(variable)) {
      return outline.isUnsteady(variable) || outline.definition(variable) != null
          ? Interval.UNKNOWN
          : arguments.getOrDefault(variable, Interval.UNKNOWN);
    }
    Expr definition = definitionOf(variable);
    if (definition != null && definitionsFollowed < MAX_DEFINITIONS) {
      definitionsFollowed++;
      Interval value = of(definition, place);
      definitionsFollowed--;
      if (value.low() != null && value.high() != null) {
        return value;
      }
    }
    return outline.isUnsteady(variable) ? Interval.UNKNOWN : symbol(variable, "");
  }

  private @Nullable Expr definitionOf(Variable variable) {
    if (variable.has(Attribute.PARAMETER)) {
      return variable.initializer();
    } else if (!(variable.home() instanceof Home.Local || variable.home() instanceof Home.Block)
        || variable.owner() != procedure
        || variable.overlay() != null) {
      return null;
    } else if (variable.initializer() != null) {
      return outline.sets(variable) ? null : variable.initializer();
    }
    return outline.definition(variable);
  }

  private Interval ofOperation(Expr.Operation operation, Place place) {
    List<Expr> operands = operation.operands();
    Interval left = of(operands.get(0), place);
    Interval right = operands.size() > 1 ? of(operands.get(1), place) : left;
    Term one = left.value();
    Term other = right.value();
    Operator operator = operation.operator();
    if (operator == Operator.ADD || operator == Operator.SUBTRACT) {
      return left.plus(operator == Operator.ADD ? right : right.times(-1));
    } else if (operator == Operator.NEGATE || operator == Operator.PARENTHESES) {
      return operator == Operator.NEGATE ? left.times(-1) : left;
    } else if (operator == Operator.MULTIPLY && one != null && one.isConstant()) {
      return right.times(one.constant());
    } else if (operator == Operator.MULTIPLY && other != null && other.isConstant()) {
      return left.times(other.constant());
    } else if (one == null || other == null) {
      return Interval.UNKNOWN;
    }
    return switch (operator) {
      case MULTIPLY -> Interval.of(Terms.multiply(one, other));
      case DIVIDE -> Interval.of(Terms.divide(one, other));
      case NOT -> Interval.of(Terms.not(one));
      default -> Interval.UNKNOWN;
    };
  }

  private Interval ofInquiry(Expr.Call call, Place place) {
    String name = call.callee().name();
    List<Expr.Argument> given = call.arguments();
    if (!(call.callee() instanceof Callee.Intrinsic)
        || !(name.equals("size") || name.equals("ubound") || name.equals("lbound"))
        || given.isEmpty()
        || !(given.get(0).value() instanceof Expr.Ref array)
        || !array.parts().stream().allMatch(Part.Component.class::isInstance)) {
      return Interval.UNKNOWN;
    }
    long dimension = array.rank() == 1 ? 1 : 0;
    if (given.size() > 1 && given.get(1).value() instanceof Expr.Int number) {
      dimension = number.value();
    }
    if (dimension < 1 || dimension > array.last().rank()) {
      return Interval.UNKNOWN;
    }
    Dimension declared = array.last().shape().get((int) dimension - 1);
    if (declared.upper() == null) {
      return symbol(array.base(), name + dimension + array.designator());
    }
    Interval lower = lowerBound(declared, place);
    Interval upper = of(declared.upper(), place);
    return switch (name) {
      case "lbound" -> lower;
      case "ubound" -> upper;
      default -> upper.plus(lower.times(-1)).plus(Interval.of(Term.ONE));
    };
  }

  private Interval symbol(Variable variable, String aspect) {
    if (caller != null && variable.owner() != procedure) {
      return caller.symbol(variable, aspect);
    }
    return symbols
        .computeIfAbsent(variable, unused -> new HashMap<>())
        .computeIfAbsent(aspect, unused -> Interval.of(new Atom.Unknown(scope, null, 0).term()));
  }
}
