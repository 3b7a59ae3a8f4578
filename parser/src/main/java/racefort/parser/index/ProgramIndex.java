package racefort.parser.index;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import racefort.parser.openmp.DirectiveParser;
import racefort.parser.openmp.ParsedDirective;
import racefort.parser.syntax.StatementKind;

/** The units of all files, by name and by the names that they mention. Lists are in file order. */
public final class ProgramIndex {
  private final List<FileIndex> files;
  private final Map<String, List<Unit>> byName = new HashMap<>();
  private final Map<String, List<Unit>> byMention = new ConcurrentHashMap<>();
  private final List<Unit> withDirectives = new ArrayList<>();
  private final List<Unit> withDeclareTarget = new ArrayList<>();
  private final List<Unit> extendingTypes = new ArrayList<>();
  private boolean hasFinalProcedures;

  public ProgramIndex(List<FileIndex> files) {
    this.files = files;
    for (FileIndex file : files) {
      for (Unit unit : file.units) {
        add(unit);
      }
    }
  }

  private void add(Unit unit) {
    if (!unit.isInterface) {
      List<Unit> named = byName.get(unit.name());
      if (named == null) {
        named = new ArrayList<>(1);
        byName.put(unit.name(), named);
      }
      named.add(unit);
    }
    if ((unit.hasDirectives || unit.hasDeclareTarget) && unit.hasBody()) {
      withDirectives.add(unit);
    }
    if (unit.hasDeclareTarget) {
      withDeclareTarget.add(unit);
    }
    if (unit.extendsTypes) {
      extendingTypes.add(unit);
    }
    hasFinalProcedures |= unit.hasFinalProcedures;
  }

  public boolean hasFinalProcedures() {
    return hasFinalProcedures;
  }

  public List<FileIndex> files() {
    return files;
  }

  /** The units of a name, other than interface bodies. */
  public List<Unit> named(String name) {
    return byName.getOrDefault(name, List.of());
  }

  public List<Unit> withDirectives() {
    return withDirectives;
  }

  /** At least the units that hold a DECLARE TARGET directive. */
  public List<Unit> withDeclareTarget() {
    return withDeclareTarget;
  }

  /** At least the units that define an extended type. */
  public List<Unit> extendingTypes() {
    return extendingTypes;
  }

  /** At least the units whose own statements hold a name. */
  public List<Unit> mentioning(String name) {
    List<Unit> known = byMention.get(name);
    if (known == null) {
      known = List.copyOf(searchMentions(name));
      byMention.put(name, known);
    }
    return known;
  }

  private List<Unit> searchMentions(String name) {
    List<Unit> found = new ArrayList<>();
    for (FileIndex file : filesMentioning(name)) {
      for (Unit unit : file.units) {
        if (!unit.isInterface && unit.mayMention(name)) {
          found.add(unit);
        }
      }
    }
    return found;
  }

  /** At least the files that hold a name. */
  public List<FileIndex> filesMentioning(String name) {
    List<FileIndex> found = new ArrayList<>();
    for (FileIndex file : files) {
      if (file.mayMention(name)) {
        found.add(file);
      }
    }
    return found;
  }

  /** The files that have each clause on a REQUIRES directive. */
  public Map<String, List<FileIndex>> requirements() {
    Map<String, List<FileIndex>> clauses = new HashMap<>();
    for (FileIndex file : files) {
      for (int statement : file.requirements) {
        if (DirectiveParser.parseDeclarative(file.file(), statement)
            instanceof ParsedDirective.Requires requires) {
          for (String clause : requires.clauses()) {
            clauses.computeIfAbsent(clause, key -> new ArrayList<>()).add(file);
          }
        }
      }
    }
    return clauses;
  }

  /** The module or submodule of a name that is nearest to a unit. */
  public @Nullable Unit module(String name, StatementKind kind, Unit from) {
    List<Unit> all = named(name);
    // Where every file includes its own copy of a module, this spares each a look at all the
    // others.
    List<Unit> own = from.index().modules;
    Unit found = own.size() < all.size() ? moduleAmong(own, name, kind, from) : null;
    return found != null ? found : moduleAmong(all, name, kind, from);
  }

  private static @Nullable Unit moduleAmong(
      List<Unit> units, String name, StatementKind kind, Unit from) {
    List<Unit> candidates = new ArrayList<>(1);
    for (Unit unit : units) {
      boolean related = kind == StatementKind.MODULE || unit.ancestor.equals(from.ancestor);
      if (unit.kind() == kind && related && unit.name().equals(name)) {
        candidates.add(unit);
      }
    }
    return nearest(candidates, from);
  }

  /** The nearest external procedure of a name that is not another main program's own. */
  public @Nullable Unit external(String name, Unit from) {
    List<Unit> candidates = new ArrayList<>(1);
    for (Unit unit : named(name)) {
      boolean subprogram = unit.isProcedure() && unit.kind() != StatementKind.PROGRAM;
      if (subprogram && unit.parent() == null && !inRivalPrograms(unit, from)) {
        candidates.add(unit);
      }
    }
    return nearest(candidates, from);
  }

  /** Whether each is in a file with a main program, so that they are never linked together. */
  public static boolean inRivalPrograms(Unit one, Unit other) {
    return one.index() != other.index() && one.index().hasProgram && other.index().hasProgram;
  }

  /** The nearest by folder; of equally near ones, the first. */
  public static @Nullable Unit nearest(List<Unit> candidates, Unit from) {
    if (candidates.size() < 2) {
      return candidates.isEmpty() ? null : candidates.get(0);
    }
    Unit best = null;
    long bestNearness = Long.MIN_VALUE;
    for (Unit candidate : candidates) {
      long nearness = nearness(candidate, from);
      if (nearness > bestNearness) {
        best = candidate;
        bestNearness = nearness;
      }
    }
    return best;
  }

  private static long nearness(Unit candidate, Unit from) {
    if (candidate.index() == from.index()) {
      int distance = from.header() - candidate.header();
      return Long.MAX_VALUE - (distance >= 0 ? distance : (long) Integer.MAX_VALUE - distance);
    }
    List<String> there = candidate.index().folders();
    List<String> here = from.index().folders();
    int shared = 0;
    while (shared < Math.min(there.size(), here.size())
        && there.get(shared).equals(here.get(shared))) {
      shared++;
    }
    // In order of weight: no main program of its own, folders in common, few folders below those.
    long library = candidate.index().hasProgram ? 0 : 1;
    return (library << 40) + ((long) shared << 20) - there.size();
  }
}
