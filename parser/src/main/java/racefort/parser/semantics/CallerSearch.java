package racefort.parser.semantics;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import racefort.ir.Seq;
import racefort.parser.index.FileIndex;
import racefort.parser.index.ProgramIndex;
import racefort.parser.index.Unit;
import racefort.parser.syntax.StatementKind;

/** Finds the units that may call a procedure, by every name under which it is known. */
final class CallerSearch {
  private final Linker linker;
  private final Set<String> names = new HashSet<>();
  private final Deque<String> work = new ArrayDeque<>();
  private final Set<Unit> callers = new LinkedHashSet<>();

  CallerSearch(Linker linker) {
    this.linker = linker;
  }

  Set<Unit> callersOf(Unit callee) {
    Unit host = callee.parent();
    if (host != null && host.isProcedure() && !callee.isInterface()) {
      callers.add(host);
      callers.addAll(host.contained());
      return callers;
    }
    add(callee.name());
    while (!work.isEmpty()) {
      String name = work.remove();
      for (Unit unit : linker.index.mentioning(wordOf(name))) {
        if (ProgramIndex.inRivalPrograms(callee, unit)) {
          continue;
        }
        callers.add(unit);
        if (unit.givesOtherNames()) {
          addOtherNames(linker.scope(unit), name);
        }
      }
    }
    return callers;
  }

  /** The word that a use of a generic name shows: {@code cross} for {@code operator(.cross.)}. */
  private static String wordOf(String name) {
    int dot = name.indexOf('.');
    return dot < 0 ? name : name.substring(dot + 1, name.lastIndexOf('.'));
  }

  private void add(String name) {
    if (names.add(name)) {
      work.add(name);
    }
  }

  private void addOtherNames(Scope scope, String name) {
    for (String local : scope.imports().renamesOf(name)) {
      add(local);
    }
    Declarations declarations = scope.declarations();
    addGenerics(declarations, name);
    for (TypeDefinition type : declarations.types.values()) {
      addGenerics(type.members(), name);
      for (Entity member : type.members().entities.values()) {
        if (name.equals(Expressions.plainName(member.value))) {
          add(member.name);
        }
      }
    }
  }

  private void addGenerics(Declarations declarations, String specific) {
    for (Map.Entry<String, List<String>> generic : declarations.generics.entrySet()) {
      if (generic.getValue().contains(specific)) {
        String name = generic.getKey();
        if (name.indexOf('(') < 0 || name.indexOf('.') >= 0) {
          add(name);
        } else {
          addUsers(declarations.scope.unit());
        }
      }
    }
  }

  /** An operator's use shows no name, so all that can see its unit may call it. */
  private void addUsers(Unit defining) {
    Set<FileIndex> files = new LinkedHashSet<>(Seq.of(defining.index()));
    Deque<FileIndex> open = new ArrayDeque<>(files);
    while (!open.isEmpty()) {
      for (Unit unit : open.remove().units()) {
        callers.add(unit);
        if (unit.kind() == StatementKind.MODULE) {
          for (FileIndex file : linker.index.filesMentioning(unit.name())) {
            if (files.add(file)) {
              open.add(file);
            }
          }
        }
      }
    }
  }
}
