package racefort.dataflow.symbolic;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import racefort.ir.Seq;
import racefort.ir.Variable;

/** A storage root and the path from it to the part meant. */
public final class Location {
  private final Root root;
  private final Seq<Step> steps;
  private @Nullable Seq<Step> slot;

  public Location(Root root, Seq<Step> steps) {
    this.root = root;
    this.steps = steps;
  }

  public Root root() {
    return root;
  }

  public Seq<Step> steps() {
    return steps;
  }

  public static Location of(Root root) {
    return new Location(root, Seq.of());
  }

  public Location then(Step step) {
    return new Location(root, steps.then(step));
  }

  public Location then(Seq<Step> more) {
    return new Location(root, steps.thenAll(more));
  }

  public Location with(int at, Step step) {
    return new Location(root, steps.with(at, step));
  }

  public boolean hasSubscripts() {
    return slot().size() < steps.size();
  }

  /** The path without its subscripts. */
  public Seq<Step> slot() {
    if (slot == null) {
      slot = withoutSubscripts();
    }
    return slot;
  }

  private Seq<Step> withoutSubscripts() {
    Seq<Step> rest = steps;
    for (int at = steps.size() - 1; at >= 0; at--) {
      if (steps.get(at) instanceof Step.Section) {
        rest = rest.without(at);
      }
    }
    return rest;
  }

  /** The location with each extent changed. */
  public Location map(UnaryOperator<Extent> change) {
    if (!hasSubscripts()) {
      return this;
    }
    Seq<Step> changed = steps;
    for (int at = 0; at < steps.size(); at++) {
      if (steps.get(at) instanceof Step.Section section) {
        changed = changed.with(at, section.map(change));
      }
    }
    Location mapped = new Location(root, changed);
    mapped.slot = slot;
    return mapped;
  }

  /** The terms in its subscripts, and one more if given. */
  public Seq<Term> terms(@Nullable Term more) {
    if (!hasSubscripts()) {
      return more == null ? Seq.of() : Seq.of(more);
    }
    List<Term> terms = new ArrayList<>();
    for (Step step : steps) {
      if (step instanceof Step.Section section) {
        for (Extent extent : section.extents().thenAll(section.reshaped())) {
          extent.addTerms(terms);
        }
      }
    }
    if (more != null) {
      terms.add(more);
    }
    return Seq.copyOf(terms);
  }

  /** The variable that it is or is part of. */
  public Variable variable() {
    return !steps.isEmpty()
            && steps.get(0) instanceof Step.Field field
            && field.variable().overlay() != null
        ? field.variable()
        : root.variable();
  }

  /** The last component on the path, or else the variable. */
  public Variable last() {
    Variable last = root.variable();
    for (Step step : steps) {
      last = step instanceof Step.Field field ? field.variable() : last;
    }
    return last;
  }

  /** Its name without subscripts: {@code a%b}. */
  public String designator() {
    StringBuilder text = new StringBuilder(variable().name());
    for (Step step : steps) {
      if (step instanceof Step.Field field && field.variable().overlay() == null) {
        text.append('%').append(field.variable().name());
      }
    }
    return text.toString();
  }

  /** Whether the two may share storage, whatever their subscripts. */
  public boolean overlaps(Location other) {
    return root.equals(other.root) && related(slot(), other.slot());
  }

  /** Whether {@code slot} starts with {@code prefix}. */
  public static boolean startsWith(Seq<Step> slot, Seq<Step> prefix) {
    if (prefix.size() > slot.size()) {
      return false;
    }
    for (int at = 0; at < prefix.size(); at++) {
      if (!prefix.get(at).equals(slot.get(at))) {
        return false;
      }
    }
    return true;
  }

  /** Whether two slots of one root agree as far as both go. */
  public static boolean related(Seq<Step> one, Seq<Step> other) {
    for (int at = 0; at < one.size() && at < other.size(); at++) {
      if (!one.get(at).equals(other.get(at))) {
        return one.get(at) instanceof Step.Field field
            && other.get(at) instanceof Step.Field otherField
            && field.overlaps(otherField);
      }
    }
    return true;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Location location
        && root.equals(location.root)
        && steps.equals(location.steps);
  }

  @Override
  public int hashCode() {
    int hash = root.hashCode();
    for (int at = 0; at < steps.size(); at++) {
      hash = 31 * hash + (steps.get(at) instanceof Step.Deref ? 1 : steps.get(at).hashCode());
    }
    return hash;
  }

  @Override
  public String toString() {
    return designator() + terms(null);
  }
}
