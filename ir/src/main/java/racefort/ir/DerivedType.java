package racefort.ir;

import java.util.List;

/** A derived type's definition. There is one instance a definition. */
public interface DerivedType {
  String name();

  /** All components, inherited ones first. An inherited component is the parent's own instance. */
  List<Variable> components();

  /** Whether the type or an ancestor has a FINAL procedure. */
  boolean finalizable();
}
