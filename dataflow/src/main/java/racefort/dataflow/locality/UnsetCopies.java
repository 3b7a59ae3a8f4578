package racefort.dataflow.locality;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.dataflow.effects.Doubt;
import racefort.dataflow.sharing.DataSharing;
import racefort.ir.Procedure;
import racefort.ir.Span;
import racefort.ir.Type;
import racefort.ir.Variable;

/** Finds the private copies that are read before they are set. */
public final class UnsetCopies {
  /** Why the copy has no value. */
  public enum Cause {
    NEVER_SET,
    /** It is updated, starting from nothing. */
    UPDATED,
    /** An iteration expects what an earlier one stored. */
    CARRIED,
    /** One thread sets its own copy. */
    ONE_THREAD,
    /** It is set under a condition and read regardless. */
    SOMETIMES,
    /** It is lastprivate, and only the iterations whose data pass a test set it. */
    LAST_MATCH,
    /** It is a thread's share of a reduction, and is stored as if it were the total so far. */
    RUNNING_TOTAL
  }

  /**
   * One copy and its first such read.
   *
   * @param store where the construct sets the copy on other paths
   * @param original where the original gets the value that the copy lacks
   * @param stored whether the construct may store to the copy at all
   * @param partOfScratch whether it is a part that is only read, of a variable that is stored to
   * @param wanted whether it builds on its own value, and may be read after the construct
   * @param reduction the operator, if it is wanted and only accumulates
   */
  public record Unset(
      PrivateCopy copy,
      Cause cause,
      boolean certain,
      Access read,
      @Nullable Access store,
      @Nullable Span original,
      boolean stored,
      boolean partOfScratch,
      boolean wanted,
      String reduction) {}

  private final Locality locality;

  public UnsetCopies(Locality locality) {
    this.locality = locality;
  }

  /** Adds to {@code doubts} the copies that are shown neither to be set nor to be unset. */
  public List<Unset> in(Procedure procedure, List<CopyDoubt> doubts) {
    Body body = locality.body(procedure);
    List<Unset> found = new ArrayList<>();
    Set<DataSharing> doubted = new HashSet<>();
    Map<Variable, List<LostResults.Lost>> lost = new HashMap<>();
    for (PrivateCopy copy : locality.copies(procedure)) {
      List<Touches> passed = new ArrayList<>(1);
      Unset unset = of(body, copy, passed);
      unset = unset != null ? unset : PartialCopies.of(locality, body, copy);
      if (unset != null && !isStoreMisplaced(body, unset, lost)) {
        found.add(unset);
      }
      // The search is costly, and one doubt is enough to leave a leaf undecided.
      for (int at = 0;
          unset == null && at < passed.size() && !doubted.contains(copy.table());
          at++) {
        Doubt doubt = UnsetPaths.doubt(passed.get(at), copy);
        if (doubt != null) {
          doubts.add(CopyDoubt.of(locality, copy, doubt));
          doubted.add(copy.table());
        }
      }
    }
    return found;
  }

  /**
   * A store that goes to the original, or to an inner copy, is the cause and is reported as such.
   */
  private boolean isStoreMisplaced(
      Body body, Unset unset, Map<Variable, List<LostResults.Lost>> known) {
    for (LostResults.Lost lost :
        known.computeIfAbsent(
            unset.copy().variable(), variable -> new LostResults(locality).of(body, variable))) {
      if (lost.use() != null && lost.use().origin().equals(unset.read().origin())) {
        return true;
      }
    }
    return new Bypasses(locality).writesOriginal(body, unset.copy());
  }

  @Nullable Unset of(Body body, PrivateCopy copy) {
    return of(body, copy, new ArrayList<>());
  }

