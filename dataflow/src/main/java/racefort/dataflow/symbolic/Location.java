package racefort.dataflow.symbolic;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import racefort.ir.Variable;

/** A storage root and the path from it to the part meant. */
public final class Location {
  private final Root root;
  private final List<Step> steps;
  private @Nullable List<Step> slot;

  public Location(Root root, List<Step> steps) {
    this.root = root;
    this.steps = steps;
  }

  public Root root() {
    return root;
  }

  public List<Step> steps() {
    return steps;
  }

  public static Location of(Root root) {
    return new Location(root, List.of());
  }

  public Location then(Step step) {
    List<Step> longer = new ArrayList<>(steps.size() + 1);
    for (int at = 0; at < steps.size(); at++) {
      longer.add(steps.get(at));
    }
    longer.add(step);
    return new Location(root, longer);
  }

  public Location with(int at, Step step) {
    List<Step> changed = new ArrayList<>(steps);
    changed.set(at, step);
    return new Location(root, changed);
  }

  public boolean hasSubscripts() {
    for (int at = 0; at < steps.size(); at++) {
      if (steps.get(at) instanceof Step.Section) {
        return true;
      }
    }
    return false;
  }

  /** The path without its subscripts. */
  public List<Step> slot() {
    if (slot == null) {
      slot = withoutSubscripts();
    }
    return slot;
  }

  private List<Step> withoutSubscripts() {
    if (!hasSubscripts()) {
      return steps;
    } else if (steps.size() == 1) {
      return List.of();
    }
    List<Step> rest = new ArrayList<>(steps.size() - 1);
    for (Step step : steps) {
      if (!(step instanceof Step.Section)) {
        rest.add(step);
      }
    }
    return rest;
  }

  /** The location with each extent changed. */
  public Location map(UnaryOperator<Extent> change) {
    if (!hasSubscripts()) {
      return this;
    }
    List<Step> changed = new ArrayList<>(steps.size());
    for (Step step : steps) {
      changed.add(step instanceof Step.Section section ? section.map(change) : step);
    }
    return new Location(root, changed);
  }

  /** The terms in its subscripts, and one more if given. */
  public List<Term> terms(@Nullable Term more) {
    if (!hasSubscripts()) {
      return more == null ? List.of() : List.of(more);
    }
    List<Term> terms = new ArrayList<>();
    for (Step step : steps) {
      if (step instanceof Step.Section section) {
        for (Extent extent : section.extents()) {
          terms.addAll(extent.terms());
        }
        for (Extent extent : section.reshaped()) {
          terms.addAll(extent.terms());
        }
      }
    }
    if (more != null) {
      terms.add(more);
    }
    return terms;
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

  /** Whether {@code slot} starts with {@code prefix}. */
  public static boolean startsWith(List<Step> slot, List<Step> prefix) {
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
  public static boolean related(List<Step> one, List<Step> other) {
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
