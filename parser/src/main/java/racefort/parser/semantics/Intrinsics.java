package racefort.parser.semantics;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import racefort.ir.Callee;
import racefort.ir.Dimension;
import racefort.ir.Expr;
import racefort.ir.Seq;
import racefort.ir.Span;
import racefort.ir.Type;

/** The intrinsic procedures, with the types and ranks of their results. */
final class Intrinsics {
  /** The result's type; SAME is the first argument's, and REAL_PART that of its real part. */
  private enum Result {
    SAME,
    WIDEST,
    REAL_PART,
    INTEGER,
    ADDRESS,
    REAL,
    DOUBLE,
    COMPLEX,
    DOUBLE_COMPLEX,
    LOGICAL,
    TEXT,
    LETTER,
    MOLD,
    UNKNOWN,
    SUBROUTINE
  }

  /** The result's rank. The DIM argument's position, where there is one, is 1. */
  private enum Rank {
    ELEMENTAL,
    SCALAR,
    VECTOR,
    SAME,
    /** Scalar, or with DIM one less. */
    REDUCED,
    /** A vector, or with DIM one less. */
    LOCATION,
    /** A vector, or with DIM a scalar. */
    BOUNDS,
    SPECIAL
  }

  /** {@code kindPosition} is that of the KIND argument, or -1. */
  private record Entry(
      Callee callee, Result result, Rank rank, int kindPosition, boolean standard) {}

  private static final Map<String, Entry> FUNCTIONS = new HashMap<>(512);
  private static final Map<String, Entry> SUBROUTINES = new HashMap<>(256);

  // A name after a `|` is a compiler's extension, which a procedure in the sources overrides.
  static {
    add(
        Result.SAME,
        Rank.ELEMENTAL,
        -1,
        "sqrt exp log log10 sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh "
            + "sign conjg fraction spacing rrspacing nearest scale set_exponent hypot adjustl "
            + "adjustr merge merge_bits not ibclr ibset ibits ishft ishftc shifta shiftl shiftr "
            + "dshiftl dshiftr alog alog10 amod amax1 amin1 dabs dsqrt dexp dlog dlog10 dsin dcos "
            + "dtan dasin dacos datan datan2 dsinh dcosh dtanh dsign ddim dmod dmax1 dmin1 dint "
            + "dnint csqrt cexp clog csin ccos iabs isign idim max0 min0 | erf erfc erfc_scaled "
            + "gamma log_gamma bessel_j0 bessel_j1 bessel_y0 bessel_y1 sind cosd tand asind "
            + "acosd atand atan2d sinpi cospi tanpi asinpi acospi atanpi atan2pi cotan dsind "
            + "dcosd dtand derf derfc dgamma algama dlgama lgamma dconjg zsqrt zexp zlog zsin "
            + "zcos cdsqrt cdexp cdlog cdsin cdcos lshift rshift and or xor besj0 besj1 besy0 "
            + "besy1 dasinh dacosh datanh next previous");
    add(Result.WIDEST, Rank.ELEMENTAL, -1, "max min mod modulo dim iand ior ieor");
    add(Result.SAME, Rank.ELEMENTAL, 1, "aint anint");
    add(
        Result.REAL_PART,
        Rank.ELEMENTAL,
        -1,
        "abs aimag cabs | dimag imag imagpart realpart cdabs zabs");
    add(
        Result.INTEGER,
        Rank.ELEMENTAL,
        1,
        "int nint ceiling floor ichar iachar len_trim maskl maskr");
    add(Result.INTEGER, Rank.ELEMENTAL, 3, "index scan verify");
    add(
        Result.INTEGER,
        Rank.ELEMENTAL,
        -1,
        "ifix idint idnint max1 min1 exponent leadz trailz popcnt poppar | lnblnk int2 jint");
    add(Result.REAL, Rank.ELEMENTAL, 1, "real float sngl amax0 amin0");
    add(Result.DOUBLE, Rank.ELEMENTAL, -1, "dble dprod | dfloat dreal bessel_jn bessel_yn");
    add(Result.COMPLEX, Rank.ELEMENTAL, 2, "cmplx | complex");
    add(Result.DOUBLE_COMPLEX, Rank.ELEMENTAL, -1, "| dcmplx");
    add(Result.LOGICAL, Rank.ELEMENTAL, 1, "logical");
    add(
        Result.LOGICAL,
        Rank.ELEMENTAL,
        -1,
        "btest lge lgt lle llt bge bgt ble blt is_iostat_end is_iostat_eor | isnan out_of_range");
    add(Result.LETTER, Rank.ELEMENTAL, -1, "char achar");
    add(Result.LETTER, Rank.SCALAR, -1, "new_line");
    add(Result.TEXT, Rank.SCALAR, -1, "trim repeat | fdate ctime");
    add(Result.SAME, Rank.SCALAR, -1, "huge tiny epsilon bit_size");
    add(Result.WIDEST, Rank.SCALAR, -1, "dot_product");
    add(Result.INTEGER, Rank.SCALAR, 2, "size");
    add(Result.INTEGER, Rank.SCALAR, 1, "len storage_size");
    add(
        Result.INTEGER,
        Rank.SCALAR,
        -1,
        "kind digits precision range radix maxexponent minexponent selected_int_kind "
            + "selected_real_kind selected_char_kind selected_logical_kind num_images this_image "
            + "command_argument_count image_index image_status team_number | rank iargc irand "
            + "time getpid getuid getcwd hostnm chdir system access unlink rename ierrno mclock");
    add(Result.ADDRESS, Rank.SCALAR, -1, "| loc sizeof malloc time8");
    add(Result.ADDRESS, Rank.ELEMENTAL, -1, "| int8");
    add(Result.REAL, Rank.SCALAR, -1, "| rand ran second secnds etime dtime");
    add(
        Result.LOGICAL,
        Rank.SCALAR,
        -1,
        "allocated associated present is_contiguous same_type_as extends_type_of | isatty");
    add(
        Result.SAME,
        Rank.REDUCED,
        -1,
        "sum product maxval minval all any iall iany iparity | norm2 parity reduce");
    add(Result.INTEGER, Rank.REDUCED, 2, "count");
    add(Result.INTEGER, Rank.LOCATION, 3, "maxloc minloc findloc");
    add(Result.INTEGER, Rank.BOUNDS, 2, "lbound ubound lcobound ucobound");
    add(Result.INTEGER, Rank.VECTOR, 1, "shape | coshape failed_images stopped_images");
    add(Result.SAME, Rank.VECTOR, -1, "pack");
    add(Result.SAME, Rank.SAME, -1, "cshift eoshift transpose null");
    add(Result.SAME, Rank.SPECIAL, -1, "reshape spread unpack");
    add(Result.WIDEST, Rank.SPECIAL, -1, "matmul");
    add(Result.MOLD, Rank.SPECIAL, -1, "transfer");
    add(Result.UNKNOWN, Rank.SCALAR, -1, "| get_team");
    add(
        Result.SUBROUTINE,
        Rank.SCALAR,
        -1,
        "cpu_time date_and_time system_clock random_number random_seed move_alloc mvbits "
            + "get_command get_command_argument get_environment_variable execute_command_line "
            + "atomic_add atomic_and atomic_or atomic_xor atomic_cas atomic_define atomic_ref "
            + "atomic_fetch_add atomic_fetch_and atomic_fetch_or atomic_fetch_xor co_broadcast "
            + "co_max co_min co_sum co_reduce event_query | random_init split tokenize abort exit "
            + "flush system getarg getenv getcwd getlog hostnm chdir sleep srand free backtrace "
            + "fdate idate itime etime dtime second perror unlink rename fseek ftell");
  }

