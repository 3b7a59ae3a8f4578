package racefort.dataflow.effects;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.symbolic.Atom;
import racefort.dataflow.symbolic.Atom.Aspect;
import racefort.dataflow.symbolic.Atom.Query;
import racefort.dataflow.symbolic.Extent;
import racefort.dataflow.symbolic.Location;
import racefort.dataflow.symbolic.Root;
import racefort.dataflow.symbolic.Term;
import racefort.dataflow.symbolic.Terms;
import racefort.dataflow.symbolic.View;
import racefort.ir.Callee;
import racefort.ir.Expr;
import racefort.ir.Seq;
import racefort.ir.Type;

/** The values of intrinsic and OpenMP functions. */
final class IntrinsicValues {
  private final Walk walk;
  private final Evaluator evaluator;

  IntrinsicValues(Walk walk, Evaluator evaluator) {
    this.walk = walk;
    this.evaluator = evaluator;
  }

  Term value(Expr.Call call) {
    String name = call.callee().name();
    return switch (name) {
      case "omp_get_thread_num" -> Atom.Team.ask(Query.THREAD_NUMBER, walk.scope);
      case "omp_get_num_threads" -> Atom.Team.ask(Query.THREAD_COUNT, walk.scope);
      case "omp_get_team_num" -> Atom.Team.ask(Query.TEAM_NUMBER, walk.scope);
      case "omp_get_num_teams" -> Atom.Team.ask(Query.TEAM_COUNT, walk.scope);
      case "omp_in_parallel" -> Atom.Team.ask(Query.IN_PARALLEL, walk.scope);
      case "omp_test_lock" -> Objects.requireNonNullElseGet(walk.tested.get(call), walk::unknown);
      case "omp_get_max_threads" -> Terms.function(name, Seq.of());
      case "omp_get_level", "omp_get_active_level", "omp_get_ancestor_thread_num" ->
          new Atom.Unknown(walk.scope, null, Atom.THREAD | Atom.NUMBER).term();
      default ->
          call.callee() instanceof Callee.Intrinsic && !call.arguments().isEmpty()
              ? intrinsic(name, call)
              : walk.unknown();
    };
  }

  /** An inquiry about the array that a name of {@code rank} sees; dimension 0 is all of them. */
  static Term inquire(Aspect aspect, View view, int dimension, int rank) {
    if (aspect == Aspect.SIZE && dimension == 0 && rank > 0) {
      List<Term> sizes = new ArrayList<>();
      for (int each = 1; each <= rank; each++) {
        sizes.add(inquire(aspect, view, each, rank));
      }
      return Terms.product(sizes);
    }
    Extent extent = dimension == 0 ? null : view.axis(dimension - 1);
    if (aspect == Aspect.LOWER_BOUND && dimension > 0 && dimension <= view.lowerBounds().size()) {
      return view.lowerBounds().get(dimension - 1);
    } else if (extent == null) {
      return new Atom.Load(aspect, view.location(), dimension, null).term();
    } else if (aspect == Aspect.LOWER_BOUND && extent.lower() != null) {
      return extent.lower();
    } else if (extent.lower() != null && extent.upper() != null) {
      return Terms.divide(
          extent.upper().minus(extent.lower()).plus(extent.stride()), extent.stride());
    }
    Term whole =
        new Atom.Load(aspect, view.array(), view.dimensionOf(dimension - 1) + 1, null).term();
    if (extent.kind() == Extent.Kind.FULL) {
      return whole;
    }
    return Terms.function("size", Seq.copyOf(extent.terms()).then(whole));
  }

  private Term intrinsic(String name, Expr.Call call) {
    List<Expr> arguments = new ArrayList<>();
    for (Expr.Argument argument : call.arguments()) {
      if (!"kind".equals(argument.keyword())) {
        arguments.add(argument.value());
      }
    }
    Term inquiry =
        !arguments.isEmpty() && arguments.get(0) instanceof Expr.Ref ref
            ? inquiry(name, ref, arguments)
            : null;
    if (inquiry != null) {
      return inquiry;
    }
    Seq<Term> values = evaluator.values(Seq.copyOf(arguments));
    boolean followed = !arguments.isEmpty();
    boolean real = false;
    for (Expr argument : arguments) {
      followed &= Evaluator.isFollowed(argument.type()) && argument.rank() == 0;
      real |= argument.type().is(Type.Category.REAL);
    }
    if (!followed || !Evaluator.isFollowed(call.type())) {
      return Terms.evaluation(
          call.span(), values, real && call.type().is(Type.Category.INTEGER) ? Atom.DATA : 0);
    }
    return Terms.bounded(arithmetic(name, values), walk.scope);
  }

  private static Term arithmetic(String name, Seq<Term> values) {
    Term first = values.get(0);
    Term last = values.get(values.size() - 1);
    return switch (name) {
      case "int", "logical" -> first;
      case "abs", "iabs" -> Terms.max(first, first.times(-1));
      case "mod" -> Terms.mod(first, last);
      case "modulo" -> Terms.modulo(first, last);
      case "merge" -> Terms.choice(last, first, values.get(values.size() / 2));
      case "min", "min0", "max", "max0" -> {
        Term extreme = first;
        for (Term value : values.subList(1, values.size())) {
          extreme = name.startsWith("min") ? Terms.min(extreme, value) : Terms.max(extreme, value);
        }
        yield extreme;
      }
      default -> Terms.function(name, values);
    };
  }

  private @Nullable Term inquiry(String name, Expr.Ref ref, List<Expr> arguments) {
    return switch (name) {
      case "present" ->
          new Atom.Load(Aspect.PRESENT, Location.of(Root.of(ref.base())), 0, null).term();
      case "allocated", "associated" -> {
        Seq<View> views = evaluator.descriptor(ref);
        // The status can change between two tests, so each stands alone.
        yield views.size() == 1
            ? Terms.evaluation(ref.span(), Seq.of(inquire(Aspect.STATUS, views.get(0), 0, 0)), 0)
            : null;
      }
      case "size", "lbound", "ubound" ->
          bound(name, ref, arguments.size() > 1 ? evaluator.value(arguments.get(1)) : Term.ZERO);
      default -> null;
    };
  }

  private @Nullable Term bound(String name, Expr.Ref array, Term dimension) {
    Seq<View> views = evaluator.target(array);
    if (views.size() != 1
        || !dimension.isConstant()
        || dimension.constant() < 0
        || dimension.constant() > array.rank()) {
      return null;
    }
    int which = (int) dimension.constant();
    Term size = inquire(Aspect.SIZE, views.get(0), which, array.rank());
    if (name.equals("size")) {
      return size;
    }
    Term lower = inquire(Aspect.LOWER_BOUND, views.get(0), which, array.rank());
    return name.equals("lbound") ? lower : lower.plus(size).plus(-1);
  }
}
