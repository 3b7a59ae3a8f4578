package racefort.dataflow.device;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.Calls;
import racefort.dataflow.calls.Target;
import racefort.dataflow.library.Effect;
import racefort.dataflow.library.Model;
import racefort.dataflow.library.Trait;
import racefort.ir.Attribute;
import racefort.ir.Callee;
import racefort.ir.Dimension;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.Operator;
import racefort.ir.Part;
import racefort.ir.Procedure;
import racefort.ir.Subscript;
import racefort.ir.Type;
import racefort.ir.Variable;

/**
 * Tells sizes that a compiler surely cannot know. What rests on a declaration out of sight may be a
 * constant, and so is not one of them.
 */
final class RunTimeSizes {
  private static final Set<String> SHAPE_INQUIRIES = Set.of("size", "shape", "lbound", "ubound");

  private final Calls calls;

  RunTimeSizes(Calls calls) {
    this.calls = calls;
  }

  /** The first bound or length in a declaration that is worked out at run time. */
  @Nullable Expr runTimeBound(Variable variable) {
    // Outside a BLOCK, a plain local in a bound can only be a constant that was never declared.
    boolean localsCount = variable.home() instanceof Home.Block;
    Procedure undeclaredIn = localsCount ? null : variable.owner();
    for (Dimension dimension : variable.shape()) {
      if (varies(dimension.upper(), undeclaredIn)) {
        return dimension.upper();
      } else if (varies(dimension.lower(), undeclaredIn)) {
        return dimension.lower();
      }
    }
    return variable.type() instanceof Type.Text text && varies(text.length(), undeclaredIn)
        ? text.length()
        : null;
  }

  boolean hasRunTimeSize(Variable variable) {
    if (variable.home() instanceof Home.Alias alias) {
      return hasRunTimeShape(alias.selector());
    } else if (variable.has(Attribute.PARAMETER) || variable.home() instanceof Home.Unresolved) {
      return false;
    }
    boolean open = variable.rank() > 0 && variable.shape().get(0).upper() == null;
    return open || (!variable.isStatic() && runTimeBound(variable) != null);
  }

  /** Whether an array expression has a number of elements that is only known at run time. */
  boolean hasRunTimeShape(Expr expr) {
    if (expr.rank() == 0) {
      return false;
    } else if (expr instanceof Expr.Ref ref) {
      return hasRunTimeExtent(ref);
    } else if (expr instanceof Expr.Operation operation) {
      return allRunTime(operation.operands());
    } else if (expr instanceof Expr.Constructor constructor) {
      return constructor.items().stream().anyMatch(this::hasRunTimeShape);
    } else if (expr instanceof Expr.ImpliedDo loop) {
      return lengthVaries(loop.control().first(), loop.control().last());
    }
    return expr instanceof Expr.Call call && resultHasRunTimeShape(call);
  }

  boolean isElemental(Expr.Call call) {
    Target target = calls.targets(call).get(0);
    if (target instanceof Target.Modelled modelled) {
      return modelled.model().has(Trait.ELEMENTAL);
    }
    return call.callee() instanceof Callee.Declared declared
        && declared.candidates().stream().anyMatch(each -> each.has(Procedure.Trait.ELEMENTAL));
  }

  private boolean resultHasRunTimeShape(Expr.Call call) {
    List<Expr> arguments = call.arguments().stream().map(Expr.Argument::value).toList();
    if (isElemental(call)) {
      return allRunTime(arguments);
    } else if (!(call.callee() instanceof Callee.Intrinsic) || arguments.isEmpty()) {
      return false;
    }
    Expr last = arguments.get(arguments.size() - 1);
    return switch (call.callee().name()) {
      case "matmul" -> allRunTime(arguments);
      case "transpose", "cshift", "eoshift" -> hasRunTimeShape(arguments.get(0));
      case "spread" -> hasRunTimeShape(arguments.get(0)) || varies(last, null);
      case "reshape" -> arguments.size() == 2 && varies(last, null);
      case "pack" -> arguments.size() == 2;
      default -> false;
    };
  }

  /** Operands conform, so one of constant shape settles it for all. */
  private boolean allRunTime(List<Expr> operands) {
    List<Expr> arrays = operands.stream().filter(each -> each.rank() > 0).toList();
    return !arrays.isEmpty() && arrays.stream().allMatch(this::hasRunTimeShape);
  }

