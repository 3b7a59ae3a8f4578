package racefort.ir;

/** A derived type's definition. There is one instance a definition. */
public interface DerivedType {
  String name();

  /** All components, inherited ones first. An inherited component is the parent's own instance. */
  Seq<Variable> components();

  /** Whether the type or an ancestor has a FINAL procedure. */
  boolean finalizable();
}
