package racefort.dataflow.device;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.device.Event.Access;
import racefort.dataflow.device.Event.Touch;
import racefort.dataflow.device.MapFault.Kind;
import racefort.ir.Expr;
import racefort.ir.Exprs;
import racefort.ir.Home;
import racefort.ir.Operator;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Uses;
import racefort.ir.Variable;

/** Code that stores a marker in one copy and then looks at the other, to see that there are two. */
final class Probes {
  private Probes() {}

  static boolean isProbe(Kind kind, Access use, @Nullable Touch origin) {
    Expr marker =
        origin instanceof Access && !origin.place.isConditionalInKernel()
            ? markerOf(origin.stmt)
            : null;
    if (marker != null && kind == Kind.SCALAR_LEFT_BEHIND) {
      // Nobody needs a device to work out a constant.
      return true;
    }
    List<Expr.Operation> tests = testsOf(use);
    if (tests == null) {
      return false;
    } else if (kind == Kind.NOT_COPIED_IN) {
      return isMarkedAfterwards(use);
    } else if (tests.isEmpty()) {
      return false;
    }
    return marker != null
        ? tests.stream().noneMatch(test -> expects(test, marker))
        : origin instanceof Access && areRepeated(tests, use, origin);
  }

  /** The value of an assignment that takes nothing from data. */
  private static @Nullable Expr markerOf(Stmt stmt) {
    return stmt instanceof Stmt.Assign assign && isMarker(assign.value()) ? assign.value() : null;
  }

  private static boolean isMarker(Expr value) {
    Expr reshaped = Exprs.argumentOf("reshape", value);
    if (reshaped != null) {
      return isMarker(reshaped);
    }
    List<Variable> inputs = new ArrayList<>();
    Refs.in(value, ref -> inputs.add(ref.base()));
    if (value instanceof Expr.Constructor list
        && list.items().size() == 1
        && list.items().get(0) instanceof Expr.ImpliedDo loop) {
      inputs.removeIf(loop.control().index().base()::equals);
    }
    return inputs.isEmpty() && !(value instanceof Expr.Call);
  }

  /** The comparisons that the value read goes into, or null if it goes anywhere else. */
  private static @Nullable List<Expr.Operation> testsOf(Access use) {
    if (use.ref == null) {
      return null;
    }
    Comparisons direct = new Comparisons(use.ref.base());
    direct.visit(use.stmt);
    if (!direct.usedOtherwise) {
      return direct.found.isEmpty() ? null : direct.found;
    }
    if (!(use.stmt instanceof Stmt.Assign assign && assign.target() instanceof Expr.Ref copy)
        || copy.base().equals(use.ref.base())) {
      return null;
    }
    Comparisons ofCopy = new Comparisons(copy.base());
    Stmts.forEach(
        use.frame.procedure().body(),
        stmt -> {
          if (!assigns(stmt, copy.base()) && !(stmt instanceof Stmt.Omp)) {
            ofCopy.visit(stmt);
          }
        });
    boolean escapes = ofCopy.found.isEmpty() && !(copy.base().home() instanceof Home.Local);
    return ofCopy.usedOtherwise || escapes ? null : ofCopy.found;
  }

  private static boolean assigns(Stmt stmt, Variable variable) {
    return stmt instanceof Stmt.Assign assign
        && assign.target() instanceof Expr.Ref target
        && target.base().equals(variable);
  }

  private static boolean isMarkedAfterwards(Access use) {
    Stmt kernel = use.place.target();
    Expr.Ref read = use.ref;
    return kernel != null
        && read != null
        && Stmts.any(
            List.of(kernel),
            stmt ->
                assigns(stmt, read.base())
                    && markerOf(stmt) != null
                    && stmt.span().compareTo(use.stmt.span()) > 0);
  }

  /** A check that fails unless the marker has arrived is no probe. */
  private static boolean expects(Expr.Operation test, Expr marker) {
    return (test.operator() == Operator.NOT_EQUAL || test.operator() == Operator.SUBTRACT)
        && test.operands().stream().anyMatch(operand -> Exprs.same(operand, marker));
  }

  /** The same check before and after a write expects it to change nothing. */
  private static boolean areRepeated(List<Expr.Operation> tests, Access use, Touch write) {
    if (use.ref == null) {
      return false;
    }
    Comparisons all = new Comparisons(use.ref.base());
    Stmts.forEach(use.frame.procedure().body(), all::visit);
    List<Expr.Operation> earlier =
        all.found.stream().filter(test -> test.span().compareTo(write.span()) < 0).toList();
    return tests.stream()
        .allMatch(test -> earlier.stream().anyMatch(other -> Exprs.same(other, test)));
  }

  /** Sorts a variable's uses into tests for equality and the rest. */
  private static final class Comparisons extends Uses {
    final List<Expr.Operation> found = new ArrayList<>();
    boolean usedOtherwise;
    private final Variable variable;
    private Expr.@Nullable Operation open;

    Comparisons(Variable variable) {
      this.variable = variable;
    }

    @Override
    public void visit(@Nullable Expr expr, Mode mode) {
      Expr.Operation outer = open;
      if (expr instanceof Expr.Operation test
          && (test.operator() == Operator.EQUAL || test.operator() == Operator.NOT_EQUAL)) {
        open = test;
      } else if (expr instanceof Expr.Operation test
          && test.operator() == Operator.GREATER
          && Exprs.argumentOf("abs", test.operands().get(0)) instanceof Expr.Operation difference
          && difference.operator() == Operator.SUBTRACT) {
        // Reals are compared within a tolerance.
        open = difference;
      }
      super.visit(expr, mode);
      open = outer;
    }

    @Override
    public void use(Expr.Ref ref, Mode mode) {
      if (ref.base().equals(variable) && open != null) {
        found.add(open);
      } else if (ref.base().equals(variable) && mode == Mode.READ) {
        usedOtherwise = true;
      }
    }

    @Override
    public void call(Expr.Call call) {
      for (Expr.Argument argument : call.arguments()) {
        if (argument.value() instanceof Expr.Ref ref
            && Exprs.argumentOf("associated", call) == null) {
          use(ref, Mode.READ);
        }
      }
    }
  }
}
