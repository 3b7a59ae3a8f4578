package racefort.parser.python;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One scope of names, within an outer one. */
public final class Variables {
  /**
   * What a name holds.
   *
   * @param value null if it is not known
   * @param options the {@code -D} and {@code -U} options that might change it
   */
  public record Binding(@Nullable Object value, List<String> options) {}

  private final @Nullable Variables outer;
  private final Map<String, Binding> bindings = new HashMap<>();

  public Variables(@Nullable Variables outer) {
    this.outer = outer;
  }

  public @Nullable Binding find(String name) {
    for (Variables scope = this; scope != null; scope = scope.outer) {
      Binding binding = scope.bindings.get(name);
      if (binding != null) {
        return binding;
      }
    }
    return null;
  }

  public void set(String name, @Nullable Object value, List<String> options) {
    bindings.put(name, new Binding(value, options));
  }

  /** Binds a name, or unpacks a value into a list of names. */
  public void assign(Term target, @Nullable Object value, List<String> options) {
    if (target.form() == Term.Form.NAME) {
      set(target.text(), value, options);
    } else if (target.form() == Term.Form.LIST) {
      for (int at = 0; at < target.parts().size(); at++) {
        Object item = value instanceof List<?> list && at < list.size() ? list.get(at) : null;
        assign(target.part(at), item, options);
      }
    }
  }

  public void remove(String name) {
    bindings.remove(name);
  }
}
