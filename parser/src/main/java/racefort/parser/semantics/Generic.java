package racefort.parser.semantics;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.ir.DerivedType;
import racefort.ir.Seq;
import racefort.parser.grammar.FortranParser.GenericSpecContext;

/** A generic name, operator or assignment, with all the interfaces that are visible under it. */
final class Generic implements Symbol {
  /** What one scope's interface blocks and GENERIC statements list. */
  record Listing(Scope scope, List<String> names) {}

  private final List<Listing> listings;

  /** The type of the same name, whose constructor it overloads. */
  final @Nullable DerivedType type;

  private volatile @Nullable List<Routine> specifics;

  Generic(List<Listing> listings, @Nullable DerivedType type) {
    this.listings = listings;
    this.type = type;
  }

  /** Such as {@code solve}, {@code operator(==)} or {@code assignment(=)}. */
  static String nameOf(GenericSpecContext spec) {
    String name = spec.name.getText();
    return spec.op == null ? name : name + "(" + Operators.spelling(spec.op) + ")";
  }

  /** What a name stands for when two sources give it: the first, unless both are generic. */
  static @Nullable Symbol merge(@Nullable Symbol first, @Nullable Symbol second) {
    if (!(first instanceof Generic one) || first == second) {
      return first != null ? first : second;
    } else if (second instanceof DerivedType type && one.type == null) {
      return new Generic(one.listings, type);
    } else if (!(second instanceof Generic other)) {
      return first;
    } else {
      List<Listing> all = new ArrayList<>(one.listings);
      for (Listing listing : other.listings) {
        if (!one.has(listing)) {
          all.add(listing);
        }
      }
      return new Generic(all, one.type != null ? one.type : other.type);
    }
  }

  private boolean has(Listing wanted) {
    for (Listing listing : listings) {
      if (listing.scope == wanted.scope && listing.names.equals(wanted.names)) {
        return true;
      }
    }
    return false;
  }

  /** Those of its specific procedures that are in sight. */
  List<Routine> specifics() {
    List<Routine> known = specifics;
    if (known == null) {
      Set<Routine> found = new LinkedHashSet<>();
      for (Listing listing : listings) {
        for (String name : listing.names) {
          Routine routine = listing.scope.specific(name);
          if (routine != null) {
            found.add(routine);
          }
        }
      }
      known = Seq.copyOf(found);
      specifics = known;
    }
    return known;
  }

  /** The specific procedure that shares the generic's name. */
  @Nullable Routine specificNamed(String name) {
    for (Listing listing : listings) {
      Routine routine = listing.scope.declarations().procedure(name);
      if (routine != null) {
        return routine;
      }
    }
    return null;
  }
}
