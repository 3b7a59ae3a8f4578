package racefort.parser.python;

import static racefort.parser.python.Values.integer;
import static racefort.parser.python.Values.items;
import static racefort.parser.python.Values.text;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The built-in functions and methods that are modelled; all are free of side effects. */
final class Builtins {
  private Builtins() {}

  static Object call(String name, List<Object> arguments) {
    Object first = argument(arguments, 0);
    return switch (name) {
      case "len" -> (long) items(first).size();
      case "str" -> text(first);
      case "int" -> first instanceof String digits ? parseInteger(digits.strip()) : integer(first);
      case "bool" -> Values.isTrue(first);
      case "abs" -> Math.abs(integer(first));
      case "list", "tuple" -> items(first);
      case "set" -> new ArrayList<>(new LinkedHashSet<>(items(first)));
      case "range" -> range(arguments);
      case "zip" -> zip(arguments);
      case "dict" -> dictionary(items(first));
      case "enumerate" -> {
        long start = arguments.size() > 1 ? integer(arguments.get(1)) : 0;
        yield zip(List.of(range(List.of(start, start + items(first).size())), first));
      }
      case "reversed" -> Values.slice(items(first), Values.NONE, Values.NONE, -1L);
      case "sorted" -> sorted(first);
      case "min" -> Values.index(sorted(arguments.size() > 1 ? arguments : first), 0L);
      case "max" -> Values.index(sorted(arguments.size() > 1 ? arguments : first), -1L);
      case "any", "all", "sum" ->
          fold(name, items(first), arguments.size() > 1 ? arguments.get(1) : 0L);
      default -> throw new Unknown();
    };
  }

  static Object method(Object receiver, String name, List<Object> arguments) {
    if (receiver instanceof String string) {
      return stringMethod(string, name, arguments);
    } else if (receiver instanceof Map<?, ?> map) {
      return switch (name) {
        case "keys" -> items(map);
        case "values" -> new ArrayList<>(map.values());
        case "items" -> zip(List.of(map, new ArrayList<>(map.values())));
        case "get" ->
            map.containsKey(argument(arguments, 0))
                ? Values.index(map, arguments.get(0))
                : arguments.size() > 1 ? arguments.get(1) : Values.NONE;
        default -> throw new Unknown();
      };
    } else if (name.equals("index") && items(receiver).contains(argument(arguments, 0))) {
      return (long) items(receiver).indexOf(arguments.get(0));
    } else if (name.equals("count")) {
      return (long) Collections.frequency(items(receiver), argument(arguments, 0));
    }
    throw new Unknown();
  }

  private static Object stringMethod(String string, String name, List<Object> arguments) {
    if (arguments.isEmpty()) {
      return switch (name) {
        case "lower" -> string.toLowerCase(Locale.ROOT);
        case "upper" -> string.toUpperCase(Locale.ROOT);
        case "capitalize" ->
            string.isEmpty()
                ? ""
                : string.substring(0, 1).toUpperCase(Locale.ROOT)
                    + string.substring(1).toLowerCase(Locale.ROOT);
        case "strip" -> string.strip();
        case "lstrip" -> string.stripLeading();
        case "rstrip" -> string.stripTrailing();
        case "split" -> string.isBlank() ? List.of() : List.of(string.strip().split("\\s+"));
        default -> throw new Unknown();
      };
    }
    Object first = arguments.get(0);
    return switch (name) {
      case "join" -> Values.join(string, items(first));
      case "startswith" -> string.startsWith(text(first));
      case "endswith" -> string.endsWith(text(first));
      case "strip", "lstrip", "rstrip" -> strip(string, name, text(first));
      case "find" -> (long) string.indexOf(text(first));
      case "count" -> split(string, text(first)).size() - 1L;
      case "split" -> split(string, text(first));
      case "replace" -> Values.join(text(argument(arguments, 1)), split(string, text(first)));
      default -> throw new Unknown();
    };
  }

  private static String strip(String string, String method, String characters) {
    int start = 0;
    int end = string.length();
    while (!method.equals("rstrip")
        && start < end
        && characters.indexOf(string.charAt(start)) >= 0) {
      start++;
    }
    while (!method.equals("lstrip")
        && start < end
        && characters.indexOf(string.charAt(end - 1)) >= 0) {
      end--;
    }
    return string.substring(start, end);
  }

  static long parseInteger(String digits) {
    try {
      return Long.parseLong(digits);
    } catch (NumberFormatException notAnInteger) {
      throw new Unknown();
    }
  }

  static Map<Object, Object> dictionary(List<?> pairs) {
    Map<Object, Object> map = new LinkedHashMap<>();
    for (Object pair : pairs) {
      Object key = Values.index(pair, 0L);
      if (key instanceof List<?> || key instanceof Map<?, ?>) {
        throw new Unknown();
      }
      map.put(key, Values.index(pair, 1L));
    }
    return map;
  }

  private static Object argument(List<Object> arguments, int index) {
    return Values.index(arguments, (long) index);
  }

  private static List<String> split(String string, String separator) {
    Values.checkSize(separator.length() - 1L);
    List<String> pieces = new ArrayList<>();
    int start = 0;
    for (int at; (at = string.indexOf(separator, start)) >= 0; start = at + separator.length()) {
      pieces.add(string.substring(start, at));
    }
    pieces.add(string.substring(start));
    return pieces;
  }

  private static List<Object> range(List<Object> bounds) {
    long at = bounds.size() > 1 ? integer(bounds.get(0)) : 0;
    long end = integer(bounds.get(bounds.size() > 1 ? 1 : 0));
    long step = bounds.size() > 2 ? integer(bounds.get(2)) : 1;
    Values.checkSize(Math.abs(step) - 1);
    Values.checkSize((long) Math.max(0, ((double) end - (double) at) / (double) step));
    List<Object> numbers = new ArrayList<>();
    for (; step > 0 ? at < end : at > end; at += step) {
      numbers.add(at);
      Values.checkSize(numbers.size());
    }
    return numbers;
  }

  private static List<Object> zip(List<Object> sequences) {
    List<List<?>> columns = new ArrayList<>();
    int count = Integer.MAX_VALUE;
    for (Object sequence : sequences) {
      columns.add(items(sequence));
      count = Math.min(count, items(sequence).size());
    }
    List<Object> rows = new ArrayList<>();
    for (int at = 0; at < count; at++) {
      List<Object> row = new ArrayList<>();
      for (List<?> column : columns) {
        row.add(column.get(at));
      }
      rows.add(row);
    }
    return rows;
  }

  private static List<Object> sorted(Object sequence) {
    List<Object> items = new ArrayList<>(items(sequence));
    items.sort(Values::compare);
    return items;
  }

  private static Object fold(String name, List<?> items, Object start) {
    if (Values.isIterable(start)) {
      // Joining sequences one by one takes quadratic time.
      Values.checkSize((long) items.size() * items.size());
    }
    boolean any = false;
    boolean all = true;
    for (Object item : items) {
      any |= Values.isTrue(item);
      all &= Values.isTrue(item);
      start = name.equals("sum") ? Values.add(start, item) : start;
    }
    return name.equals("sum") ? start : name.equals("any") ? any : all;
  }
}
