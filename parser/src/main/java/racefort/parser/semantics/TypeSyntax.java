package racefort.parser.semantics;

import org.jspecify.annotations.Nullable;
import racefort.ir.Type;
import racefort.parser.grammar.FortranParser.ArgumentsContext;
import racefort.parser.grammar.FortranParser.LengthContext;
import racefort.parser.grammar.FortranParser.TypeSpecContext;

/** A type as a declaration spells it, lowered once for all the entities that share it. */
final class TypeSyntax {
  private final String word;
  private final @Nullable ArgumentsContext parameters;
  private final @Nullable LengthContext size;
  private volatile @Nullable Type type;
  private boolean started;

  TypeSyntax(String word, @Nullable ArgumentsContext parameters, @Nullable LengthContext size) {
    this.word = word;
    this.parameters = parameters;
    this.size = size;
  }

  static TypeSyntax of(TypeSpecContext spec) {
    EntityReader.detached(spec);
    return new TypeSyntax(spec.name.getText(), spec.parameters, spec.size);
  }

  /** Whether it is CLASS(*) or TYPE(*). */
  boolean isUnlimited() {
    return parameters != null
        && !parameters.items.isEmpty()
        && parameters.items.get(0).star != null;
  }

  Type type(Names names) {
    Type known = type;
    if (known != null) {
      return known;
    }
    synchronized (names.scope().linker.declarationLock) {
      known = type;
      if (known != null || started) {
        return known != null ? known : Type.Unknown.INSTANCE;
      }
      started = true;
      try {
        Expressions expressions = new Expressions(names);
        known = Types.named(word, parameters, expressions);
        known = size == null ? known : Types.sized(known, size, expressions);
        type = known;
        return known;
      } finally {
        started = false;
      }
    }
  }
}
