package racefort.parser.semantics;

import java.util.EnumSet;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import racefort.ir.Attribute;
import racefort.ir.Type;
import racefort.ir.Variable;
import racefort.parser.grammar.FortranParser.ArgumentsContext;
import racefort.parser.grammar.FortranParser.ExprContext;
import racefort.parser.grammar.FortranParser.LengthContext;
import racefort.parser.index.Unit;

/**
 * A name with all that one scope's statements say of it. {@link DeclarationReader} fills it in, and
 * {@link VariableBuilder} lowers it on first use.
 */
final class Entity implements Symbol {
  private static final int DEEP = 32;

  final Declarations table;
  final String name;
  final Set<Attribute> attributes = EnumSet.noneOf(Attribute.class);

  /** Its name in its type declaration, or else in the first statement that has it. */
  Token place;

  /** False if it is only given attributes that an imported or host name may be given too. */
  boolean declared;

  @Nullable TypeSyntax typeSyntax;
  @Nullable LengthContext length;
  @Nullable ArgumentsContext shape;

  /** A RANK attribute's list. */
  @Nullable ArgumentsContext rank;

  /** What follows {@code =} or {@code =>}; for a binding, its procedure. */
  @Nullable ExprContext value;

  /** What PROCEDURE has in parentheses. */
  @Nullable ExprContext procedureInterface;

  int dummyPosition = -1;
  boolean isResult;
  boolean isExternal;
  boolean isIntrinsic;
  boolean isTypeParameter;
  boolean isCrayPointer;
  boolean isEquivalenced;
  boolean noPass;

  /** The dummy that PASS names. */
  @Nullable String passed;

  @Nullable String commonBlock;
  int commonPosition;

  /** For an enumerator: the last one that is given a value, and how many it comes after that. */
  @Nullable Entity enumeratorBase;

  int enumeratorOffset = -1;

  private volatile @Nullable Variable variable;
  private @Nullable VariableBuilder builder;

  Entity(Declarations table, String name, Token place) {
    this.table = table;
    this.name = name;
    this.place = place;
  }

  boolean has(Attribute attribute) {
    return attributes.contains(attribute);
  }

  /** Whether it is declared to be a procedure, by any means. */
  boolean isProcedure() {
    return isExternal || isIntrinsic || table.interfaces.containsKey(name);
  }

  /** Whether a call of it would go through a dummy argument or a pointer. */
  boolean isIndirect() {
    return dummyPosition >= 0 || has(Attribute.POINTER);
  }

  /** Whether nothing but a call would tell it from an external procedure. */
  boolean mayBeExternal() {
    return !isIndirect() && !isIntrinsic && shape == null && value == null && commonBlock == null;
  }

  /** Its explicit interface, if it is a procedure that has one. */
  @Nullable Routine signature() {
    Unit body = table.interfaces.get(name);
    if (body != null) {
      return table.scope.linker.routine(body);
    }
    String interfaceName = Expressions.plainName(procedureInterface);
    if (interfaceName == null || table.scope.find(interfaceName) instanceof Entity) {
      return null;
    }
    return table.scope.specific(interfaceName);
  }

  Variable variable() {
    Variable known = variable;
    if (known != null) {
      return known;
    }
    synchronized (table.scope.linker.declarationLock) {
      known = variable;
      if (known == null) {
        VariableBuilder building = builder();
        if (building.hasStarted()) {
          return building.provisional();
        }
        known = build(building);
        variable = known;
      }
      return known;
    }
  }

  /** False if its declaration must be out of sight, since it has no type of any sort. */
  boolean isDescribed() {
    return typeSyntax != null || isProcedure() || !(dataType() instanceof Type.Unknown);
  }

  /** Each constant may be defined by the one before; a long run is lowered from its start. */
  private Variable build(VariableBuilder building) {
    Linker linker = table.scope.linker;
    try {
      if (++linker.declarationDepth > DEEP && has(Attribute.PARAMETER) && value != null) {
        table.lowerConstantsBefore(value);
      }
      return building.build();
    } finally {
      linker.declarationDepth--;
    }
  }

  boolean isAssumedRank() {
    return shape != null && shape.items.size() == 1 && shape.items.get(0).anyRank != null;
  }

  int rank() {
    if (shape == null) {
      return rank == null ? 0 : variable().rank();
    }
    return isAssumedRank() ? 0 : shape.items.size();
  }

  /** The type that it has as data or, if it is a function without an interface, returns. */
  Type dataType() {
    synchronized (table.scope.linker.declarationLock) {
      return builder().dataType();
    }
  }

  /** Only for one who holds the declaration lock. */
  VariableBuilder builder() {
    if (builder == null) {
      builder = new VariableBuilder(this);
    }
    return builder;
  }
}
