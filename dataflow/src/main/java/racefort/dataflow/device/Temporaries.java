package racefort.dataflow.device;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.calls.Calls;
import racefort.dataflow.device.DynamicStorage.Kind;
import racefort.ir.Attribute;
import racefort.ir.Callee;
import racefort.ir.Expr;
import racefort.ir.Part;
import racefort.ir.Procedure;
import racefort.ir.Stmt;
import racefort.ir.Subscript;
import racefort.ir.Uses;
import racefort.ir.Variable;

/** Finds the array temporaries of run-time size that compilers cannot usually avoid. */
final class Temporaries extends Uses {
  private static final Set<String> BUILDERS =
      Set.of("matmul", "pack", "cshift", "eoshift", "spread");

  private final RunTimeSizes sizes;
  private final Procedure procedure;
  private final List<DynamicStorage> found;

  /** A value that can be built straight in the variable that it is assigned to. */
  private @Nullable Expr assigned;

  Temporaries(RunTimeSizes sizes, Procedure procedure, List<DynamicStorage> found) {
    this.sizes = sizes;
    this.procedure = procedure;
    this.found = found;
  }

  void scan(Stmt stmt) {
    assigned = stmt instanceof Stmt.Assign assign ? assign.value() : null;
    if (stmt instanceof Stmt.Assign assign
        && assign.target() instanceof Expr.Ref target
        && sizes.hasRunTimeShape(target)
        && rearranges(assign.value(), target)) {
      add(Kind.OVERLAP, assign.value(), target.designator());
    }
    visit(stmt);
  }

  @Override
  public void use(Expr.Ref ref, Mode mode) {}

  @Override
  @SuppressWarnings("ReferenceEquality") // Asks about this very expression.
  public void call(Expr.Call call) {
    if (call.callee() instanceof Callee.Intrinsic) {
      if (call != assigned
          && BUILDERS.contains(call.callee().name())
          && sizes.hasRunTimeShape(call)) {
        add(Kind.EXPRESSION, call, firstArray(call));
      }
    } else if (call.callee() instanceof Callee.Declared declared && !sizes.isElemental(call)) {
      for (Procedure callee : declared.candidates()) {
        @Nullable Expr[] actuals = Calls.bind(call, callee);
        for (int at = 0; at < actuals.length; at++) {
          checkArgument(actuals[at], callee.dummies().get(at));
        }
      }
    }
  }

  private void checkArgument(@Nullable Expr actual, Variable dummy) {
    if (actual == null || !sizes.hasRunTimeShape(actual)) {
      return;
    }
    if (!(actual instanceof Expr.Ref ref)) {
      add(Kind.EXPRESSION, actual, firstArray(actual));
    } else if (needsContiguity(dummy) && isStrided(ref)) {
      add(Kind.PACKED_SECTION, ref, ref.designator());
    }
  }

  private static boolean needsContiguity(Variable dummy) {
    return dummy.has(Attribute.CONTIGUOUS)
        || dummy.has(Attribute.ASSUMED_SIZE)
        || (dummy.rank() > 0 && dummy.shape().get(0).upper() != null);
  }

  /** Whether one index is fixed to the left of a range, as in a matrix's row. */
  private static boolean isStrided(Expr.Ref ref) {
    boolean fixed = false;
    for (Subscript subscript : lastSubscripts(ref)) {
      if (subscript instanceof Subscript.Index index) {
        if (index.value().rank() > 0) {
          return true;
        }
        fixed = true;
      } else if (fixed
          || (((Subscript.Triplet) subscript).stride() instanceof Expr.Int step
              && step.value() != 1)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether a value reverses or rearranges its own target. For a plain shift, a compiler can choose
   * the order of its loop.
   */
  private boolean rearranges(Expr value, Expr.Ref target) {
    if (value instanceof Expr.Operation operation) {
      return operation.operands().stream().anyMatch(each -> rearranges(each, target));
    } else if (value instanceof Expr.Call call) {
      boolean builds =
          call.callee() instanceof Callee.Intrinsic
              && (BUILDERS.contains(call.callee().name())
                  || call.callee().name().equals("transpose"));
      return builds && call.arguments().stream().anyMatch(each -> sameSlice(each.value(), target));
    }
    return value instanceof Expr.Ref ref
        && sameSlice(ref, target)
        && isReversed(ref) != isReversed(target);
  }

  /** Whether both are sections of one array with the same scalar subscripts. */
  private static boolean sameSlice(Expr expr, Expr.Ref target) {
    return expr instanceof Expr.Ref ref
        && ref.rank() > 0
        && ref.base().equals(target.base())
        && ref.designator().equals(target.designator())
        && fixedSubscripts(ref).equals(fixedSubscripts(target));
  }

  private static List<String> fixedSubscripts(Expr.Ref ref) {
    return lastSubscripts(ref).stream()
        .filter(Subscript.Index.class::isInstance)
        .map(each -> ((Subscript.Index) each).value().span().text())
        .toList();
  }

  private static boolean isReversed(Expr.Ref ref) {
    return lastSubscripts(ref).stream()
        .anyMatch(
            each ->
                each instanceof Subscript.Triplet triplet
                    && triplet.stride() != null
                    && triplet.stride().span().text().startsWith("-"));
  }

  private static List<Subscript> lastSubscripts(Expr.Ref ref) {
    return !ref.parts().isEmpty()
            && ref.parts().get(ref.parts().size() - 1) instanceof Part.Subscripts list
        ? list.subscripts()
        : List.of();
  }

  private static String firstArray(Expr expr) {
    if (expr instanceof Expr.Ref ref) {
      return ref.rank() > 0 ? ref.designator() : "";
    }
    List<Expr> parts = List.of();
    if (expr instanceof Expr.Operation operation) {
      parts = operation.operands();
    } else if (expr instanceof Expr.Constructor constructor) {
      parts = constructor.items();
    } else if (expr instanceof Expr.Call call) {
      parts = call.arguments().stream().map(Expr.Argument::value).toList();
    }
    return parts.stream()
        .map(Temporaries::firstArray)
        .filter(name -> !name.isEmpty())
        .findFirst()
        .orElse("");
  }

  private void add(Kind kind, Expr expr, String name) {
    if (found.stream().noneMatch(each -> each.span().equals(expr.span()))) {
      found.add(new DynamicStorage(kind, name, null, procedure, expr.span(), null));
    }
  }
}
