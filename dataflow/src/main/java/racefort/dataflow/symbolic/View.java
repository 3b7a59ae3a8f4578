package racefort.dataflow.symbolic;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import racefort.ir.Seq;

/**
 * Storage as some other name sees it: a dummy argument, a pointer or an associate name.
 *
 * @param lowerBounds the name's own lower bounds; empty if it is subscripted as the storage is
 * @param when the condition under which the name stands for this storage
 */
public record View(Location location, Seq<Term> lowerBounds, Form form, Term when) {
  /** How the name's elements lie over the storage. */
  public enum Form {
    SAME_SHAPE,
    /** From one element on, in the same shape. */
    FROM_ELEMENT,
    /** In another shape, by sequence association or bounds remapping. */
    RESHAPED
  }

  public boolean reshaped() {
    return form == Form.RESHAPED;
  }

  public static View of(Location location) {
    return new View(location, Seq.of(), Form.SAME_SHAPE, Term.ONE);
  }

  /** Other storage, under the same condition. */
  public View at(Location other) {
    return new View(other, Seq.of(), Form.SAME_SHAPE, when);
  }

  public View onlyIf(Term condition) {
    return condition.is(1)
        ? this
        : new View(location, lowerBounds, form, Terms.and(when, condition));
  }

  public View withLowerBounds(Seq<Term> bounds) {
    return new View(location, bounds, form, when);
  }

  /** The view of an explicit-shape or assumed-size dummy of {@code rank} that is given this. */
  public View asSequence(int rank, int actualRank, Seq<Extent> declared) {
    int at = location.steps().size() - 1;
    if (actualRank > 0 || at < 0 || !(location.steps().get(at) instanceof Step.Section element)) {
      return new View(
          location,
          lowerBounds,
          actualRank > 0 && actualRank != rank ? Form.RESHAPED : Form.SAME_SHAPE,
          when);
    }
    // An element starts a sequence, which ends with its column or slice unless it plainly runs on.
    List<Extent> extents = new ArrayList<>(element.extents());
    int leading = 0;
    while (leading < extents.size() && Term.ONE.equals(extents.get(leading).lower())) {
      leading++;
    }
    int spanned = Math.min(extents.size(), Math.max(rank, leading));
    for (int dimension = 0; dimension < spanned; dimension++) {
      Extent start = extents.get(dimension);
      extents.set(
          dimension,
          new Extent(
              dimension < leading ? Extent.Kind.FULL : Extent.Kind.OPEN,
              start.lower(),
              dimension < declared.size() && dimension + 1 < extents.size()
                  ? declared.get(dimension).upper()
                  : null,
              Term.ONE));
    }
    return new View(
        location.with(at, new Step.Section(Seq.copyOf(extents))),
        lowerBounds,
        spanned != rank ? Form.RESHAPED : Form.FROM_ELEMENT,
        when);
  }

  /** From an element, {@code count} elements along a dimension, counted from 0. */
  public View along(int dimension, Term count, Term stride) {
    int at = location.steps().size() - 1;
    if (at < 0
        || !(location.steps().get(at) instanceof Step.Section element)
        || dimension >= element.extents().size()) {
      return this;
    }
    List<Extent> extents = new ArrayList<>(element.extents());
    Term first = extents.get(dimension).lower();
    extents.set(
        dimension,
        first == null
            ? Extent.SOMEWHERE
            : Extent.range(first, first.plus(Terms.multiply(count.plus(-1), stride)), stride));
    return at(location.with(at, new Step.Section(Seq.copyOf(extents))));
  }

