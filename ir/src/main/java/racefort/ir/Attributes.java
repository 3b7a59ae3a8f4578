package racefort.ir;

import java.util.Arrays;
import java.util.Set;

/** A set of attributes as bits, since every use of a variable asks about one. */
@SuppressWarnings("EnumOrdinal") // The bits are never stored.
public record Attributes(long bits) {
  public static final Attributes NONE = new Attributes(0);

  public static Attributes of(Set<Attribute> attributes) {
    long bits = 0;
    for (Attribute attribute : attributes) {
      bits |= 1L << attribute.ordinal();
    }
    return bits == 0 ? NONE : new Attributes(bits);
  }

  public boolean contains(Attribute attribute) {
    return (bits & (1L << attribute.ordinal())) != 0;
  }

  @Override
  public String toString() {
    return Arrays.stream(Attribute.values()).filter(this::contains).toList().toString();
  }
}