  private Intrinsics() {}

  private static void add(Result result, Rank rank, int kindPosition, String names) {
    boolean standard = true;
    for (String name : names.split(" ", -1)) {
      if (name.equals("|")) {
        standard = false;
      } else {
        (result == Result.SUBROUTINE ? SUBROUTINES : FUNCTIONS)
            .put(name, new Entry(new Callee.Intrinsic(name), result, rank, kindPosition, standard));
      }
    }
  }

  static boolean exists(String name, boolean function) {
    return (function ? FUNCTIONS : SUBROUTINES).containsKey(name);
  }

  /** Whether it is so well established that an external procedure of its name is not meant. */
  static boolean isStandard(String name, boolean function) {
    Entry entry = (function ? FUNCTIONS : SUBROUTINES).get(name);
    return entry != null && entry.standard;
  }

  /** A call of an intrinsic procedure; one that names a kind becomes that number. */
  static Expr call(String name, Seq<Expr.Argument> arguments, Span span) {
    Entry entry = FUNCTIONS.get(name);
    Callee callee = entry == null ? new Callee.Intrinsic(name) : entry.callee;
    int rank = entry == null ? -1 : rank(name, entry.rank, arguments);
    if (entry == null || rank < 0) {
      return new Expr.Call(callee, arguments, Type.Unknown.INSTANCE, 0, span);
    }
    Expr call = new Expr.Call(callee, arguments, type(entry, arguments, span), rank, span);
    long kind = name.endsWith("kind") ? Constants.valueOf(call) : Constants.UNKNOWN;
    return kind == Constants.UNKNOWN ? call : new Expr.Int(kind, Type.Intrinsic.INTEGER, span);
  }

  /** The argument with a keyword, or without one at a position. */
  static @Nullable Expr argument(Seq<Expr.Argument> arguments, int position, String keyword) {
    for (int at = 0; at < arguments.size(); at++) {
      Expr.Argument argument = arguments.get(at);
      if (argument.keyword() == null ? at == position : keyword.equals(argument.keyword())) {
        return argument.value();
      }
    }
    return null;
  }