  /** The storage that the name's subscripts select. */
  public View select(Step.Section subscripts) {
    int at = arrayStep();
    if (reshaped()) {
      Seq<Extent> inner = subscripts.extents().thenAll(subscripts.reshaped());
      return at(
          at < 0
              ? location.then(new Step.Section(Seq.of(), inner))
              : location.with(at, new Step.Section(extentsAt(at), inner)));
    } else if (at < 0) {
      return at(location.then(subscripts));
    }
    List<Extent> extents = new ArrayList<>(extentsAt(at));
    int axis = 0;
    for (int dimension = 0; dimension < extents.size(); dimension++) {
      if (extents.get(dimension).kind() != Extent.Kind.POINT
          && axis < subscripts.extents().size()) {
        Term ownLower = axis < lowerBounds.size() ? lowerBounds.get(axis) : null;
        Extent outer = extents.get(dimension);
        Extent inner = narrow(outer, subscripts.extents().get(axis++), ownLower);
        extents.set(dimension, inner);
        Term next =
            axis == subscripts.extents().size() && dimension + 1 < extents.size()
                ? extents.get(dimension + 1).lower()
                : null;
        if (next != null
            && form == Form.FROM_ELEMENT
            && outer.kind() == Extent.Kind.FULL
            && runsPast(inner, outer)) {
          extents.set(dimension, Extent.full(null, null));
          // A guard may keep a single element within the column after all.
          Extent two = Extent.range(next, next.plus(1), Term.ONE);
          extents.set(
              dimension + 1, inner.kind() == Extent.Kind.POINT ? two.as(Extent.Kind.VAGUE) : two);
        }
      }
    }
    return at(location.with(at, new Step.Section(Seq.copyOf(extents), subscripts.reshaped())));
  }

  /** The extent of the storage along the name's {@code axis}, from 0, if it is spelled out. */
  public @Nullable Extent axis(int axis) {
    int dimension = dimensionOf(axis);
    return dimension < 0 ? null : extentsAt(arrayStep()).get(dimension);
  }

  /** The dimension of the storage, from 0, that the name's {@code axis} runs along, or -1. */
  public int dimensionOf(int axis) {
    int at = arrayStep();
    Seq<Extent> extents = at < 0 || reshaped() ? Seq.of() : extentsAt(at);
    int seen = 0;
    for (int dimension = 0; dimension < extents.size(); dimension++) {
      if (extents.get(dimension).kind() != Extent.Kind.POINT && seen++ == axis) {
        return dimension;
      }
    }
    return -1;
  }

  /** The whole array that it is a section of. */
  public Location array() {
    int at = arrayStep();
    return at < 0 ? location : new Location(location.root(), location.steps().subList(0, at));
  }

  private Seq<Extent> extentsAt(int at) {
    return ((Step.Section) location.steps().get(at)).extents();
  }

  /** The one step that selects more than an element, or -1. */
  private int arrayStep() {
    for (int at = 0; at < location.steps().size(); at++) {
      if (location.steps().get(at) instanceof Step.Section section) {
        for (Extent extent : section.extents()) {
          if (extent.kind() != Extent.Kind.POINT) {
            return at;
          }
        }
      }
    }
    return -1;
  }

  /** Whether the last index is above the bound, by a constant or by a multiple of the bound. */
  private static boolean runsPast(Extent inner, Extent outer) {
    Term last = inner.upper();
    Term bound = outer.upper();
    if (last == null || bound == null) {
      return false;
    }
    Term excess =
        last.map(
                atom ->
                    atom instanceof Atom.Index index
                            && index.range().step().is(1)
                            && last.coefficientOf(atom) > 0
                        ? index.range().last()
                        : atom.term())
            .minus(bound);
    return excess.isConstant() ? excess.constant() > 0 : excess.equals(bound);
  }

  private static Extent narrow(Extent outer, Extent inner, @Nullable Term ownLower) {
    Term origin = outer.lower();
    if (outer.kind() == Extent.Kind.VAGUE
        || (inner.kind() == Extent.Kind.FULL && inner.upper() == null)) {
      return outer;
    } else if (origin == null || ownLower == null) {
      // An allocatable's or pointer's bounds are taken to be those that the name declares.
      return inner.kind() == Extent.Kind.FULL ? outer : inner;
    }
    Term stride = outer.stride();
    Extent moved = inner.map(index -> origin.plus(Terms.multiply(index.minus(ownLower), stride)));
    if (inner.kind() == Extent.Kind.POINT) {
      return moved;
    } else if (inner.kind() == Extent.Kind.FULL
        && outer.kind() == Extent.Kind.FULL
        && outer.upper() != null
        && outer.upper().equals(moved.upper())) {
      return outer;
    }
    return new Extent(
        inner.kind() == Extent.Kind.FULL ? Extent.Kind.RANGE : inner.kind(),
        moved.lower() == null ? origin : moved.lower(),
        moved.upper() == null ? outer.upper() : moved.upper(),
        Terms.multiply(inner.stride(), stride));
  }
}
