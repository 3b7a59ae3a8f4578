package racefort.parser.python;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Python's operators on the values that are modelled: Long, Boolean, String, List, Map and {@link
 * #NONE}. Whatever Python would reject, or what grows too large, is {@link Unknown}.
 */
public final class Values {
  private enum Special {
    NONE
  }

  public static final Object NONE = Special.NONE;
  static final int LARGEST = 1_000_000;

  private Values() {}

  public static boolean isTrue(Object value) {
    if (value instanceof Boolean || value instanceof Long) {
      return integer(value) != 0;
    }
    return value instanceof String text
        ? !text.isEmpty()
        : value != NONE && !(isIterable(value) && items(value).isEmpty());
  }

  /** What {@code str} gives, for the values that can stand in Fortran. */
  public static String text(Object value) {
    if (value instanceof Boolean truth) {
      return truth ? "True" : "False";
    } else if (value instanceof String || value instanceof Long) {
      return value.toString();
    }
    throw new Unknown();
  }

  public static boolean isIterable(Object value) {
    return value instanceof List<?> || value instanceof Map<?, ?> || value instanceof String;
  }

  /** What iterating over it gives. */
  public static List<?> items(Object value) {
    if (value instanceof List<?> list) {
      return list;
    } else if (value instanceof Map<?, ?> map) {
      return new ArrayList<>(map.keySet());
    } else if (value instanceof String text) {
      List<Object> characters = new ArrayList<>();
      for (int at = 0; at < text.length(); at++) {
        characters.add(text.substring(at, at + 1));
      }
      return characters;
    }
    throw new Unknown();
  }

  static long integer(Object value) {
    if (value instanceof Boolean truth) {
      return truth ? 1 : 0;
    } else if (value instanceof Long number) {
      return number;
    }
    throw new Unknown();
  }

  /** What it costs to handle: the characters and elements in it, or more than {@code most}. */
  static int weight(Object value, int most, int depth) {
    int weight = value instanceof String text ? 1 + text.length() : 1;
    if (value instanceof List<?> || value instanceof Map<?, ?>) {
      for (Object item : value instanceof Map<?, ?> map ? map.values() : items(value)) {
        if (weight > most || depth == 0) {
          return most + 1;
        }
        weight += weight(item, most - weight, depth - 1);
      }
    }
    return weight;
  }

  static void checkSize(long size) {
    if (size < 0 || size > LARGEST) {
      throw new Unknown();
    }
  }

  static Object apply(String operator, Object left, Object right) {
    return switch (operator) {
      case "==" -> equal(left, right);
      case "!=" -> !equal(left, right);
      case "<" -> compare(left, right) < 0;
      case "<=" -> compare(left, right) <= 0;
      case ">" -> compare(left, right) > 0;
      case ">=" -> compare(left, right) >= 0;
      case "in" ->
          right instanceof String text ? text.contains(text(left)) : items(right).contains(left);
      case "+" -> add(left, right);
      case "*" ->
          left instanceof Long ? multiply(right, integer(left)) : multiply(left, integer(right));
      case "%" ->
          left instanceof String text
              ? interpolate(text, right)
              : arithmetic(operator, integer(left), integer(right));
      default -> arithmetic(operator, integer(left), integer(right));
    };
  }

  private static boolean equal(Object left, Object right) {
    boolean numbers =
        left instanceof Boolean
            ? right instanceof Long
            : left instanceof Long && right instanceof Boolean;
    return numbers ? integer(left) == integer(right) : left.equals(right);
  }

  static int compare(Object left, Object right) {
    return left instanceof String first && right instanceof String second
        ? first.compareTo(second)
        : Long.compare(integer(left), integer(right));
  }

  static Object add(Object left, Object right) {
    if (left instanceof String first && right instanceof String second) {
      return first + second;
    } else if (left instanceof List<?> first && right instanceof List<?> second) {
      List<Object> both = new ArrayList<>(first);
      both.addAll(second);
      return both;
    }
    return integer(left) + integer(right);
  }

  private static Object multiply(Object value, long factor) {
    int times = (int) Math.max(0, Math.min(factor, LARGEST + 1));
    if (value instanceof String text) {
      checkSize((long) text.length() * times);
      return text.repeat(times);
    } else if (value instanceof List<?> list) {
      checkSize((long) list.size() * times);
      List<Object> repeated = new ArrayList<>();
      for (int time = 0; time < times && !list.isEmpty(); time++) {
        repeated.addAll(list);
      }
      return repeated;
    }
    return integer(value) * factor;
  }

  private static long arithmetic(String operator, long left, long right) {
    if (operator.equals("-")) {
      return left - right;
    } else if (operator.equals("**")
        && right >= 0
        && Math.abs(Math.pow((double) left, (double) right)) < 1e15) {
      return (long) Math.pow((double) left, (double) right);
    } else if (operator.equals("//") && right != 0) {
      return Math.floorDiv(left, right);
    } else if (operator.equals("%") && right != 0) {
      return Math.floorMod(left, right);
    }
    throw new Unknown();
  }

  private static String interpolate(String format, Object arguments) {
    List<?> list = arguments instanceof List<?> several ? several : List.of(arguments);
    StringBuilder text = new StringBuilder();
    int used = 0;
    for (int at = 0; at < format.length(); at++) {
      if (format.charAt(at) != '%' || format.startsWith("%", ++at)) {
        text.append(format.charAt(at));
      } else if (at < format.length()
          && "sdi".indexOf(format.charAt(at)) >= 0
          && used < list.size()) {
        text.append(text(list.get(used++)));
      } else {
        throw new Unknown();
      }
    }
    return text.toString();
  }

  static Object index(Object container, Object key) {
    Object found = null;
    if (container instanceof Map<?, ?> map) {
      found = map.get(key);
    } else {
      List<?> items = items(container);
      long at = integer(key) < 0 ? integer(key) + items.size() : integer(key);
      found = at >= 0 && at < items.size() ? items.get((int) at) : null;
    }
    if (found == null) {
      throw new Unknown();
    }
    return found;
  }

  static Object slice(Object sequence, Object start, Object stop, Object step) {
    List<?> items = items(sequence);
    long stride = step == NONE ? 1 : integer(step);
    checkSize(Math.abs(stride) - 1);
    long low = stride > 0 ? 0 : -1;
    long high = low + items.size();
    long at = start == NONE ? (stride > 0 ? low : high) : clamp(integer(start), items.size(), low);
    long end = stop == NONE ? (stride > 0 ? high : low) : clamp(integer(stop), items.size(), low);
    List<Object> slice = new ArrayList<>();
    for (; stride > 0 ? at < end : at > end; at += stride) {
      slice.add(items.get((int) at));
    }
    return sequence instanceof String ? join("", slice) : slice;
  }

  private static long clamp(long index, int size, long low) {
    return Math.max(low, Math.min(low + size, index < 0 ? index + size : index));
  }

  static String join(String separator, List<?> items) {
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < items.size(); at++) {
      text.append(at == 0 ? "" : separator).append(text(items.get(at)));
      checkSize(text.length());
    }
    return text.toString();
  }
}
