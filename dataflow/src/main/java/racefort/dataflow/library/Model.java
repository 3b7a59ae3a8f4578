package racefort.dataflow.library;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.ir.Attribute;
import racefort.ir.Expr;
import racefort.ir.Operator;

/** A thread-safe routine that does nothing but what its parameters say. */
public record Model(String name, List<Parameter> parameters, Set<Trait> traits) {
  private static final Parameter UNLISTED = new Parameter("", Effect.READ, List.of(), null);

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  /** The parameter that an argument goes to. One that the model does not list is read. */
  public Parameter parameterFor(int position, @Nullable String keyword) {
    if (keyword == null) {
      return position < parameters.size() ? parameters.get(position) : UNLISTED;
    }
    for (Parameter parameter : parameters) {
      if (parameter.name().equals(keyword)) {
        return parameter;
      }
    }
    return UNLISTED;
  }

  /** What a call passes to the named parameter. */
  public @Nullable Expr actual(Expr.Call call, String parameter) {
    for (int at = 0; at < call.arguments().size(); at++) {
      Expr.Argument argument = call.arguments().get(at);
      if (parameterFor(at, argument.keyword()).name().equals(parameter)) {
        return argument.value();
      }
    }
    return null;
  }

  /** This model as it applies to one call, given the constants that the call passes. */
  public Model forCall(Expr.Call call) {
    boolean overwrites = has(Trait.SCALED_BY_BETA) && isZero(actual(call, "beta"));
    List<Parameter> applied = null;
    for (int at = 0; at < parameters.size(); at++) {
      Parameter each = parameters.get(at);
      boolean overwritten = overwrites && each.effect() == Effect.UPDATE;
      boolean paired = !each.extents().isEmpty() && each.extents().get(0).indexOf('|') >= 0;
      if (overwritten || paired) {
        Effect effect = overwritten ? Effect.WRITE : each.effect();
        List<String> extents = paired ? chooseExtents(each, call) : each.extents();
        String stride = extents.isEmpty() ? null : each.stride();
        applied = applied == null ? new ArrayList<>(parameters) : applied;
        applied.set(at, new Parameter(each.name(), effect, extents, stride, each.isSequence()));
      }
    }
    return applied == null ? this : new Model(name, applied, traits);
  }

  /** Of {@code m|n}, the first extent holds if the call transposes nothing, else the second. */
  private List<String> chooseExtents(Parameter parameter, Expr.Call call) {
    Expr own = actual(call, "trans" + parameter.name());
    if (!((own != null ? own : actual(call, "trans")) instanceof Expr.Literal option)) {
      return List.of();
    }
    boolean plain = option.text().regionMatches(true, 0, "n", 0, 1);
    List<String> chosen = new ArrayList<>();
    for (String pair : parameter.extents()) {
      int bar = pair.indexOf('|');
      chosen.add(plain ? pair.substring(0, bar) : pair.substring(bar + 1));
    }
    return chosen;
  }

  /** Whether an expression is the constant zero, of any numeric type. */
  public static boolean isZero(@Nullable Expr expr) {
    if (expr instanceof Expr.Int number) {
      return number.value() == 0;
    } else if (expr instanceof Expr.Literal literal) {
      return hasZeroMantissa(literal.text());
    } else if (expr instanceof Expr.Ref ref) {
      return ref.base().has(Attribute.PARAMETER)
          && ref.parts().isEmpty()
          && isZero(ref.base().initializer());
    } else if (expr instanceof Expr.Operation operation) {
      return operation.operator() == Operator.PARENTHESES && isZero(operation.operands().get(0));
    } else if (expr instanceof Expr.Constructor complex) {
      return complex.items().size() == 2
          && isZero(complex.items().get(0))
          && isZero(complex.items().get(1));
    } else if (expr instanceof Expr.Call conversion && !conversion.arguments().isEmpty()) {
      List<Expr.Argument> parts = conversion.arguments();
      return switch (conversion.callee().name()) {
        case "real", "dble" -> isZero(parts.get(0).value());
        case "cmplx", "dcmplx" ->
            isZero(parts.get(0).value())
                && (parts.size() == 1
                    || "kind".equals(parts.get(1).keyword())
                    || isZero(parts.get(1).value()));
        default -> false;
      };
    }
    return false;
  }

  private static boolean hasZeroMantissa(String text) {
    int end = 0;
    while (end < text.length() && (text.charAt(end) == '0' || text.charAt(end) == '.')) {
      end++;
    }
    return text.lastIndexOf('0', end - 1) >= 0
        && (end == text.length() || !Character.isDigit(text.charAt(end)));
  }
}
