package racefort.parser.semantics;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.ir.Attribute;
import racefort.ir.Attributes;
import racefort.ir.Callee;
import racefort.ir.DerivedType;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.Seq;
import racefort.ir.SourceFile;
import racefort.ir.Span;
import racefort.ir.Type;
import racefort.ir.Variable;
import racefort.parser.syntax.Scan;

/** The names of the intrinsic modules and of the OpenMP library, with the usual kind numbers. */
final class IntrinsicModules {
  /** A type whose components are private to the compiler. */
  private record OpaqueType(String name) implements DerivedType, Symbol {
    @Override
    public Seq<Variable> components() {
      return Seq.of();
    }

    @Override
    public boolean finalizable() {
      return false;
    }

    @Override
    public boolean equals(Object other) {
      return this == other;
    }

    @Override
    public int hashCode() {
      return name.hashCode();
    }
  }

  /** Loaded only when one of the modules is looked into. */
  private static final class Tables {
    static final Span NOWHERE = new Span(new SourceFile(Path.of("intrinsic"), new byte[0]), 0, 0);

    static final Map<String, Symbol> C_BINDING =
        table(
            "iso_c_binding",
            "c_signed_char=1 c_short=2 c_int=4 c_long=8 c_long_long=8 c_size_t=8 c_int8_t=1 "
                + "c_int16_t=2 c_int32_t=4 c_int64_t=8 c_int128_t=16 c_int_least8_t=1 "
                + "c_int_least16_t=2 c_int_least32_t=4 c_int_least64_t=8 c_int_fast8_t=1 "
                + "c_int_fast16_t=8 c_int_fast32_t=8 c_int_fast64_t=8 c_intmax_t=8 c_intptr_t=8 "
                + "c_ptrdiff_t=8 c_float=4 c_double=8 c_long_double=10 c_float128=16 "
                + "c_float_complex=4 c_double_complex=8 c_long_double_complex=10 "
                + "c_float128_complex=16 c_bool=1 c_char=1 c_null_char' c_alert' c_backspace' "
                + "c_form_feed' c_new_line' c_carriage_return' c_horizontal_tab' c_vertical_tab' "
                + "c_ptr% c_funptr% c_null_ptr:c_ptr c_null_funptr:c_funptr c_loc( c_funloc( "
                + "c_associated( c_f_pointer( c_f_procpointer( c_sizeof( c_f_strpointer( "
                + "f_c_string(");

    static final Map<String, Symbol> FORTRAN_ENV =
        table(
            "iso_fortran_env",
            "int8=1 int16=2 int32=4 int64=8 real16=2 real32=4 real64=8 real128=16 logical8=1 "
                + "logical16=2 logical32=4 logical64=8 input_unit=5 output_unit=6 error_unit=0 "
                + "iostat_end=-1 iostat_eor=-2 atomic_int_kind=4 atomic_logical_kind=4 "
                + "character_storage_size=8 file_storage_size=8 numeric_storage_size=32 "
                + "iostat_inquire_internal_unit stat_locked stat_locked_other_image stat_unlocked "
                + "stat_stopped_image stat_failed_image stat_unlocked_failed_image current_team "
                + "initial_team parent_team character_kinds[ integer_kinds[ logical_kinds[ "
                + "real_kinds[ event_type% lock_type% notify_type% team_type% compiler_version( "
                + "compiler_options(");

    static final Map<String, Symbol> IEEE =
        table(
            "ieee_arithmetic",
            "ieee_class_type% ieee_round_type% ieee_flag_type% ieee_status_type% ieee_modes_type% "
                + "ieee_features_type% ieee_signaling_nan? ieee_quiet_nan? ieee_negative_inf? "
                + "ieee_negative_normal? ieee_negative_denormal? ieee_negative_subnormal? "
                + "ieee_negative_zero? ieee_positive_zero? ieee_positive_denormal? "
                + "ieee_positive_subnormal? ieee_positive_normal? ieee_positive_inf? "
                + "ieee_other_value? ieee_nearest? ieee_to_zero? ieee_up? ieee_down? ieee_away? "
                + "ieee_other? ieee_overflow? ieee_divide_by_zero? ieee_invalid? ieee_underflow? "
                + "ieee_inexact? ieee_usual? ieee_all?");

