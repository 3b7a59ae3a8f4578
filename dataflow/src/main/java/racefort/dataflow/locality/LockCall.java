package racefort.dataflow.locality;

import org.jspecify.annotations.Nullable;
import racefort.ir.Expr;

/** The lock routines of {@code omp_lib}, simple and nestable alike. */
enum LockCall {
  INIT,
  DESTROY,
  SET,
  UNSET,
  TEST;

  static @Nullable LockCall of(Expr.Call call) {
    String name = call.callee().name();
    if (!name.startsWith("omp_") || call.arguments().isEmpty()) {
      return null;
    }
    return switch (name.replace("_nest_", "_")) {
      case "omp_init_lock", "omp_init_lock_with_hint" -> INIT;
      case "omp_destroy_lock" -> DESTROY;
      case "omp_set_lock" -> SET;
      case "omp_unset_lock" -> UNSET;
      case "omp_test_lock" -> TEST;
      default -> null;
    };
  }

  static boolean isNestable(Expr.Call call) {
    return call.callee().name().contains("_nest_");
  }
}
