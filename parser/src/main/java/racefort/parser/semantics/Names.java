package racefort.parser.semantics;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import racefort.ir.Variable;

/** The names that are visible at a point. */
interface Names {
  /** What a name is declared as, here or in a host; null if it is not declared. */
  @Nullable Symbol find(String name);

  /** The innermost scope that has a specification part. */
  Scope scope();

  /** These names and a construct's own, which hide them. */
  default Names with(Map<String, ? extends Symbol> own) {
    return new Nested(own, this);
  }

  /** These names and a construct's variables. */
  default Names with(List<Variable> variables) {
    Map<String, Symbol> own = new HashMap<>();
    for (Variable variable : variables) {
      own.put(variable.name(), new Symbol.Named(variable));
    }
    return with(own);
  }

  /** See {@link #with(Map)}. */
  record Nested(Map<String, ? extends Symbol> own, Names outer) implements Names {
    @Override
    public @Nullable Symbol find(String name) {
      Symbol symbol = own.get(name);
      return symbol != null ? symbol : outer.find(name);
    }

    @Override
    public Scope scope() {
      return outer.scope();
    }
  }
}
