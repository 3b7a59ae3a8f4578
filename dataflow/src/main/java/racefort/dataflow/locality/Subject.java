package racefort.dataflow.locality;

import org.jspecify.annotations.Nullable;
import racefort.dataflow.sharing.DataSharing;
import racefort.dataflow.sharing.Sharing;
import racefort.ir.Attribute;
import racefort.ir.Home;
import racefort.ir.Variable;

/**
 * The storage that one question is about.
 *
 * @param owner the leaf whose copy is meant, or null for the variable itself
 * @param component the one component meant, or null for any part
 * @param binding whether it is about a pointer's association or an allocatable's allocation, and
 *     not about the value
 * @param edge the only elements meant, or null for any
 */
record Subject(
    Variable variable,
    @Nullable DataSharing owner,
    @Nullable Variable component,
    boolean binding,
    @Nullable Edge edge) {

  Subject(
      Variable variable,
      @Nullable DataSharing owner,
      @Nullable Variable component,
      boolean binding) {
    this(variable, owner, component, binding, null);
  }

  /** How what a mention names stands to one instance of the variable. */
  enum Relation {
    SAME,
    /** A copy that starts with the instance's value. */
    COPY,
    OTHER
  }

  static Subject of(Variable variable, @Nullable DataSharing owner) {
    return new Subject(variable, owner, null, variable.has(Attribute.POINTER));
  }

  Subject part(Variable part) {
    return new Subject(variable, owner, part, part.has(Attribute.POINTER));
  }

  Subject part(Edge part) {
    return new Subject(variable, owner, null, false, part);
  }

  /** The same part of the instance that the owner's copy hides. */
  Subject original() {
    DataSharing outer = owner == null ? null : Body.owner(owner.enclosing(), variable);
    return new Subject(variable, outer, component, binding, edge);
  }

  /** What it is to a callee that gets it as an argument; null if the callee cannot be followed. */
  @Nullable Subject as(Variable dummy, Mention argument) {
    Variable part = Storage.firstComponent(argument.ref()) == null ? component : null;
    boolean follows =
        (binding && part == null) ? dummy.hasDescriptor() : !dummy.has(Attribute.POINTER);
    return follows ? new Subject(dummy, null, part, binding) : null;
  }

  /** The variable or component that holds the value or the binding. */
  Variable last() {
    return component == null ? variable : component;
  }

  String designator() {
    return component == null ? variable.name() : variable.name() + "%" + component.name();
  }

  static Relation relation(Body body, Mention mention, @Nullable DataSharing owner) {
    Variable named = mention.ref().base();
    Relation relation = Relation.SAME;
    DataSharing found = Body.owner(body.context(mention.scope()), named);
    while (found != null && found != owner) {
      Sharing sharing = found.entry(named).sharing();
      if (sharing.startsUndefined() || sharing == Sharing.REDUCTION) {
        return Relation.OTHER;
      }
      relation = Relation.COPY;
      found = Body.owner(found.enclosing(), named);
    }
    return found == owner ? relation : Relation.OTHER;
  }

  /** Whether the caller gets to see what its procedure leaves in it. */
  static boolean isOutput(Variable variable) {
    return variable.home() instanceof Home.Result
        || (variable.home() instanceof Home.Dummy
            && !variable.has(Attribute.VALUE)
            && !variable.has(Attribute.INTENT_IN));
  }
}