  /** {@code passed} gets the parts that must be shown to be set, if there is no finding. */
  private @Nullable Unset of(Body body, PrivateCopy copy, List<Touches> passed) {
    if (!copy.entry().sharing().startsUndefined()) {
      return null;
    }
    Arguments arguments = new Arguments(locality);
    Subject whole = Subject.of(copy.variable(), copy.table());
    Touches touches = new Touches(arguments, body, whole, true);
    Unset unset = judge(copy, touches);
    passed.add(touches);
    if (whole.binding() || (unset != null && !unset.stored())) {
      return unset;
    }
    if (!(copy.variable().type() instanceof Type.Derived)) {
      for (Edge edge :
          copy.variable().rank() == 0
              ? List.<Edge>of()
              : Edge.storedBefore(body, copy.variable(), body.start(copy.table()))) {
        Unset part = judge(copy, new Touches(arguments, body, whole.part(edge), true));
        // Elements that only the original is given explain more than the array as a whole does.
        if (part != null && (unset == null || !part.stored())) {
          return part;
        }
      }
      return unset;
    }
    return unset != null ? unset : ofComponents(copy, touches, passed);
  }

  private @Nullable Unset ofComponents(PrivateCopy copy, Touches whole, List<Touches> passed) {
    Body body = whole.body;
    int start = body.start(copy.table());
    Set<Variable> named = new LinkedHashSet<>();
    boolean handedOver = false;
    for (Mention mention : whole.mentions(start, body.end(copy.table()))) {
      Variable component = Storage.firstComponent(mention.ref());
      if (component != null) {
        named.add(component);
      }
      handedOver |= component == null && mention.call() != null;
    }
    Set<Variable> components = new LinkedHashSet<>(named);
    if (handedOver && new Prior(whole.original(), start).source() != null) {
      components.addAll(((Type.Derived) copy.variable().type()).definition().components());
    }
    for (Variable component : components) {
      Subject part = whole.subject.part(component);
      Touches touches = new Touches(whole.arguments, body, part, true);
      Unset unset = judge(copy.of(part), touches);
      if (named.contains(component)) {
        passed.add(touches);
      }
      // Copying a whole structure is no sign that each of its components is needed.
      if (unset != null
          && (named.contains(component)
              || (unset.original() != null && unset.read().namesComponent()))) {
        return unset;
      }
    }
    return null;
  }

  private @Nullable Unset judge(PrivateCopy copy, Touches touches) {
    Body body = touches.body;
    int start = body.start(copy.table());
    int end = body.end(copy.table());
    if (touches.isSetBeforeEachRead(start, end)) {
      return null;
    }
    Exposure exposure = Exposure.within(touches, copy.table());
    Prior prior = null;
    for (Exposure.Read read : exposure.reads()) {
      if (read.kind() == Exposure.Kind.DOUBTFUL) {
        continue;
      }
      prior = prior != null ? prior : new Prior(touches.original(), start);
      boolean stored = touches.maySet(start, end);
      boolean believed =
          switch (read.certainty()) {
            case SURE -> read.kind() != Exposure.Kind.PERHAPS || prior.isPrepared();
            case CONDITIONAL ->
                prior.source() != null && (!exposure.setsAfresh() || prior.isPrepared());
            case DEFAULTED -> prior.source() != null && !stored;
          };
      if (believed && (touches.subject.edge() == null || prior.source() != null)) {
        Cause cause = causeOf(read, touches.at(read.node()));
        boolean certain = read.certainty() == Touch.Certainty.SURE && cause != Cause.SOMETIMES;
        boolean wanted =
            (cause == Cause.UPDATED || cause == Cause.CARRIED)
                && locality.mayBeReadAfter(
                    body.procedure, copy.table().construct(), copy.variable());
        String reduction = wanted ? body.reductionOver(touches.mentions(start, end)) : "";
        return new Unset(
            copy,
            cause,
            certain,
            read.access(),
            read.store(),
            prior.source(),
            stored,
            !stored && touches.whole().maySet(start, end),
            wanted,
            reduction);
      }
    }
    return null;
  }

  private static Cause causeOf(Exposure.Read read, Touch touch) {
    return switch (read.kind()) {
      case NEVER_SET ->
          touch.sets() && read.access().calls().isEmpty() ? Cause.UPDATED : Cause.NEVER_SET;
      case CARRIED -> Cause.CARRIED;
      case ONE_THREAD -> Cause.ONE_THREAD;
      default -> Cause.SOMETIMES;
    };
  }
}
