package racefort.dataflow.locality;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import racefort.dataflow.calls.Calls;

/**
 * Keeps the summaries of procedures. One that met recursion depends on where the question began, so
 * it is kept only for that question, and answers do not depend on the order of questions.
 */
final class Memo<V> {
  private final Map<List<Object>, V> settled = new ConcurrentHashMap<>();

  /** One question, on one thread. */
  final class Session {
    private final Map<List<Object>, V> provisional = new HashMap<>();
    private boolean metRecursion;
    private int depth;

    /** {@code unknown} answers for a summary that is still being worked out, or lies too deep. */
    V get(List<Object> key, V unknown, Supplier<V> compute) {
      V value = settled.get(key);
      if (value != null) {
        return value;
      }
      value = depth < Calls.DEEPEST ? provisional.putIfAbsent(key, unknown) : unknown;
      if (value != null) {
        metRecursion = true;
        return value;
      }
      boolean outer = metRecursion;
      metRecursion = false;
      depth++;
      value = compute.get();
      depth--;
      (metRecursion ? provisional : settled).put(key, value);
      metRecursion |= outer;
      return value;
    }
  }

  Session session() {
    return new Session();
  }
}
