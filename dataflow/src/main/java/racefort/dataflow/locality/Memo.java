package racefort.dataflow.locality;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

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

    /** {@code unknown} answers for a summary that is still being worked out. */
    V get(List<Object> key, V unknown, Supplier<V> compute) {
      V value = settled.get(key);
      if (value != null) {
        return value;
      }
      value = provisional.putIfAbsent(key, unknown);
      if (value != null) {
        metRecursion = true;
        return value;
      }
      boolean outer = metRecursion;
      metRecursion = false;
      value = compute.get();
      (metRecursion ? provisional : settled).put(key, value);
      metRecursion |= outer;
      return value;
    }
  }

  Session session() {
    return new Session();
  }
}
