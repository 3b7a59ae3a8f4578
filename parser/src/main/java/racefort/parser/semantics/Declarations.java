package racefort.parser.semantics;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import racefort.ir.Attribute;
import racefort.ir.Seq;
import racefort.ir.Stmt;
import racefort.ir.Variable;
import racefort.parser.grammar.FortranParser.ArgumentsContext;
import racefort.parser.grammar.FortranParser.AssignmentContext;
import racefort.parser.grammar.FortranParser.ExprContext;
import racefort.parser.index.Unit;

/**
 * What one scope or derived type declares, parsed but not lowered. It does not change once {@link
 * DeclarationReader} has filled it.
 */
final class Declarations {
  final Scope scope;
  final boolean ofType;

  /** Variables, constants, external procedures; in a type, components and specific bindings. */
  final Map<String, Entity> entities = new LinkedHashMap<>();

  final Map<String, TypeDefinition> types = new LinkedHashMap<>();
  final Map<String, Unit> contained = new HashMap<>();
  final Map<String, Unit> interfaces = new HashMap<>();

  /** The names of each generic's specific procedures or bindings. */
  final Map<String, List<String>> generics = new LinkedHashMap<>();

  final Map<String, List<String>> namelists = new HashMap<>();
  final Map<String, List<Entity>> commons = new HashMap<>();
  final List<ArgumentsContext> equivalences = new ArrayList<>(0);

  /** The assignments that may define a statement function, by its name. */
  final Map<String, AssignmentContext> statementFunctions = new HashMap<>();

  final Map<String, Boolean> access = new HashMap<>();
  final Map<Character, TypeSyntax> implicitRules = new HashMap<>();
  final List<Entity> dummies = new ArrayList<>();

  /** The names in its DECLARE TARGET directives; a bare one names the unit. */
  final List<String> declaredTargets = new ArrayList<>(0);

  /** The names in a type's FINAL statements. */
  final List<String> finalizers = new ArrayList<>(0);

  final List<Stmt> failures = new ArrayList<>(0);
  final Set<String> namesInFailures = new HashSet<>();
  final StorageLayout layout = new StorageLayout(this);
  @Nullable Entity result;
  boolean implicitNone;
  boolean savesAll;
  boolean bindsC;

  /** By the position of their values; guarded by the declaration lock. */
  private @Nullable TreeMap<Integer, Entity> waitingConstants;

  Declarations(Scope scope, boolean ofType) {
    this.scope = scope;
    this.ofType = ofType;
  }

  /** The entity of a name, which is made if this is the first statement to name it. */
  Entity entity(Token name) {
    String text = name.getText();
    Entity entity = entities.get(text);
    if (entity == null) {
      entity = new Entity(this, text, name);
      entities.put(text, entity);
    }
    return entity;
  }

  /** The names in which its declarations' expressions are resolved. */
  Names names() {
    if (!ofType) {
      return scope;
    }
    Map<String, Entity> parameters = new HashMap<>();
    for (Entity entity : entities.values()) {
      if (entity.isTypeParameter) {
        parameters.put(entity.name, entity);
      }
    }
    return scope.with(parameters);
  }

  /** What a name stands for by this scope's own statements. */
  @Nullable Symbol own(String name) {
    List<String> specifics = generics.get(name);
    if (specifics != null) {
      return new Generic(Seq.of(new Generic.Listing(scope, specifics)), types.get(name));
    }
    Entity entity = entities.get(name);
    Routine procedure = procedure(name);
    if (procedure != null && (entity == null || !(entity.isIndirect() || entity.isResult))) {
      return procedure;
    } else if (entity != null) {
      return entity;
    }
    List<String> members = namelists.get(name);
    return members != null ? new Symbol.Namelist(scope, members) : types.get(name);
  }

  /** The contained subprogram or interface body of a name. */
  @Nullable Routine procedure(String name) {
    Unit unit = contained.get(name);
    unit = unit != null ? unit : interfaces.get(name);
    return unit == null ? null : scope.linker.routine(unit);
  }

  boolean isPublic(String name) {
    Boolean stated = access.get(name);
    return stated != null ? stated : !scope.unit().isPrivateByDefault();
  }

  /** The variables that it declares, other than dummies, a result and constants. */
  List<Variable> locals() {
    List<Variable> locals = new ArrayList<>();
    for (Entity entity : entities.values()) {
      boolean data = !entity.isProcedure() || entity.has(Attribute.POINTER);
      if (data
          && entity.dummyPosition < 0
          && entity != result
          && !entity.has(Attribute.PARAMETER)
          && scope.find(entity.name) == entity) {
        locals.add(entity.variable());
      }
    }
    return locals;
  }

  /** Lowers, in order, the constants that are given values before a place. */
  void lowerConstantsBefore(ExprContext place) {
    if (waitingConstants == null) {
      waitingConstants = new TreeMap<>();
      for (Entity entity : entities.values()) {
        if (entity.has(Attribute.PARAMETER) && entity.value != null) {
          waitingConstants.put(entity.value.start.getStartIndex(), entity);
        }
      }
    }
    while (!waitingConstants.isEmpty()
        && waitingConstants.firstKey() < place.start.getStartIndex()) {
      waitingConstants.pollFirstEntry().getValue().variable();
    }
  }

  /** Lowers every declaration, for the problems that this reports. */
  void lowerAll() {
    for (Entity entity : entities.values()) {
      entity.variable();
    }
    for (TypeDefinition type : types.values()) {
      type.members().lowerAll();
    }
  }
}
