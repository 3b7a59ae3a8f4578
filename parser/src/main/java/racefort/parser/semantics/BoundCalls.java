package racefort.parser.semantics;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.ir.Expr;
import racefort.ir.Seq;
import racefort.ir.Type;
import racefort.parser.grammar.FortranParser.ArgumentsContext;
import racefort.parser.index.ProgramIndex;

/** Resolves a call through a binding or a procedure pointer component of an object. */
final class BoundCalls {
  private final Calls call;

  BoundCalls(Calls call) {
    this.call = call;
  }

  Expr throughComponent(
      Expr.Ref object, Entity component, Expr.Ref pointer, @Nullable ArgumentsContext list) {
    Seq<Expr.Argument> arguments = call.expressions.arguments(list);
    return call.indirect(
        pointer, component, withObject(object, component, component.signature(), arguments));
  }

  /** With no binding in sight, the call is an external one that is passed the object. */
  Expr throughBinding(Expr.Ref object, List<Entity> bindings, @Nullable ArgumentsContext list) {
    Seq<Expr.Argument> given = call.expressions.arguments(list);
    boolean specific = bindings.size() == 1 && bindings.get(0).name.equals(call.name);
    List<Entity> chosen = specific ? bindings : Seq.of();
    boolean standsIn = false;
    for (Overloads.Match match : Overloads.Match.values()) {
      if (chosen.isEmpty()) {
        chosen = choose(object, bindings, given, match);
        standsIn = match == Overloads.Match.TEMPLATE;
      }
    }
    List<Routine> targets = new ArrayList<>();
    for (Entity binding : chosen) {
      addTargets(object.type(), binding, call.expressions.names.scope(), targets);
    }
    if (targets.isEmpty()) {
      List<Expr.Argument> arguments = new ArrayList<>(given);
      arguments.add(0, new Expr.Argument(null, object));
      return Calls.external(
          object.designator() + "%" + call.name, Seq.copyOf(arguments), call.span);
    }
    Entity first = chosen.get(0);
    Seq<Expr.Argument> arguments = withObject(object, first, procedureOf(first), given);
    Expr.Call resolved = Calls.declared(call.name, targets, arguments, call.span);
    return standsIn ? Calls.untyped(resolved) : resolved;
  }

  private static List<Entity> choose(
      Expr.Ref object, List<Entity> bindings, Seq<Expr.Argument> given, Overloads.Match match) {
    Overloads.Best<Entity> best = new Overloads.Best<>();
    for (Entity binding : bindings) {
      Routine procedure = procedureOf(binding);
      if (procedure != null) {
        Seq<Expr.Argument> arguments = withObject(object, binding, procedure, given);
        best.offer(binding, Overloads.fit(procedure, arguments, match));
      }
    }
    return best.candidates();
  }

  /** The procedure that a binding names, or for a deferred one its interface. */
  static @Nullable Routine procedureOf(Entity binding) {
    if (binding.procedureInterface != null) {
      return binding.signature();
    }
    String target = Expressions.plainName(binding.value);
    return binding.table.scope.specific(target != null ? target : binding.name);
  }

  /** Adds what a binding may run for an object of a type: for CLASS, its overriders too. */
  static void addTargets(Type type, Entity binding, Scope from, List<Routine> targets) {
    Routine own = procedureOf(binding);
    boolean deferred = binding.procedureInterface != null;
    int before = targets.size();
    if (own != null && !deferred) {
      targets.add(own);
    }
    TypeDefinition definition = TypeDefinition.of(type);
    if (definition != null && type instanceof Type.Derived derived && derived.polymorphic()) {
      for (TypeDefinition extension : definition.overriding(binding.name)) {
        Entity overrider = extension.members().entities.get(binding.name);
        Routine target =
            overrider == null || overrider.procedureInterface != null
                ? null
                : procedureOf(overrider);
        if (target != null && !ProgramIndex.inRivalPrograms(extension.unit(), from.unit())) {
          targets.add(target);
        }
      }
    }
    if (own != null && targets.size() == before) {
      targets.add(own);
    }
  }

  static int passedPosition(Entity binding, Routine procedure) {
    return binding.passed == null ? 0 : Math.max(0, procedure.positionOf(binding.passed));
  }

  private static Seq<Expr.Argument> withObject(
      Expr.Ref object, Entity binding, @Nullable Routine procedure, Seq<Expr.Argument> given) {
    if (binding.noPass) {
      return given;
    }
    int position = procedure == null ? 0 : passedPosition(binding, procedure);
    List<Expr.Argument> arguments = new ArrayList<>(given);
    if (position == 0 || (position <= given.size() && given.get(position - 1).keyword() == null)) {
      arguments.add(position, new Expr.Argument(null, object));
    } else {
      arguments.add(new Expr.Argument(binding.passed, object));
    }
    return Seq.copyOf(arguments);
  }
}