    static final Map<String, Symbol> OPENMP =
        table(
            "omp_lib",
            "openmp_version=202111 omp_lock_kind=4 omp_nest_lock_kind=8 omp_sched_kind=4 "
                + "omp_proc_bind_kind=4 omp_sync_hint_kind=4 omp_lock_hint_kind=4 "
                + "omp_pause_resource_kind=4 omp_allocator_handle_kind=8 omp_alloctrait_key_kind=4 "
                + "omp_alloctrait_val_kind=8 omp_memspace_handle_kind=8 omp_event_handle_kind=8 "
                + "omp_depend_kind=16 omp_interop_kind=8 omp_integer_kind=4 omp_logical_kind=4 "
                + "omp_sched_static=1 omp_sched_dynamic=2 omp_sched_guided=3 omp_sched_auto=4 "
                + "omp_initial_device=-1 omp_invalid_device omp_null_allocator omp_alloctrait?");

    private Tables() {}

    /**
     * After a name, {@code =} gives an integer's value, {@code '} marks a character, {@code [} an
     * array, {@code ?} a constant of a private type, {@code %} a type, {@code :} a constant of the
     * type that follows, and {@code (} a procedure.
     */
    private static Map<String, Symbol> table(String module, String entries) {
      Map<String, Symbol> table = new HashMap<>();
      for (String entry : entries.split(" ", -1)) {
        int end = 0;
        while (end < entry.length() && Scan.isNamePart((byte) entry.charAt(end))) {
          end++;
        }
        String name = entry.substring(0, end);
        String detail = entry.substring(Math.min(end + 1, entry.length()));
        Type integer = Type.Intrinsic.INTEGER;
        table.put(
            name,
            switch (end == entry.length() ? ' ' : entry.charAt(end)) {
              case '%' -> new OpaqueType(name);
              case '(' -> new Symbol.BuiltIn(name);
              case '=' ->
                  constant(
                      module,
                      name,
                      integer,
                      0,
                      new Expr.Int(Long.parseLong(detail), integer, NOWHERE));
              case '\'' -> constant(module, name, Types.textOfLength(1, NOWHERE), 0, null);
              case ':' -> constant(module, name, Types.derived(table.get(detail)), 0, null);
              case '?' -> constant(module, name, Type.Unknown.INSTANCE, 0, null);
              case '[' -> constant(module, name, integer, 1, null);
              default -> constant(module, name, integer, 0, null);
            });
      }
      return Map.copyOf(table);
    }

    static Symbol constant(String module, String name, Type type, int rank, @Nullable Expr value) {
      Attributes constant = Attributes.of(Set.of(Attribute.PARAMETER));
      Home home = new Home.Module(module);
      return new Symbol.Named(
          new Variable(name, type, Types.openShape(rank), constant, home, NOWHERE, value, null));
    }
  }

  /** The OpenMP library's procedures, without their prefix. */
  private static final Set<String> OPENMP_PROCEDURES =
      Set.of(
          ("get_thread_num get_num_threads set_num_threads get_max_threads in_parallel "
                  + "get_num_procs set_dynamic get_dynamic get_cancellation set_nested get_nested "
                  + "set_schedule get_schedule get_thread_limit get_supported_active_levels "
                  + "set_max_active_levels get_max_active_levels get_level get_active_level "
                  + "get_ancestor_thread_num get_team_size get_proc_bind get_num_places "
                  + "get_place_num_procs get_place_proc_ids get_place_num get_partition_num_places "
                  + "get_partition_place_nums set_affinity_format get_affinity_format "
                  + "display_affinity capture_affinity get_num_teams get_team_num set_num_teams "
                  + "get_max_teams set_teams_thread_limit get_teams_thread_limit "
                  + "get_max_task_priority in_explicit_task in_final pause_resource "
                  + "pause_resource_all set_default_device get_default_device get_num_devices "
                  + "get_device_num is_initial_device get_initial_device target_alloc target_free "
                  + "target_is_present target_is_accessible target_memcpy target_memcpy_rect "
                  + "target_memcpy_async target_memcpy_rect_async target_memset "
                  + "target_associate_ptr target_disassociate_ptr get_mapped_ptr init_lock "
                  + "init_nest_lock init_lock_with_hint init_nest_lock_with_hint destroy_lock "
                  + "destroy_nest_lock set_lock set_nest_lock unset_lock unset_nest_lock test_lock "
                  + "test_nest_lock get_wtime get_wtick fulfill_event init_allocator "
                  + "destroy_allocator set_default_allocator get_default_allocator alloc "
                  + "aligned_alloc calloc aligned_calloc realloc free control_tool display_env")
              .split(" ", -1));

