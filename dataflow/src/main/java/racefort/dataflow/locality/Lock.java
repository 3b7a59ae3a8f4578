package racefort.dataflow.locality;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.ir.Attribute;
import racefort.ir.Expr;
import racefort.ir.Variable;

/**
 * A lock as one procedure names it.
 *
 * @param component the first of its components
 * @param designator its components, without the root and without subscripts
 * @param path its subscripts as they are spelled
 * @param indices the variables in those subscripts; null if they are a callee's, so that it cannot
 *     be told which element is meant
 */
record Lock(
    Variable root,
    @Nullable Variable component,
    String designator,
    String path,
    @Nullable List<Variable> indices) {
  static Lock of(Expr.Ref ref) {
    return new Lock(ref.base(), null, "", "", List.of()).passed(ref);
  }

  /** The same lock, when its root is a dummy that is given an actual argument. */
  Lock passed(Expr.Ref actual) {
    List<Variable> used = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    for (Expr index : Storage.indices(actual)) {
      text.append(Conditions.spelling(index)).append(',');
      Conditions.any(
          index,
          part ->
              part instanceof Expr.Ref ref
                  && !ref.base().has(Attribute.PARAMETER)
                  && !used.add(ref.base()));
    }
    String components = actual.designator().substring(actual.base().name().length());
    Variable first = Storage.firstComponent(actual);
    return new Lock(
        actual.base(),
        first != null ? first : component,
        components + designator,
        text + path,
        isFixed() ? used : null);
  }

  /** The same lock, seen from a caller that can name its root. */
  Lock outside() {
    return isFixed() ? this : new Lock(root, component, designator, path, null);
  }

  /** Whether the two may be one lock. */
  boolean mayBe(Lock other) {
    return Storage.key(root).equals(Storage.key(other.root)) && designator.equals(other.designator);
  }

  /** Whether the two are one lock, as long as their indices keep their values. */
  boolean is(Lock other) {
    return mayBe(other) && indices != null && other.indices != null && path.equals(other.path);
  }

  String name() {
    return root.name() + designator;
  }

  private boolean isFixed() {
    return indices != null && indices.isEmpty();
  }
}
