package racefort.cli.options;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;
import racefort.reporters.Words;

/** How users spell constants, and what to tell them when they misspell one. */
public final class Names {
  private static final int FEW = 6;

  private Names() {}

  public static List<String> of(Enum<?>[] constants) {
    List<String> names = new ArrayList<>();
    for (Enum<?> constant : constants) {
      names.add(Words.id(constant));
    }
    return names;
  }

  public static <E extends Enum<E>> @Nullable E find(E[] constants, String name) {
    for (E constant : constants) {
      if (Words.id(constant).equalsIgnoreCase(name)) {
        return constant;
      }
    }
    return null;
  }

  /** A complaint that lists the right names if they are few, and else gives the nearest. */
  public static String unknown(String noun, String name, List<String> known) {
    String complaint = "unknown " + noun + " '" + name + "'; ";
    if (known.size() <= FEW) {
      return complaint + "use one of " + String.join(", ", known);
    }
    LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
    Comparator<String> nearestFirst =
        Comparator.<String, Boolean>comparing(candidate -> !candidate.startsWith(name))
            .thenComparing(candidate -> distance.apply(name, candidate));
    return complaint + "did you mean '" + known.stream().min(nearestFirst).orElseThrow() + "'?";
  }
}
