package racefort.parser.semantics;

import java.util.ArrayList;
import java.util.List;
import racefort.ir.Attribute;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.Procedure;
import racefort.ir.Seq;
import racefort.ir.Type;

/** Chooses among a generic's specific procedures by the type, kind and rank of the arguments. */
final class Overloads {
  /** How well arguments suit a procedure, the worst first. */
  enum Fit {
    NONE,
    /** A type, kind or rank is not known. */
    POSSIBLE,
    /** Both have a type that is out of sight, and all else suits. */
    LIKELY,
    ELEMENTAL,
    EXACT;

    Fit atMost(Fit other) {
      return compareTo(other) <= 0 ? this : other;
    }
  }

  /** What must match. Each is tried only when nothing fits by the one before. */
  enum Match {
    ALL,
    /** A compiler option may change the default kinds, and a directive may waive the ranks. */
    TYPE,
    /**
     * Only the number and names of the arguments, for a procedure that a template's loop makes. Its
     * copies for other types and ranks may have been left out, and they do the same.
     */
    TEMPLATE
  }

  /** Keeps the candidates that fit best. */
  static final class Best<T> {
    private final List<T> candidates = new ArrayList<>(1);
    private Fit fit = Fit.POSSIBLE;

    void offer(T candidate, Fit offered) {
      if (offered.compareTo(fit) > 0) {
        candidates.clear();
        fit = offered;
      }
      if (offered == fit) {
        candidates.add(candidate);
      }
    }

    List<T> candidates() {
      return candidates;
    }
  }

  private Overloads() {}

  static List<Routine> choose(List<Routine> specifics, List<Expr.Argument> arguments, Match match) {
    Best<Routine> best = new Best<>();
    for (Routine specific : specifics) {
      Fit fit = fit(specific, arguments, match);
      if (fit == Fit.EXACT) {
        return Seq.of(specific);
      }
      best.offer(specific, fit);
    }
    return best.candidates();
  }

  static Fit fit(Routine procedure, List<Expr.Argument> arguments, Match match) {
    if (match == Match.TEMPLATE && !procedure.unit().hasGeneratedName()) {
      return Fit.NONE;
    }
    List<Entity> dummies = procedure.dummyEntities();
    Expr[] actuals = new Expr[dummies.size()];
    for (int at = 0; at < arguments.size(); at++) {
      String keyword = arguments.get(at).keyword();
      int position = keyword == null ? at : procedure.positionOf(keyword);
      if (position < 0 || position >= actuals.length) {
        return Fit.NONE;
      }
      actuals[position] = arguments.get(at).value();
    }
    boolean elemental = procedure.has(Procedure.Trait.ELEMENTAL);
    Fit fit = elemental ? Fit.ELEMENTAL : Fit.EXACT;
    for (int at = 0; at < actuals.length && fit != Fit.NONE; at++) {
      Entity dummy = dummies.get(at);
      Expr actual = actuals[at];
      if (actual == null) {
        fit = dummy.has(Attribute.OPTIONAL) || !dummy.isDescribed() ? fit : Fit.NONE;
      } else if (match == Match.TEMPLATE) {
        fit = fit.atMost(dummy.rank() == actual.rank() ? Fit.LIKELY : Fit.POSSIBLE);
      } else {
        fit = fit.atMost(elemental ? Fit.EXACT : rankFit(dummy, actual, match));
        fit = fit == Fit.NONE ? fit : fit.atMost(typeFit(dummy, actual, match));
      }
    }
    return fit;
  }

  private static Fit rankFit(Entity dummy, Expr actual, Match match) {
    boolean known = !(actual.type() instanceof Type.Unknown) || isDeclared(actual);
    if (dummy.isAssumedRank() || (known && dummy.rank() == actual.rank())) {
      return Fit.EXACT;
    } else if (!known && actual.rank() > 0) {
      return dummy.rank() >= actual.rank() || !dummy.isDescribed() ? Fit.POSSIBLE : Fit.NONE;
    }
    return !known || match != Match.ALL || !dummy.isDescribed() ? Fit.POSSIBLE : Fit.NONE;
  }

  /** Whether it is a variable whose declaration is in sight, though perhaps not its type's. */
  private static boolean isDeclared(Expr actual) {
    return actual instanceof Expr.Ref ref
        && !(ref.last().home() instanceof Home.Unresolved)
        && !(ref.last().home() instanceof Home.Alias)
        && !Designator.isGuessed(ref);
  }

  private static Fit typeFit(Entity dummy, Expr actual, Match match) {
    Type given = actual.type();
    if (dummy.isProcedure()) {
      return given instanceof Type.Callable
          ? Fit.LIKELY
          : given instanceof Type.Unknown ? Fit.POSSIBLE : Fit.NONE;
    }
    Type wanted = dummy.dataType();
    if (wanted instanceof Type.Unknown && dummy.typeSyntax != null) {
      return unseenFit(dummy.typeSyntax, actual);

    } else if (wanted instanceof Type.Unknown || given instanceof Type.Unknown) {
      return Fit.POSSIBLE;
    } else if (wanted instanceof Type.Intrinsic intrinsic) {
      if (!given.is(intrinsic.category())) {
        return Fit.NONE;
      } else if (intrinsic.kind() == 0 || Types.kindOf(given) == 0) {
        return Fit.POSSIBLE;
      }
      return intrinsic.kind() == Types.kindOf(given)
          ? Fit.EXACT
          : match != Match.ALL ? Fit.POSSIBLE : Fit.NONE;
    } else if (wanted instanceof Type.Derived derived) {
      return given instanceof Type.Derived other ? derivedFit(derived, other) : Fit.NONE;
    }
    return given instanceof Type.Text ? Fit.EXACT : Fit.NONE;
  }

  /** For a dummy of any type, or of a derived type whose definition is out of sight. */
  private static Fit unseenFit(TypeSyntax wanted, Expr actual) {
    Type given = actual.type();
    if (wanted.isUnlimited()) {
      return Fit.LIKELY;
    } else if (given instanceof Type.Unknown) {
      return isDeclared(actual) ? Fit.LIKELY : Fit.POSSIBLE;
    }
    TypeDefinition definition = TypeDefinition.of(given);
    boolean may =
        definition != null ? definition.extendsUnseenType() : given instanceof Type.Derived;
    return may ? Fit.POSSIBLE : Fit.NONE;
  }

  private static Fit derivedFit(Type.Derived wanted, Type.Derived given) {
    TypeDefinition definition = TypeDefinition.of(given);
    TypeDefinition base = wanted.polymorphic() ? TypeDefinition.of(wanted) : null;
    if (wanted.definition() == given.definition()
        || (base != null && definition != null && definition.lineage().contains(base))) {
      return Fit.EXACT;
    }
    // SEQUENCE and BIND(C) types may be defined twice.
    return wanted.definition().name().equals(given.definition().name()) ? Fit.POSSIBLE : Fit.NONE;
  }
}
