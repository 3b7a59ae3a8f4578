package racefort.parser.semantics;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import racefort.ir.Attribute;
import racefort.ir.Attributes;
import racefort.ir.Home;
import racefort.ir.Seq;
import racefort.ir.Span;
import racefort.ir.Type;
import racefort.ir.Variable;
import racefort.parser.index.Words;
import racefort.parser.syntax.StatementKind;

/** The variables of one scope that no statement in sight declares: implicit or unresolved ones. */
final class UndeclaredNames {
  /** A missing module or include whose name starts with a key has only names that start so. */
  private static final String[][] LIBRARY_PREFIXES = {
    {"mpi", "mpi_", "mpix_", "pmpi_"},
    {"netcdf", "nf_", "nf90_", "nc"},
    {"hdf5", "h5", "hid_t", "hsize_t", "hssize_t", "size_t"},
    {"openacc", "acc_", "openacc_"},
    {"fftw", "fftw", "dfftw_", "sfftw_", "c_fftw"},
    {"omp_lib", "omp_", "openmp_"}
  };

  private final Scope scope;
  private final Map<String, Variable> variables = new ConcurrentHashMap<>(2);

  /** Without those that only an internal procedure has asked for so far. */
  private final Map<String, Variable> usedHere = new ConcurrentHashMap<>(2);

  private volatile @Nullable Map<String, Integer> firstUses;
  private volatile @Nullable Set<String> missing;

  UndeclaredNames(Scope scope) {
    this.scope = scope;
  }

  /** The variable that an undeclared name stands for in this scope's own statements. */
  Variable variable(String name) {
    Scope host = scope.host();
    if (scope.isBlock() && host != null && !suppliesHere(name)) {
      return host.undeclared().variable(name);
    }
    Variable variable = usedHere.get(name);
    if (variable == null) {
      variable = resolve(name);
      usedHere.put(name, variable);
    }
    return variable;
  }

  private Variable resolve(String name) {
    Scope supplier = supplier(name);
    if (supplier != null) {
      return supplier.undeclared().unresolved(name);
    }
    Scope host = scope.unit().isInterface() ? null : scope.host();
    if (host != null && host.owner() != null && host.undeclared().firstUses().containsKey(name)) {
      return host.undeclared().resolve(name);
    }
    Type type = implicitType(name);
    if (type == null) {
      return unresolved(name);
    }
    Set<Attribute> attributes = scope.declarations().savesAll ? Set.of(Attribute.SAVE) : Set.of();
    return intern(
        new Variable(
            name,
            type,
            Seq.of(),
            Attributes.of(attributes),
            scope.home(),
            firstUse(name),
            null,
            null));
  }

  Variable unresolved(String name) {
    return unresolved(name, firstUse(name));
  }

  /** The one variable that stands for an unresolved name here. */
  Variable unresolved(String name, Span place) {
    Type type = Type.Unknown.INSTANCE;
    return intern(
        new Variable(
            name, type, Seq.of(), Attributes.NONE, new Home.Unresolved(), place, null, null));
  }

  private Variable intern(Variable made) {
    Variable known = variables.putIfAbsent(made.name(), made);
    return known != null ? known : made;
  }

  /** The implicitly typed variables that this scope's lowered statements have used and own. */
  List<Variable> implicitLocals() {
    List<Variable> locals = new ArrayList<>();
    for (Variable variable : new TreeMap<>(usedHere).values()) {
      if (variable.home() instanceof Home.Local local && local.owner() == scope.owner()) {
        locals.add(variable);
      }
    }
    return locals;
  }

  /** The type that a name's first letter gives it; null under IMPLICIT NONE. */
  @Nullable Type implicitType(String name) {
    char letter = name.charAt(0);
    for (Scope above = scope; above != null; above = above.host()) {
      Declarations declarations = above.declarations();
      TypeSyntax rule = declarations.implicitRules.get(letter);
      if (rule != null) {
        return rule.type(above);
      } else if (declarations.implicitNone) {
        return null;
      } else if (above.unit().isInterface() || above.unit().kind() == StatementKind.SUBMODULE) {
        break;
      }
    }
    return letter >= 'i' && letter <= 'n' ? Type.Intrinsic.INTEGER : Type.Intrinsic.REAL;
  }

  boolean allowsImplicitTypes() {
    return implicitType("a") != null
        || implicitType("i") != null
        || !scope.declarations().implicitRules.isEmpty();
  }

  /** Whether something out of sight may declare a name. */
  boolean mayBeSupplied(String name) {
    return supplier(name) != null;
  }

  private @Nullable Scope supplier(String name) {
    for (Scope above = scope; above != null; above = above.host()) {
      if (above.undeclared().suppliesHere(name)) {
        return above;
      }
    }
    return null;
  }

  private boolean suppliesHere(String name) {
    Set<String> sources = missing;
    if (sources == null) {
      sources = new HashSet<>(scope.imports().missingSources(new Imports.Walk()));
      if (scope.unit().kind() == StatementKind.SUBMODULE && scope.host() == null) {
        sources.add(scope.unit().ancestor());
      }
      missing = sources;
    }
    for (String source : sources) {
      if (maySupply(source, name)) {
        return true;
      }
    }
    return scope.declarations().namesInFailures.contains(name);
  }

  private static boolean maySupply(String source, String name) {
    for (String[] library : LIBRARY_PREFIXES) {
      if (isLibrary(source, library[0])) {
        for (int at = 1; at < library.length; at++) {
          if (name.startsWith(library[at])) {
            return true;
          }
        }
        return false;
      }
    }
    return true;
  }

  /**
   * Such as {@code mpi}, {@code mpi_f08}, {@code mpif.h} or {@code fftw3.f03}; not {@code
   * mpi_util}.
   */
  private static boolean isLibrary(String source, String library) {
    int dot = source.indexOf('.');
    String stem = dot < 0 ? source : source.substring(0, dot);
    return stem.startsWith(library)
        && (stem.length() <= library.length() + 1 || stem.equals(library + "_f08"));
  }

  private Span firstUse(String name) {
    Integer at = firstUses().get(name);
    return at == null ? scope.unit().span() : scope.unit().file().span(at, at + name.length());
  }

  private Map<String, Integer> firstUses() {
    Map<String, Integer> known = firstUses;
    if (known == null) {
      known = Words.firstUses(scope.unit());
      firstUses = known;
    }
    return known;
  }
}
