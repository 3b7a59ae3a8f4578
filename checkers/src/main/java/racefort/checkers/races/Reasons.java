package racefort.checkers.races;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import racefort.dataflow.effects.Access;
import racefort.dataflow.races.Conflict;
import racefort.dataflow.races.Protection;
import racefort.dataflow.races.Region;
import racefort.dataflow.sharing.DataSharing;
import racefort.dataflow.symbolic.Scope;
import racefort.dataflow.symbolic.Step;
import racefort.ir.Attribute;
import racefort.ir.Clause;
import racefort.ir.Home;
import racefort.ir.Leaf;
import racefort.ir.Overlay;
import racefort.ir.Procedure;
import racefort.ir.Stmt;
import racefort.ir.Stmts;
import racefort.ir.Variable;

/** Phrases that say why storage is shared and how an access is protected. */
final class Reasons {
  private Reasons() {}

  /** For the label on the construct. */
  static String whyShared(Race race) {
    Stmt construct = race.region.scope().stmt();
    if (race.isReachedByAssociation()) {
      return "this " + Stmts.describe(construct) + " makes the calls";
    }
    Variable named = race.write.spelling().base();
    DataSharing.Entry entry = race.sharing.get().entry(named);
    String name = Race.quote(named.name());
    if (!named.equals(race.variable)) {
      return name + " stands for " + race.name + ", which is shared here";
    }
    Scope copy = race.write.location().root().scope();
    if (copy != null && copy.is(Leaf.TARGET)) {
      return name
          + " is firstprivate on target: one copy for the whole region, which its "
          + race.runner()
          + "s share";
    }
    return switch (entry.reason()) {
      case LISTED, OTHER_LEAF ->
          entry.clause() != null && entry.clause().kind() == Clause.Kind.SHARED
              ? name + " is listed as shared here"
              : name + " is shared here";
      case DEFAULT_CLAUSE -> name + " is shared here by the default clause";
      default ->
          name
              + (race.isConcurrentLoop()
                  ? " has no locality here"
                  : " is shared here, since no clause says otherwise");
    };
  }

  /** What kind of static variable it is. */
  static String storageOf(Variable variable) {
    Overlay overlay = variable.overlay();
    if (overlay != null && overlay.isCommon()) {
      return "a member of COMMON " + overlay.area();
    } else if (variable.home() instanceof Home.Module module) {
      return "a variable of module " + module.name();
    }
    Procedure owner = variable.owner();
    return (variable.has(Attribute.SAVE) ? "a saved variable" : "a variable")
        + (owner == null ? "" : " of " + owner.name());
  }

  /** {@code prefix} and how an access is protected, or nothing if it is not. */
  static String protectionOf(Access access, Region region, String prefix) {
    List<Scope> sections = Protection.sections(access, region);
    if (access.is(Access.Manner.ATOMIC)) {
      return prefix + "atomically";
    } else if (!sections.isEmpty()) {
      String name = Protection.nameOf(sections.get(0));
      return prefix
          + (sections.get(0).is(Leaf.ORDERED)
              ? "in an ordered block"
              : name.isEmpty()
                  ? "in the unnamed critical section"
                  : "in critical section " + Race.quote(name));
    }
    return access.locks().isEmpty()
        ? ""
        : prefix + "under lock " + Race.quote(access.locks().get(0).lock().designator());
  }

  /** Such as "i=1 reads a(2), which i=2 writes", or empty. */
  static String collision(Race race) {
    Conflict.Witness witness = race.conflict.witness();
    if (witness == null) {
      return "";
    }
    String element = race.write.location().designator();
    boolean plain =
        race.write.location().steps().stream().filter(Step.Section.class::isInstance).count() == 1
            && race.write.location().steps().get(race.write.location().steps().size() - 1)
                instanceof Step.Section section
            && section.extents().size() == witness.element().size();
    if (plain) {
      element +=
          witness.element().stream()
              .map(index -> index == null ? ":" : index.toString())
              .collect(Collectors.joining(",", "(", ")"));
    }
    return iteration(witness.other())
        + (race.other.writes() ? " writes " : " reads ")
        + element
        + ", which "
        + iteration(witness.writer())
        + " writes"
        + (race.other.writes() ? " too" : "");
  }

  private static String iteration(Map<String, Long> indices) {
    String text =
        indices.entrySet().stream()
            .map(index -> index.getKey() + "=" + index.getValue())
            .collect(Collectors.joining(", "));
    return indices.size() > 1 ? "(" + text + ")" : text;
  }
}
