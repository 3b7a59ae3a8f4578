package racefort.ir;

import org.jspecify.annotations.Nullable;

/**
 * A variable, named constant or component. There is one instance a declaration, so identity is
 * equality, whatever name a USE gives it.
 *
 * @param name in lower case
 * @param shape empty for a scalar; an alias has one open dimension for each of its selector's
 * @param declaration the name in its declaration, or its first use if implicitly typed
 * @param initializer what follows {@code =} or {@code =>} in the declaration, or a constant's value
 */
public record Variable(
    String name,
    Type type,
    Seq<Dimension> shape,
    Attributes attributes,
    Home home,
    Span declaration,
    @Nullable Expr initializer,
    @Nullable Overlay overlay) {

  public boolean has(Attribute attribute) {
    return attributes.contains(attribute);
  }

  /** Whether it is a pointer or allocatable, and so is bound to its storage at run time. */
  public boolean hasDescriptor() {
    return has(Attribute.POINTER) || has(Attribute.ALLOCATABLE);
  }

  public int rank() {
    return shape.size();
  }

  /** The procedure that declares it, if one does. */
  public @Nullable Procedure owner() {
    if (home instanceof Home.Local local) {
      return local.owner();
    } else if (home instanceof Home.Dummy dummy) {
      return dummy.owner();
    } else if (home instanceof Home.Result result) {
      return result.owner();
    }
    return home instanceof Home.Block block ? block.owner() : null;
  }

  /** Whether one instance outlives every call: module, COMMON and saved variables. */
  public boolean isStatic() {
    return home instanceof Home.Module
        || home instanceof Home.Unresolved
        || (overlay != null && overlay.isCommon())
        || has(Attribute.SAVE)
        || has(Attribute.THREADPRIVATE)
        || isInitializedLocal();
  }

  /** Whether only its initializer or a DATA statement makes a subprogram's variable static. */
  public boolean isImplicitlySaved() {
    Procedure owner = owner();
    return isInitializedLocal()
        && !has(Attribute.SAVE)
        && (overlay == null || !overlay.isCommon())
        && owner != null
        && (owner.kind() != Procedure.Kind.PROGRAM || home instanceof Home.Block);
  }

  private boolean isInitializedLocal() {
    return (home instanceof Home.Local || home instanceof Home.Block)
        && (initializer != null || has(Attribute.DATA))
        && !has(Attribute.PARAMETER);
  }

  @Override
  public boolean equals(Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return name.hashCode() + declaration.start();
  }

  @Override
  public String toString() {
    return name;
  }
}
