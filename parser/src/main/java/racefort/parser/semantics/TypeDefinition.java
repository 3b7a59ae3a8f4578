package racefort.parser.semantics;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import racefort.ir.Attribute;
import racefort.ir.DerivedType;
import racefort.ir.Seq;
import racefort.ir.Type;
import racefort.ir.Variable;
import racefort.parser.index.Unit;

/** A derived type in the sources. Its components and bindings are parsed on first use. */
final class TypeDefinition implements DerivedType, Symbol {
  private final Scope scope;
  private final Unit unit;
  private final int statement;
  private final String name;
  private final @Nullable String parentName;
  private final Map<String, List<TypeDefinition>> overriders = new ConcurrentHashMap<>(2);
  private volatile @Nullable Declarations members;
  private volatile @Nullable List<TypeDefinition> lineage;
  private volatile @Nullable Seq<Variable> components;

  TypeDefinition(Scope scope, Unit unit, int statement, String name, @Nullable String parentName) {
    this.scope = scope;
    this.unit = unit;
    this.statement = statement;
    this.name = name;
    this.parentName = parentName;
  }

  @Override
  public String name() {
    return name;
  }

  /** Its own members, without inherited ones. */
  Declarations members() {
    Declarations known = members;
    return known != null ? known : readMembers();
  }

  private synchronized Declarations readMembers() {
    Declarations known = members;
    if (known == null) {
      known = DeclarationReader.readType(scope, unit, statement);
      members = known;
    }
    return known;
  }

  /** Itself, its parent, and so on as far as they are in sight. */
  List<TypeDefinition> lineage() {
    List<TypeDefinition> known = lineage;
    if (known == null) {
      Set<TypeDefinition> found = new LinkedHashSet<>();
      TypeDefinition type = this;
      while (type != null && found.add(type)) {
        type = of(type.parentType());
      }
      known = Seq.copyOf(found);
      lineage = known;
    }
    return known;
  }

  boolean extendsUnseenType() {
    List<TypeDefinition> types = lineage();
    return types.get(types.size() - 1).parentName != null;
  }

  /** The types that extend it, at any remove, and have their own binding of a name. */
  List<TypeDefinition> overriding(String binding) {
    List<TypeDefinition> found = overriders.get(binding);
    if (found == null) {
      found = new ArrayList<>();
      for (Unit other : scope.linker.index.extendingTypes()) {
        if (other.mayMention(binding)) {
          for (TypeDefinition type : scope.linker.scope(other).declarations().types.values()) {
            if (type.lineage().indexOf(this) > 0 && type.members().entities.containsKey(binding)) {
              found.add(type);
            }
          }
        }
      }
      overriders.put(binding, found);
    }
    return found;
  }

  Unit unit() {
    return unit;
  }

  private Type parentType() {
    return parentName == null ? Type.Unknown.INSTANCE : Types.derived(scope.find(parentName));
  }

  /** The definition of a type, if it is a derived one in the sources. */
  static @Nullable TypeDefinition of(Type type) {
    return type instanceof Type.Derived derived && derived.definition() instanceof TypeDefinition it
        ? it
        : null;
  }

  /** The type of the parent component of this name, if there is one. */
  @Nullable Type ancestor(String component) {
    for (TypeDefinition type : lineage()) {
      if (component.equals(type.parentName)) {
        return type.parentType();
      }
    }
    return null;
  }

  /** A component or specific binding, its own or inherited. */
  @Nullable Entity member(String memberName) {
    List<TypeDefinition> types = lineage();
    for (int at = 0; at < types.size(); at++) {
      Entity member = types.get(at).members().entities.get(memberName);
      if (member != null) {
        return member;
      }
    }
    return null;
  }

  static boolean isBinding(Entity member) {
    return member.isExternal && !member.has(Attribute.POINTER);
  }

  /** The specific bindings that a binding's name or an operator stands for. */
  List<Entity> bindings(String bindingName) {
    Set<Entity> found = new LinkedHashSet<>();
    for (TypeDefinition type : lineage()) {
      for (String specific : type.members().generics.getOrDefault(bindingName, Seq.of())) {
        addBinding(specific, found);
      }
    }
    if (found.isEmpty()) {
      addBinding(bindingName, found);
    }
    return Seq.copyOf(found);
  }

  private void addBinding(String specific, Set<Entity> found) {
    Entity member = member(specific);
    if (member != null && isBinding(member)) {
      found.add(member);
    }
  }

  @Override
  public Seq<Variable> components() {
    Seq<Variable> known = components;
    if (known == null) {
      List<Variable> all = new ArrayList<>();
      List<TypeDefinition> types = lineage();
      for (int at = types.size() - 1; at >= 0; at--) {
        for (Entity member : types.get(at).members().entities.values()) {
          if (!isBinding(member)) {
            all.add(member.variable());
          }
        }
      }
      known = Seq.copyOf(all);
      components = known;
    }
    return known;
  }

  @Override
  public boolean finalizable() {
    for (TypeDefinition type : lineage()) {
      if (!type.members().finalizers.isEmpty()) {
        return true;
      }
    }
    return false;
  }

  /** Its own FINAL procedures. */
  List<Routine> finalizers() {
    List<Routine> found = new ArrayList<>(0);
    for (String procedure : members().finalizers) {
      Routine routine = scope.specific(procedure);
      if (routine != null) {
        found.add(routine);
      }
    }
    return found;
  }

  @Override
  public String toString() {
    return name;
  }
}
