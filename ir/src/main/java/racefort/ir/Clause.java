package racefort.ir;

/**
 * A clause of an OpenMP directive, or a locality spec of DO CONCURRENT.
 *
 * @param words its lower-case keywords and operators, in order: the {@code +} of a reduction,
 *     {@code always} and {@code to} of a map, {@code static}, {@code none}, {@code inout}, {@code
 *     sink}
 * @param items its list, with each COMMON block replaced by its members
 * @param values its other expressions: a condition, count, chunk size or linear step
 */
public record Clause(Kind kind, Seq<String> words, Seq<Expr> items, Seq<Expr> values, Span span) {
  /** The clauses that bear on the analysis; the other valid ones are OTHER. */
  public enum Kind {
    /** Also LOCAL. */
    PRIVATE,
    /** Also LOCAL_INIT. */
    FIRSTPRIVATE,
    LASTPRIVATE,
    SHARED,
    DEFAULT,
    /** Also REDUCE. */
    REDUCTION,
    IN_REDUCTION,
    TASK_REDUCTION,
    LINEAR,
    COPYIN,
    COPYPRIVATE,
    IF,
    FINAL,
    NUM_THREADS,
    NUM_TEAMS,
    THREAD_LIMIT,
    NUM_TASKS,
    COLLAPSE,
    ORDERED,
    ORDER,
    SCHEDULE,
    DIST_SCHEDULE,
    SAFELEN,
    BIND,
    FILTER,
    NOWAIT,
    NOGROUP,
    /** Also DOACROSS. */
    DEPEND,
    DETACH,
    MAP,
    DEFAULTMAP,
    TO,
    FROM,
    DEVICE,
    /** IS_DEVICE_PTR, HAS_DEVICE_ADDR, USE_DEVICE_PTR and USE_DEVICE_ADDR; the word says which. */
    DEVICE_ADDRESS,
    /** READ, WRITE, UPDATE, CAPTURE or COMPARE of ATOMIC; the word says which. */
    ATOMIC_FORM,
    /** SEQ_CST, ACQ_REL, RELEASE, ACQUIRE or RELAXED; the word says which. */
    MEMORY_ORDER,
    /** The list of FLUSH. */
    FLUSH_LIST,
    OTHER
  }
}
