package racefort.ir;

import org.jspecify.annotations.Nullable;

/** The declared type of a variable or the type of an expression's elements. */
public sealed interface Type {
  /** The intrinsic types other than CHARACTER. */
  enum Category {
    INTEGER,
    REAL,
    COMPLEX,
    LOGICAL
  }

  /** A numeric or logical type; {@code kind} is 0 when it cannot be worked out. */
  record Intrinsic(Category category, int kind) implements Type {
    private static final int LARGEST_KIND = 16;
    private static final Type[][] USUAL = usual();

    public static final Type INTEGER = of(Category.INTEGER, 4);
    public static final Type REAL = of(Category.REAL, 4);
    public static final Type LOGICAL = of(Category.LOGICAL, 4);

    /** One instance serves all the literals and operations of a type. */
    @SuppressWarnings("EnumOrdinal")
    public static Type of(Category category, int kind) {
      return kind >= 0 && kind <= LARGEST_KIND
          ? USUAL[category.ordinal()][kind]
          : new Intrinsic(category, kind);
    }

    // Spelled out because linking a record's own equals and hashCode slows start-up.
    @Override
    public boolean equals(Object other) {
      return other instanceof Intrinsic type && category == type.category && kind == type.kind;
    }

    @Override
    public int hashCode() {
      return 31 * category.name().hashCode() + kind;
    }

    private static Type[][] usual() {
      Category[] categories = Category.values();
      Type[][] types = new Type[categories.length][LARGEST_KIND + 1];
      for (int at = 0; at < categories.length; at++) {
        for (int kind = 0; kind <= LARGEST_KIND; kind++) {
          types[at][kind] = new Intrinsic(categories[at], kind);
        }
      }
      return types;
    }
  }

  /** CHARACTER; {@code length} is null when assumed or deferred. */
  record Text(@Nullable Expr length) implements Type {}

  /** TYPE or, when polymorphic, CLASS. */
  record Derived(DerivedType definition, boolean polymorphic) implements Type {}

  /** A dummy procedure or procedure pointer, with its interface if it has one. */
  record Callable(@Nullable Procedure signature) implements Type {}

  /** CLASS(*), TYPE(*), or a type whose definition is out of sight. */
  record Unknown() implements Type {
    public static final Type INSTANCE = new Unknown();
  }

  default boolean is(Category category) {
    return this instanceof Intrinsic intrinsic && intrinsic.category() == category;
  }
}
