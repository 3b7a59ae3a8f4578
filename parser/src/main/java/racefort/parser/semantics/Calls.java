package racefort.parser.semantics;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.ir.Callee;
import racefort.ir.Expr;
import racefort.ir.Procedure;
import racefort.ir.Seq;
import racefort.ir.Span;
import racefort.ir.Type;
import racefort.parser.grammar.FortranParser.ArgumentsContext;
import racefort.parser.grammar.FortranParser.DesignatorContext;
import racefort.parser.syntax.Lexeme;
import racefort.parser.syntax.SyntaxFailure;

/** Resolves one call of a name: a procedure of any sort, a generic or a structure constructor. */
final class Calls {
  final Expressions expressions;
  final String name;
  final Span span;
  private final boolean isFunction;

  Calls(Expressions expressions, String name, Span span, boolean isFunction) {
    this.expressions = expressions;
    this.name = name;
    this.span = span;
    this.isFunction = isFunction;
  }

  /** The procedure that a bare name stands for, unless it is data or reached indirectly. */
  static @Nullable Callee procedureNamed(String name, @Nullable Symbol symbol, Names names) {
    Routine routine = null;
    if (symbol instanceof Entity entity) {
      if (!entity.isProcedure() || entity.isIndirect()) {
        return null;
      } else if (entity.isIntrinsic) {
        return new Callee.Intrinsic(entity.name);
      }
      routine = entity.table.scope.specific(entity.name);
      if (routine == null) {
        return new Callee.External(entity.name);
      }
    } else if (symbol instanceof Routine declared) {
      routine = declared;
    } else if (symbol instanceof Generic generic) {
      routine = generic.specificNamed(name);
    } else if (symbol instanceof Symbol.BuiltIn builtIn) {
      return IntrinsicModules.callee(builtIn.name());
    }
    return routine == null ? null : new Callee.Declared(name, Seq.of(routine.definition()));
  }

  Expr named(@Nullable Symbol symbol, DesignatorContext tree) {
    // A constructor's type parameters come before its components.
    ArgumentsContext list =
        tree.parts.isEmpty() ? null : tree.parts.get(tree.parts.size() - 1).list;
    boolean constructs = Types.derived(symbol) instanceof Type.Derived;
    if (tree.parts.size() > (constructs ? 2 : 1) || (list == null && isFunction)) {
      throw new SyntaxFailure("'" + name + "' is a procedure or a type, and has no parts");
    }
    if (list != null && isFunction && (symbol == null || symbol instanceof Entity)) {
      StatementFunctions.Definition function =
          StatementFunctions.find(name, symbol, expressions.names.scope());
      if (function != null) {
        return expressions.statementFunctions.inline(function, list, expressions);
      }
    }
    Seq<Expr.Argument> arguments = expressions.arguments(list);
    if (symbol instanceof Routine routine) {
      return declared(name, Seq.of(routine), arguments, span);
    } else if (symbol instanceof Generic generic) {
      return generic(generic, arguments);
    } else if (symbol instanceof Entity entity) {
      return entity(entity, arguments, tree);
    } else if (symbol instanceof Symbol.BuiltIn builtIn) {
      return IntrinsicModules.call(builtIn.name(), arguments, span);
    } else if (symbol instanceof Symbol.Missing missing) {
      return external(missing.original(), arguments, span);
    } else if (symbol instanceof Symbol.Named named) {
      return indirect(Designator.whole(named.variable(), Lexeme.span(tree.name)), null, arguments);
    }
    return constructs ? constructor(symbol, arguments) : implicit(name, null, arguments);
  }

  private Expr constructor(@Nullable Symbol type, Seq<Expr.Argument> arguments) {
    List<Expr> items = new ArrayList<>(arguments.size());
    for (Expr.Argument argument : arguments) {
      items.add(argument.value());
    }
    return new Expr.Constructor(Seq.copyOf(items), Types.derived(type), 0, span);
  }

  private Expr generic(Generic generic, Seq<Expr.Argument> arguments) {
    List<Routine> specifics = generic.specifics();
    List<Routine> chosen = Overloads.choose(specifics, arguments, Overloads.Match.ALL);
    if (chosen.isEmpty() && generic.type != null) {
      return constructor(generic, arguments);
    } else if (chosen.isEmpty() && Intrinsics.exists(name, isFunction)) {
      return Intrinsics.call(name, arguments, span);
    }
    chosen =
        chosen.isEmpty() ? Overloads.choose(specifics, arguments, Overloads.Match.TYPE) : chosen;
    if (!chosen.isEmpty()) {
      return declared(name, chosen, arguments, span);
    }
    chosen = Overloads.choose(specifics, arguments, Overloads.Match.TEMPLATE);
    return chosen.isEmpty()
        ? external(name, arguments, span)
        : untyped(declared(name, chosen, arguments, span));
  }

  private Expr entity(Entity entity, Seq<Expr.Argument> arguments, DesignatorContext tree) {
    if (entity.isIndirect()) {
      return indirect(
          Designator.whole(entity.variable(), Lexeme.span(tree.name)), entity, arguments);
    } else if (entity.isIntrinsic) {
      return Intrinsics.call(entity.name, arguments, span);
    }
    Routine signature = entity.signature();
    if (signature == null) {
      return implicit(entity.name, entity, arguments);
    }
    Routine linked = entity.table.scope.linker.external(entity.name, entity.table.scope.unit());
    Callee callee = new Callee.Declared(entity.name, Seq.of(linked != null ? linked : signature));
    return typedBy(Seq.of(signature), callee, arguments, span);
  }

