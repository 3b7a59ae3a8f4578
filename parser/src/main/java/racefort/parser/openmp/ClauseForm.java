package racefort.parser.openmp;

import static racefort.parser.grammar.OpenMpParser.FLAG_CLAUSE;
import static racefort.parser.grammar.OpenMpParser.LIST_CLAUSE;
import static racefort.parser.grammar.OpenMpParser.OPAQUE_CLAUSE;
import static racefort.parser.grammar.OpenMpParser.SCHEDULE_CLAUSE;
import static racefort.parser.grammar.OpenMpParser.STEP_CLAUSE;
import static racefort.parser.grammar.OpenMpParser.VALUE_CLAUSE;
import static racefort.parser.grammar.OpenMpParser.WORD_CLAUSE;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import racefort.ir.Clause.Kind;
import racefort.ir.Seq;

/**
 * How a clause of OpenMP 5.2 is written and what it becomes.
 *
 * @param syntax its token type
 * @param words the modifiers and keywords that it takes
 */
record ClauseForm(int syntax, Kind kind, List<String> words) {
  static final Map<String, ClauseForm> BY_NAME = new Table().build();

  /** Whether its kind stands for several clauses, so that its name is its first word. */
  boolean keepsName() {
    return kind == Kind.OTHER
        || kind == Kind.DEVICE_ADDRESS
        || kind == Kind.ATOMIC_FORM
        || kind == Kind.MEMORY_ORDER;
  }

  private static final class Table {
    private static final String MEMORY_ORDERS = "seq_cst acq_rel release acquire relaxed";
    private final Map<String, ClauseForm> forms = new HashMap<>(256);

    Map<String, ClauseForm> build() {
      addLists();
      addValues();
      addWords();
      add(FLAG_CLAUSE, "nowait", Kind.NOWAIT, "");
      add(FLAG_CLAUSE, "nogroup", Kind.NOGROUP, "");
      add(FLAG_CLAUSE, "read write update capture compare", Kind.ATOMIC_FORM, "");
      add(FLAG_CLAUSE, MEMORY_ORDERS, Kind.MEMORY_ORDER, "");
      add(FLAG_CLAUSE, "untied mergeable weak threads simd inbranch notinbranch", Kind.OTHER, "");
      add(FLAG_CLAUSE, "full partial indirect destroy reverse_offload", Kind.OTHER, "");
      add(FLAG_CLAUSE, "unified_address unified_shared_memory dynamic_allocators", Kind.OTHER, "");
      add(FLAG_CLAUSE, "no_openmp no_openmp_routines no_parallelism", Kind.OTHER, "");
      add(
          OPAQUE_CLAUSE,
          "uses_allocators init use initializer sizes align allocator",
          Kind.OTHER,
          "");
      add(OPAQUE_CLAUSE, "when otherwise match adjust_args append_args", Kind.OTHER, "");
      add(OPAQUE_CLAUSE, "absent contains holds at severity message", Kind.OTHER, "");
      return forms;
    }

    private void addLists() {
      add(LIST_CLAUSE, "private", Kind.PRIVATE, "");
      add(LIST_CLAUSE, "firstprivate", Kind.FIRSTPRIVATE, "");
      add(LIST_CLAUSE, "lastprivate", Kind.LASTPRIVATE, "conditional");
      add(LIST_CLAUSE, "shared", Kind.SHARED, "");
      add(LIST_CLAUSE, "reduction", Kind.REDUCTION, "inscan task default");
      add(LIST_CLAUSE, "in_reduction", Kind.IN_REDUCTION, "");
      add(LIST_CLAUSE, "task_reduction", Kind.TASK_REDUCTION, "");
      add(LIST_CLAUSE, "copyin", Kind.COPYIN, "");
      add(LIST_CLAUSE, "copyprivate", Kind.COPYPRIVATE, "");
      add(LIST_CLAUSE, "detach", Kind.DETACH, "");
      add(
          LIST_CLAUSE,
          "depend doacross",
          Kind.DEPEND,
          "in out inout mutexinoutset inoutset depobj source sink iterator");
      add(
          LIST_CLAUSE,
          "map",
          Kind.MAP,
          "to from tofrom alloc release delete always close present mapper iterator ompx_hold");
      add(LIST_CLAUSE, "to", Kind.TO, "present mapper iterator");
      add(LIST_CLAUSE, "from", Kind.FROM, "present mapper iterator");
      add(
          LIST_CLAUSE,
          "is_device_ptr has_device_addr use_device_ptr use_device_addr",
          Kind.DEVICE_ADDRESS,
          "");
      add(
          LIST_CLAUSE,
          "nontemporal inclusive exclusive uniform link enter allocate",
          Kind.OTHER,
          "");
      add(LIST_CLAUSE, "affinity", Kind.OTHER, "iterator");
      add(STEP_CLAUSE, "linear", Kind.LINEAR, "val ref uval");
      add(STEP_CLAUSE, "aligned", Kind.OTHER, "");
    }

    private void addValues() {
      add(
          VALUE_CLAUSE,
          "if",
          Kind.IF,
          "parallel simd task taskloop teams cancel target enter exit data update");
      add(VALUE_CLAUSE, "final", Kind.FINAL, "");
      add(VALUE_CLAUSE, "num_threads", Kind.NUM_THREADS, "");
      add(VALUE_CLAUSE, "num_teams", Kind.NUM_TEAMS, "");
      add(VALUE_CLAUSE, "thread_limit", Kind.THREAD_LIMIT, "");
      add(VALUE_CLAUSE, "num_tasks", Kind.NUM_TASKS, "strict");
      add(VALUE_CLAUSE, "grainsize", Kind.OTHER, "strict");
      add(VALUE_CLAUSE, "collapse", Kind.COLLAPSE, "");
      add(VALUE_CLAUSE, "ordered", Kind.ORDERED, "");
      add(VALUE_CLAUSE, "safelen", Kind.SAFELEN, "");
      add(VALUE_CLAUSE, "filter", Kind.FILTER, "");
      add(VALUE_CLAUSE, "device", Kind.DEVICE, "ancestor device_num");
      add(VALUE_CLAUSE, "simdlen priority hint novariants nocontext", Kind.OTHER, "");
    }

    private void addWords() {
      add(WORD_CLAUSE, "default", Kind.DEFAULT, "shared private firstprivate none");
      add(WORD_CLAUSE, "order", Kind.ORDER, "concurrent reproducible unconstrained");
      add(WORD_CLAUSE, "bind", Kind.BIND, "teams parallel thread");
      add(
          WORD_CLAUSE,
          "defaultmap",
          Kind.DEFAULTMAP,
          "alloc to from tofrom firstprivate none default present"
              + " scalar aggregate allocatable pointer all");
      add(WORD_CLAUSE, "proc_bind", Kind.OTHER, "primary master close spread");
      add(WORD_CLAUSE, "device_type", Kind.OTHER, "host nohost any");
      add(WORD_CLAUSE, "fail atomic_default_mem_order", Kind.OTHER, MEMORY_ORDERS);
      add(
          SCHEDULE_CLAUSE,
          "schedule",
          Kind.SCHEDULE,
          "static dynamic guided auto runtime monotonic nonmonotonic simd");
      add(SCHEDULE_CLAUSE, "dist_schedule", Kind.DIST_SCHEDULE, "static");
    }

    private void add(int syntax, String names, Kind kind, String words) {
      ClauseForm form =
          new ClauseForm(syntax, kind, words.isEmpty() ? Seq.of() : Seq.of(words.split(" ")));
      for (String name : names.split(" ", -1)) {
        forms.put(name, form);
      }
    }
  }
}