  static int maxRank(Seq<Expr.Argument> arguments) {
    int rank = 0;
    for (int at = 0; at < arguments.size(); at++) {
      rank = Math.max(rank, arguments.get(at).value().rank());
    }
    return rank;
  }

  private static Type type(Entry entry, Seq<Expr.Argument> arguments, Span span) {
    Type first = arguments.isEmpty() ? Type.Unknown.INSTANCE : arguments.get(0).value().type();
    Expr kind = entry.kindPosition < 0 ? null : argument(arguments, entry.kindPosition, "kind");
    Type type =
        switch (entry.result) {
          case SAME -> first;
          case WIDEST ->
              arguments.size() < 2 || !Types.isNumeric(first)
                  ? first
                  : Types.arithmetic(first, arguments.get(1).value().type());
          case REAL_PART -> first.is(Type.Category.COMPLEX) ? realPart(first) : first;
          case INTEGER -> Type.Intrinsic.INTEGER;
          case ADDRESS -> Type.Intrinsic.of(Type.Category.INTEGER, 8);
          case REAL -> first.is(Type.Category.COMPLEX) ? realPart(first) : Type.Intrinsic.REAL;
          case DOUBLE -> Types.DOUBLE;
          case COMPLEX -> Type.Intrinsic.of(Type.Category.COMPLEX, 4);
          case DOUBLE_COMPLEX -> Type.Intrinsic.of(Type.Category.COMPLEX, 8);
          case LOGICAL -> Type.Intrinsic.LOGICAL;
          case TEXT -> Types.ANY_TEXT;
          case LETTER -> Types.textOfLength(1, span);
          case MOLD -> typeOf(argument(arguments, 1, "mold"));
          case UNKNOWN, SUBROUTINE -> Type.Unknown.INSTANCE;
        };
    boolean isKind = kind != null && !kind.type().is(Type.Category.LOGICAL);
    return isKind && type instanceof Type.Intrinsic intrinsic
        ? Type.Intrinsic.of(intrinsic.category(), Types.kind(kind))
        : type;
  }

  private static Type realPart(Type complex) {
    return Type.Intrinsic.of(Type.Category.REAL, Types.kindOf(complex));
  }

  private static Type typeOf(@Nullable Expr expr) {
    return expr == null ? Type.Unknown.INSTANCE : expr.type();
  }

  private static int rankOf(@Nullable Expr expr) {
    return expr == null ? 0 : expr.rank();
  }

  /** -1 if it cannot be told. */
  private static int rank(String name, Rank rule, Seq<Expr.Argument> arguments) {
    int first = arguments.isEmpty() ? 0 : arguments.get(0).value().rank();
    return switch (rule) {
      case ELEMENTAL -> maxRank(arguments);
      case SCALAR -> 0;
      case VECTOR -> 1;
      case SAME -> first;
      case REDUCED -> hasDim(name, arguments) ? Math.max(0, first - 1) : 0;
      case LOCATION -> hasDim(name, arguments) ? Math.max(0, first - 1) : 1;
      case BOUNDS -> hasDim(name, arguments) ? 0 : 1;
      case SPECIAL ->
          switch (name) {
            case "spread" -> first + 1;
            case "unpack" -> rankOf(argument(arguments, 1, "mask"));
            case "matmul" -> Math.max(1, first + rankOf(argument(arguments, 1, "matrix_b")) - 2);
            case "reshape" -> vectorLength(argument(arguments, 1, "shape"));
            default ->
                argument(arguments, 2, "size") != null
                    ? 1
                    : Math.min(1, rankOf(argument(arguments, 1, "mold")));
          };
    };
  }

  private static boolean hasDim(String name, Seq<Expr.Argument> arguments) {
    int position = name.equals("findloc") || name.equals("reduce") ? 2 : 1;
    Expr dim = argument(arguments, position, "dim");
    return dim != null && dim.rank() == 0 && !dim.type().is(Type.Category.LOGICAL);
  }

  /** The length of RESHAPE's SHAPE argument, or -1. */
  private static int vectorLength(@Nullable Expr shape) {
    if (shape instanceof Expr.Constructor list) {
      int length = 0;
      for (Expr item : list.items()) {
        int own = item.rank() == 0 ? 1 : vectorLength(item);
        if (own < 0) {
          return -1;
        }
        length += own;
      }
      return length;
    } else if (shape instanceof Expr.Call call && call.callee().name().equals("shape")) {
      int rank = call.arguments().isEmpty() ? 0 : call.arguments().get(0).value().rank();
      return rank > 0 ? rank : -1;
    } else if (shape instanceof Expr.Ref ref && ref.parts().isEmpty() && ref.rank() == 1) {
      Dimension only = ref.base().shape().get(0);
      return only.lower() == null && Types.rank(only.upper()) > 0 ? Types.rank(only.upper()) : -1;
    }
    return -1;
  }
}