  /** A call of a procedure with no explicit interface. */
  private Expr implicit(String called, @Nullable Entity entity, Seq<Expr.Argument> arguments) {
    boolean mayBeIntrinsic = entity == null || !entity.isExternal;
    if (mayBeIntrinsic && Intrinsics.isStandard(called, isFunction)) {
      return Intrinsics.call(called, arguments, span);
    } else if (IntrinsicModules.isOpenMpName(called)) {
      return IntrinsicModules.call(called, arguments, span);
    }
    Scope scope = expressions.names.scope();
    Routine linked = scope.linker.external(called, scope.unit());
    if (linked != null && (linked.kind() == Procedure.Kind.FUNCTION) != isFunction) {
      linked = null;
    }
    if (linked == null && mayBeIntrinsic && Intrinsics.exists(called, isFunction)) {
      return Intrinsics.call(called, arguments, span);
    }
    Type type = null;
    if (isFunction && entity != null) {
      type = entity.dataType();
    } else if (isFunction && !scope.undeclared().mayBeSupplied(called)) {
      type = scope.undeclared().implicitType(called);
    }
    Callee callee =
        linked == null ? new Callee.External(called) : new Callee.Declared(called, Seq.of(linked));
    return new Expr.Call(callee, arguments, type == null ? Type.Unknown.INSTANCE : type, 0, span);
  }

  /** A call through a dummy procedure, a procedure pointer or such a component. */
  Expr.Call indirect(Expr.Ref pointer, @Nullable Entity entity, Seq<Expr.Argument> arguments) {
    Callee callee = new Callee.Indirect(pointer);
    if (pointer.type() instanceof Type.Callable callable
        && callable.signature() instanceof Routine signature) {
      return typedBy(Seq.of(signature), callee, arguments, span);
    }
    Type type = isFunction && entity != null ? entity.dataType() : Type.Unknown.INSTANCE;
    return new Expr.Call(callee, arguments, type, 0, span);
  }

  static Expr.Call external(String name, Seq<Expr.Argument> arguments, Span span) {
    return new Expr.Call(new Callee.External(name), arguments, Type.Unknown.INSTANCE, 0, span);
  }

  /** For when the candidates only stand in for the callee, whose result may differ. */
  static Expr.Call untyped(Expr.Call call) {
    return new Expr.Call(call.callee(), call.arguments(), Type.Unknown.INSTANCE, 0, call.span());
  }

  /** A call of one of some procedures, each replaced by its definition if that is in sight. */
  static Expr.Call declared(
      String name, List<Routine> signatures, Seq<Expr.Argument> arguments, Span span) {
    Set<Procedure> definitions = new LinkedHashSet<>();
    for (Routine signature : signatures) {
      definitions.add(signature.definition());
    }
    Callee callee = new Callee.Declared(name, Seq.copyOf(definitions));
    Routine first = signatures.get(0);
    boolean renames = definitions.size() == 1 && !definitions.contains(first);
    return typedBy(signatures, callee, renames ? rekeyed(first, arguments) : arguments, span);
  }

  /** An interface may name the dummies differently from the definition. */
  private static Seq<Expr.Argument> rekeyed(Routine signature, Seq<Expr.Argument> arguments) {
    List<Expr.Argument> rekeyed = new ArrayList<>(arguments.size());
    for (Expr.Argument argument : arguments) {
      int position = argument.keyword() == null ? -1 : signature.positionOf(argument.keyword());
      List<Entity> dummies = position < 0 ? Seq.of() : signature.definition().dummyEntities();
      rekeyed.add(
          position >= 0 && position < dummies.size()
              ? new Expr.Argument(dummies.get(position).name, argument.value())
              : argument);
    }
    return Seq.copyOf(rekeyed);
  }

  /** A call with the type and rank on which some signatures agree. */
  static Expr.Call typedBy(
      List<Routine> signatures, Callee callee, Seq<Expr.Argument> arguments, Span span) {
    Type type = null;
    int rank = 0;
    for (Routine signature : signatures) {
      Entity result = signature.kind() == Procedure.Kind.FUNCTION ? signature.resultEntity() : null;
      if (result == null) {
        return new Expr.Call(callee, arguments, Type.Unknown.INSTANCE, 0, span);
      }
      Type own = result.isProcedure() ? result.variable().type() : result.dataType();
      int ownRank =
          signature.has(Procedure.Trait.ELEMENTAL) ? Intrinsics.maxRank(arguments) : result.rank();
      if (type != null && rank != ownRank) {
        return new Expr.Call(callee, arguments, Type.Unknown.INSTANCE, 0, span);
      }
      type = type == null ? own : Types.common(type, own);
      rank = ownRank;
    }
    // A length that is no constant is in terms of the callee's dummies.
    if (type instanceof Type.Text text && Constants.valueOf(text.length()) == Constants.UNKNOWN) {
      type = Types.ANY_TEXT;
    }
    return new Expr.Call(
        callee, arguments, type == null ? Type.Unknown.INSTANCE : type, rank, span);
  }
}