  /** How most of its constants that are not in the table start. */
  private static final String[] OPENMP_CONSTANTS = {
    "omp_sched_",
    "omp_proc_bind_",
    "omp_sync_hint_",
    "omp_lock_hint_",
    "omp_pause_",
    "omp_atk_",
    "omp_atv_",
    "omp_interop_",
    "omp_ipr_",
    "omp_irc_",
    "omp_ifr_"
  };

  private IntrinsicModules() {}

  static boolean exists(String module) {
    return switch (module) {
      case "iso_c_binding", "iso_fortran_env", "omp_lib", "omp_lib_kinds" -> true;
      case "ieee_arithmetic", "ieee_exceptions", "ieee_features" -> true;
      default -> false;
    };
  }

  static @Nullable Symbol find(String module, String name) {
    return switch (module) {
      case "iso_c_binding" -> name.contains("c_") ? Tables.C_BINDING.get(name) : null;
      case "iso_fortran_env" -> Tables.FORTRAN_ENV.get(name);
      case "omp_lib", "omp_lib_kinds" -> fromInclude(name);
      default ->
          name.startsWith("ieee_")
              ? Tables.IEEE.getOrDefault(name, new Symbol.BuiltIn(name))
              : null;
    };
  }

  /** What {@code omp_lib} or {@code omp_lib.h} declares a name as. */
  static @Nullable Symbol fromInclude(String name) {
    if (isOpenMpName(name)) {
      return new Symbol.BuiltIn(name);
    } else if (!name.startsWith("omp_") && !name.equals("openmp_version")) {
      return null;
    }
    boolean constant =
        startsWithAny(name, OPENMP_CONSTANTS)
            || name.endsWith("_mem_alloc")
            || name.endsWith("_mem_space");
    return Tables.OPENMP.getOrDefault(
        name, constant ? Tables.constant("omp_lib", name, Type.Intrinsic.INTEGER, 0, null) : null);
  }

  /** Whether it names a procedure of the OpenMP library. */
  static boolean isOpenMpName(String name) {
    return name.startsWith("omp_") && OPENMP_PROCEDURES.contains(name.substring("omp_".length()));
  }

  private static boolean startsWithAny(String name, String[] prefixes) {
    for (String prefix : prefixes) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  static Callee callee(String name) {
    return isOpenMpName(name) ? new Callee.External(name) : new Callee.Intrinsic(name);
  }

  static Expr.Call call(String name, Seq<Expr.Argument> arguments, Span span) {
    boolean elemental = name.startsWith("ieee_") && !name.startsWith("ieee_support_");
    int rank = elemental ? Intrinsics.maxRank(arguments) : 0;
    return new Expr.Call(callee(name), arguments, resultType(name, arguments), rank, span);
  }

  private static Type resultType(String name, Seq<Expr.Argument> arguments) {
    return switch (name) {
      case "omp_get_wtime", "omp_get_wtick" -> Types.DOUBLE;
      case "c_associated",
          "omp_test_lock",
          "omp_get_dynamic",
          "omp_get_nested",
          "omp_get_cancellation",
          "ieee_unordered",
          "ieee_signbit" ->
          Type.Intrinsic.LOGICAL;
      case "c_loc", "omp_alloc", "omp_target_alloc", "omp_get_mapped_ptr" ->
          Types.derived(Tables.C_BINDING.get("c_ptr"));
      case "c_funloc" -> Types.derived(Tables.C_BINDING.get("c_funptr"));
      case "c_sizeof" -> Type.Intrinsic.of(Type.Category.INTEGER, 8);
      case "compiler_version", "compiler_options", "f_c_string" -> Types.ANY_TEXT;
      case "omp_test_nest_lock", "ieee_selected_real_kind" -> Type.Intrinsic.INTEGER;
      case "ieee_value", "ieee_copy_sign", "ieee_next_after", "ieee_rint", "ieee_scalb" ->
          arguments.isEmpty() ? Type.Unknown.INSTANCE : arguments.get(0).value().type();
      default -> {
        boolean asks = name.contains("_is_") || name.contains("_in_") || name.contains("_support_");
        if (name.startsWith("omp_get_") || name.startsWith("omp_target_")) {
          yield Type.Intrinsic.INTEGER;
        }
        yield asks ? Type.Intrinsic.LOGICAL : Type.Unknown.INSTANCE;
      }
    };
  }
}
