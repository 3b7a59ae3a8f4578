package racefort.ir;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An immutable list of one final class. The JDK's lists come in several, so the quick compiler
 * cannot inline their methods, and a loop over a short one takes four times as long.
 */
@SuppressWarnings({"unchecked", "NullAway"}) // Only items of T are stored, and only they are read.
public final class Seq<T> extends AbstractList<T> implements RandomAccess {
  private static final Seq<?> EMPTY = new Seq<>(0, null, null, null);

  private final int size;
  private final Object first;
  private final Object second;

  /** All the items, or null if there are at most two. */
  private final Object[] all;

  private Seq(int size, Object first, Object second, Object[] all) {
    this.size = size;
    this.first = first;
    this.second = second;
    this.all = all;
  }

  public static <T> Seq<T> of() {
    return (Seq<T>) EMPTY;
  }

  public static <T> Seq<T> of(T only) {
    return new Seq<>(1, only, null, null);
  }

  public static <T> Seq<T> of(T first, T second) {
    return new Seq<>(2, first, second, null);
  }

  /** Takes over an array, which nobody may change afterwards. */
  @SafeVarargs
  public static <T> Seq<T> of(T... items) {
    return owning(items);
  }

  public static <T> Seq<T> repeat(T item, int count) {
    Object[] items = new Object[count];
    Arrays.fill(items, item);
    return owning(items);
  }

  public static <T> Seq<T> copyOf(Collection<? extends T> items) {
    return items instanceof Seq ? (Seq<T>) items : owning(items.toArray());
  }

  /** What a function makes of each item of a list, in order. */
  public static <S, T> Seq<T> map(Seq<S> items, Function<S, T> change) {
    int count = items.size();
    if (count < 3) {
      return count == 0
          ? of()
          : count == 1
              ? of(change.apply(items.get(0)))
              : of(change.apply(items.get(0)), change.apply(items.get(1)));
    }
    Object[] changed = items.toArray();
    for (int at = 0; at < count; at++) {
      changed[at] = change.apply((S) changed[at]);
    }
    return owning(changed);
  }

  private static <T> Seq<T> owning(Object[] items) {
    return switch (items.length) {
      case 0 -> of();
      case 1 -> of((T) items[0]);
      case 2 -> of((T) items[0], (T) items[1]);
      default -> new Seq<>(items.length, items[0], items[1], items);
    };
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public boolean isEmpty() {
    return size == 0;
  }

  @Override
  public T get(int at) {
    return (T) (all != null ? all[at] : few(at));
  }

  private Object few(int at) {
    if (at < 0 || at >= size) {
      throw outOfBounds(at);
    }
    return at == 0 ? first : second;
  }

  private static IndexOutOfBoundsException outOfBounds(int at) {
    return new IndexOutOfBoundsException(at);
  }

  /** These items and one more. */
  public Seq<T> then(T item) {
    if (size < 2) {
      return size == 0 ? of(item) : of((T) first, item);
    }
    Object[] longer = toArray(size + 1);
    longer[size] = item;
    return owning(longer);
  }

  /** These items and some more. */
  public Seq<T> thenAll(Seq<T> more) {
    if (size == 0 || more.size < 2) {
      return size == 0 ? more : more.size == 0 ? this : then((T) more.first);
    }
    Object[] longer = toArray(size + more.size);
    for (int at = 0; at < more.size; at++) {
      longer[size + at] = more.get(at);
    }
    return owning(longer);
  }

  /** These items, with one replaced. */
  public Seq<T> with(int at, T item) {
    if (all == null) {
      Objects.checkIndex(at, size);
      return size == 1 ? of(item) : at == 0 ? of(item, (T) second) : of((T) first, item);
    }
    Object[] changed = toArray();
    changed[at] = item;
    return owning(changed);
  }

  /** These items, less one. */
  public Seq<T> without(int at) {
    if (at == 0 || at == size - 1) {
      return at == 0 ? subList(1, size) : subList(0, at);
    }
    Object[] shorter = toArray(size - 1);
    System.arraycopy(all, at + 1, shorter, at, size - 1 - at);
    return owning(shorter);
  }

  @Override
  public Seq<T> subList(int from, int to) {
    Objects.checkFromToIndex(from, to, size);
    return switch (to - from) {
      case 0 -> of();
      case 1 -> size == 1 ? this : of(get(from));
      case 2 -> size == 2 ? this : of(get(from), get(from + 1));
      default -> to - from == size ? this : owning(Arrays.copyOfRange(all, from, to));
    };
  }

  @Override
  public boolean contains(@Nullable Object item) {
    return indexOf(item) >= 0;
  }

  @Override
  public int indexOf(@Nullable Object item) {
    for (int at = 0; at < size; at++) {
      if (Objects.equals(item, get(at))) {
        return at;
      }
    }
    return -1;
  }

  @Override
  public Object[] toArray() {
    return toArray(size);
  }

  private Object[] toArray(int length) {
    Object[] items = new Object[length];
    for (int at = 0; at < size && at < length; at++) {
      items[at] = get(at);
    }
    return items;
  }

  @Override
  public Iterator<T> iterator() {
    return new Cursor();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (this == other || !(other instanceof Seq<?> seq)) {
      return super.equals(other);
    }
    boolean same = size == seq.size;
    for (int at = 0; same && at < size; at++) {
      same = Objects.equals(get(at), seq.get(at));
    }
    return same;
  }

  @Override
  public int hashCode() {
    int hash = 1;
    for (int at = 0; at < size; at++) {
      hash = 31 * hash + get(at).hashCode();
    }
    return hash;
  }

  private final class Cursor implements Iterator<T> {
    private int next;

    @Override
    public boolean hasNext() {
      return next < size;
    }

    @Override
    public T next() {
      return item(next++);
    }
  }

  private T item(int at) {
    if (at >= size) {
      throw new NoSuchElementException();
    }
    return (T) (all != null ? all[at] : at == 0 ? first : second);
  }
}
