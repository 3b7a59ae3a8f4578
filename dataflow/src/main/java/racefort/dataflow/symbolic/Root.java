package racefort.dataflow.symbolic;

import org.jspecify.annotations.Nullable;
import racefort.ir.Attribute;
import racefort.ir.Home;
import racefort.ir.Overlay;
import racefort.ir.Procedure;
import racefort.ir.Variable;

/**
 * A piece of storage that no other root overlaps: a variable, a private copy or an overlaid area.
 */
public final class Root {
  private final Variable variable;
  private final @Nullable String sharedName;
  private final @Nullable Scope scope;
  private final @Nullable Root original;

  private Root(
      Variable variable,
      @Nullable String sharedName,
      @Nullable Scope scope,
      @Nullable Root original) {
    this.variable = variable;
    this.sharedName = sharedName;
    this.scope = scope;
    this.original = original;
  }

  /** The storage that a variable is declared with. */
  public static Root of(Variable variable) {
    Overlay overlay = variable.overlay();
    if (overlay != null) {
      return new Root(variable, overlay.area(), null, null);
    }
    return new Root(
        variable, variable.home() instanceof Home.Unresolved ? variable.name() : null, null, null);
  }

  /**
   * A new instance for each run of {@code scope}, which starts as {@code original} if that is
   * given.
   */
  public static Root instance(Variable variable, Scope scope, @Nullable Root original) {
    return new Root(variable, null, scope, original);
  }

  /** The variable, or one member of the area. */
  public Variable variable() {
    return variable;
  }

  /** Where it is created, if it is a private copy or belongs to a BLOCK. */
  public @Nullable Scope scope() {
    return scope;
  }

  public @Nullable Root original() {
    return original;
  }

  public boolean isStatic() {
    return scope == null && variable.isStatic();
  }

  public boolean isThreadprivate() {
    return scope == null && variable.has(Attribute.THREADPRIVATE);
  }

  /** Its position among a procedure's dummy arguments, or -1. */
  public int positionIn(Procedure procedure) {
    return scope == null
            && variable.home() instanceof Home.Dummy dummy
            && dummy.owner() == procedure
        ? dummy.position()
        : -1;
  }

  /** Whether each call of {@code procedure} has its own. */
  public boolean isLocalTo(Procedure procedure) {
    if (scope != null) {
      return true;
    }
    return variable.owner() == procedure
        && !variable.isStatic()
        && (positionIn(procedure) < 0 || variable.has(Attribute.VALUE));
  }

  /** Whether each run of {@code outer} has its own. */
  public boolean isCreatedIn(Scope outer) {
    return scope != null
        ? scope.isIn(outer)
        : outer.parent() == null && isLocalTo(outer.procedure());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (this == other) {
      return true;
    }
    return other instanceof Root root
        && scope == null
        && root.scope == null
        && (sharedName != null
            ? sharedName.equals(root.sharedName)
            : variable.equals(root.variable));
  }

  @Override
  public int hashCode() {
    return sharedName != null ? sharedName.hashCode() : variable.hashCode();
  }
}