  private boolean hasRunTimeExtent(Expr.Ref ref) {
    Variable array = ref.base();
    for (Part part : ref.parts()) {
      if (part instanceof Part.Subscripts list) {
        for (int at = 0; at < list.subscripts().size(); at++) {
          if (extentVaries(array, at, list.subscripts().get(at))) {
            return true;
          }
        }
        array = null;
      } else if (part instanceof Part.Component component) {
        if (array != null && array.rank() > 0) {
          break;
        }
        array = component.variable();
      }
    }
    return array != null && array.rank() > 0 && hasRunTimeSize(array);
  }

  private boolean extentVaries(@Nullable Variable array, int dimension, Subscript subscript) {
    if (subscript instanceof Subscript.Index index) {
      return hasRunTimeShape(index.value());
    }
    Subscript.Triplet triplet = (Subscript.Triplet) subscript;
    if (triplet.upper() != null) {
      return lengthVaries(triplet.lower(), triplet.upper());
    }
    return varies(triplet.lower(), null) || (array != null && dimensionVaries(array, dimension));
  }

  private boolean dimensionVaries(Variable array, int dimension) {
    if (dimension >= array.rank() || !hasRunTimeSize(array)) {
      return false;
    }
    Dimension declared = array.shape().get(dimension);
    return declared.upper() == null
        ? !(array.home() instanceof Home.Alias)
        : lengthVaries(declared.lower(), declared.upper());
  }

  /** A window such as {@code i-1:i+1} has a constant length. */
  private boolean lengthVaries(@Nullable Expr first, Expr last) {
    if (first != null && varyingPart(first).equalsIgnoreCase(varyingPart(last))) {
      return false;
    }
    return varies(first, null) || varies(last, null);
  }

  private String varyingPart(Expr expr) {
    if (expr instanceof Expr.Operation sum
        && (sum.operator() == Operator.ADD || sum.operator() == Operator.SUBTRACT)) {
      if (!varies(sum.operands().get(1), null)) {
        return varyingPart(sum.operands().get(0));
      } else if (sum.operator() == Operator.ADD && !varies(sum.operands().get(0), null)) {
        return varyingPart(sum.operands().get(1));
      }
    }
    return expr.span().text().replace(" ", "");
  }

  private boolean varies(@Nullable Expr expr, @Nullable Procedure undeclaredIn) {
    if (expr instanceof Expr.Ref ref) {
      Variable base = ref.base();
      if (base.has(Attribute.PARAMETER)) {
        return ref.parts().stream().anyMatch(part -> subscriptVaries(part, undeclaredIn));
      }
      boolean undeclared =
          base.home() instanceof Home.Local local
              && local.owner() == undeclaredIn
              && base.overlay() == null;
      return !undeclared && !(base.home() instanceof Home.Unresolved);
    } else if (expr instanceof Expr.Operation operation) {
      return operation.operands().stream().anyMatch(each -> varies(each, undeclaredIn));
    } else if (expr instanceof Expr.Constructor constructor) {
      return constructor.items().stream().anyMatch(each -> varies(each, undeclaredIn));
    }
    return expr instanceof Expr.Call call && resultVaries(call, undeclaredIn);
  }

  private boolean subscriptVaries(Part part, @Nullable Procedure undeclaredIn) {
    return part instanceof Part.Subscripts list
        && list.subscripts().stream()
            .anyMatch(
                each ->
                    each instanceof Subscript.Index index && varies(index.value(), undeclaredIn));
  }

  private boolean resultVaries(Expr.Call call, @Nullable Procedure undeclaredIn) {
    if (!(call.callee() instanceof Callee.Intrinsic)
        || !(calls.targets(call).get(0) instanceof Target.Modelled modelled)) {
      return call.callee() instanceof Callee.Declared || call.callee() instanceof Callee.Indirect;
    }
    Model model = modelled.model();
    if (call.arguments().isEmpty() || model.parameterFor(0, null).effect() != Effect.INQUIRE) {
      return call.arguments().stream().anyMatch(each -> varies(each.value(), undeclaredIn));
    }
    Expr subject = call.arguments().get(0).value();
    if (model.name().equals("len")) {
      return subject.type() instanceof Type.Text text
          && subject instanceof Expr.Ref ref
          && !ref.base().has(Attribute.PARAMETER)
          && (text.length() == null || varies(text.length(), undeclaredIn));
    } else if (!SHAPE_INQUIRIES.contains(model.name())) {
      return false;
    } else if (model.actual(call, "dim") instanceof Expr.Int dimension
        && subject instanceof Expr.Ref ref
        && ref.parts().isEmpty()
        && dimension.value() >= 1) {
      return dimensionVaries(ref.base(), (int) dimension.value() - 1);
    }
    return hasRunTimeShape(subject);
  }
}
