package racefort.parser.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import racefort.ir.Inventory.Problem;
import racefort.ir.SourceFile;
import racefort.ir.Span;
import racefort.parser.SourceOptions;
import racefort.parser.Sources;

/** Reads one input and its includes, line by line, through templates, macros and the prescanner. */
final class InputReader {
  /** What compilers' own omp_lib.h declares, as far as types and kinds go. */
  private static final List<String> OMP_LIB_HEADER =
      List.of(
          "integer, parameter :: omp_lock_kind = 8, omp_nest_lock_kind = 8, omp_sched_kind = 4",
          "integer, external :: omp_get_thread_num, omp_get_num_threads, omp_get_max_threads",
          "integer, external :: omp_get_num_procs, omp_get_team_num, omp_get_num_teams",
          "logical, external :: omp_in_parallel, omp_test_lock, omp_is_initial_device",
          "double precision, external :: omp_get_wtime, omp_get_wtick");

  final LoadContext context;
  final StatementTable table;
  final Remarks remarks;

  /** The files that active lines include, and those that only hidden lines name. */
  final Set<Path> included = new HashSet<>();

  final Set<Path> includedIfShown = new HashSet<>();

  private final Sources.Input input;

  private final SourceFile file;
  private final Prescanner prescanner;
  private final Preprocessor preprocessor;
  private final List<SourceFile> open = new ArrayList<>();
  private final Set<SourceFile> onlyOnce = new HashSet<>();
  private @Nullable TemplateRenderer templates;
  private boolean rereading;
  private int includes;
  private long includedBytes;

  InputReader(Sources.Input input, LoadContext context) {
    this.input = input;
    this.context = context;
    StatementTable spare = context.spareTables.poll();
    table = spare != null ? spare : new StatementTable();
    remarks = table.remarks();
    SourceStore.Entry entry = context.store.get(input.path());
    if (entry.problem() != null) {
      remarks.problems().add(entry.problem());
    }
    file = entry.file();
    SourceOptions options = input.options();
    boolean fixedForm =
        options.form() == SourceOptions.Form.AUTO
            ? SourceForms.isFixed(file, this)
            : options.form() == SourceOptions.Form.FIXED;
    prescanner =
        fixedForm
            ? new FixedFormPrescanner(this, options.fixedLineLength())
            : new FreeFormPrescanner(this);
    preprocessor = new Preprocessor(this, prescanner, new Macros(options.macros()));
  }

  PrescannedFile read() {
    String fypp = context.fypp;
    List<Line> expanded =
        fypp == null ? null : new FyppRunner(fypp, input, this, context.store).expand(file);
    int lines;
    if (expanded == null) {
      lines = read(file);
    } else {
      lines = file.lineCount();
      int outer = preprocessor.beginFile();
      for (Line line : expanded) {
        preprocessor.accept(line, false);
      }
      preprocessor.endFile(outer);
    }
    prescanner.flush();
    PrescannedFile prescanned = table.drain(file, lines, context.spellings);
    context.spareTables.add(table);
    return prescanned;
  }

  /** Splices in a file; {@code name} is in Latin-1, as {@link Line#text} gives it. */
  void include(String name, Span span) {
    SourceFile found = find(name, span);
    if (found != null && !onlyOnce.contains(found)) {
      boolean outer = rereading;
      rereading |= !included.add(found.path()) || found == file;
      read(found);
      rereading = outer;
    }
  }

  /** Runs {@code reading} on the file that a template includes, if there is one. */
  void includeTemplate(String name, Span span, Consumer<SourceFile> reading) {
    SourceFile found = find(name, span);
    if (found != null) {
      included.add(found.path());
      open.add(found);
      try {
        reading.accept(found);
      } finally {
        open.remove(open.size() - 1);
      }
    }
  }

  /** Where an include would be found; {@code name} is in Latin-1. */
  @Nullable Path locate(String name, SourceFile includer) {
    return context.finder.find(decoded(name), includer.path(), input).path();
  }

  void includeOnlyOnce(SourceFile header) {
    onlyOnce.add(header);
  }

  void noteHiddenInclude(String name, Span span) {
    Path path = locate(name, span.file());
    if (path != null) {
      includedIfShown.add(path);
    }
  }

  /** Whether the current file has been read before, so that its guard may hide all of it. */
  boolean isRereading() {
    return rereading;
  }

  /** Puts a statement that may do anything in the place of what is past a limit. */
  void refuse(String reason, Span span) {
    remarks.report(Problem.Kind.LIMIT, reason, span);
    prescanner.addOpaque(PrescannedFile.Kind.REFUSED, span);
  }

  /** Returns the number of its lines. */
  private int read(SourceFile source) {
    open.add(source);
    int outer = preprocessor.beginFile();
    Line line = new Line(source);
    int lines = 0;
    for (boolean rendered = false; line.advance(); lines++) {
      if (!rendered && !preprocessor.accept(line, true)) {
        templates().render(source, line.start);
        rendered = true;
      }
    }
    preprocessor.endFile(outer);
    open.remove(open.size() - 1);
    return lines;
  }

  private TemplateRenderer templates() {
    if (templates == null) {
      templates = new TemplateRenderer(this, preprocessor, prescanner, input.options().macros());
    }
    return templates;
  }

  /** The file to include, or null after saying why there is none. */
  private @Nullable SourceFile find(String latin1Name, Span span) {
    String name = decoded(latin1Name);
    if (name.equals("omp_lib.h")) {
      for (String declaration : OMP_LIB_HEADER) {
        preprocessor.accept(LineBuilder.generated("      " + declaration, span), false);
      }
      return null;
    }
    IncludeFinder.Found found = context.finder.find(name, span.file().path(), input);
    if (found.path() == null) {
      remarks.report(Problem.Kind.MISSING_INCLUDE, name, span);
      return null;
    } else if (found.ambiguous()) {
      remarks.report(Problem.Kind.AMBIGUOUS_INCLUDE, name, span);
    }
    SourceStore.Entry entry = context.store.get(found.path());
    if (entry.problem() != null) {
      remarks.problems().add(entry.problem());
      remarks.report(Problem.Kind.MISSING_INCLUDE, name, span);
      return null;
    }
    return isWithinLimits(entry.file(), name, span) ? entry.file() : null;
  }

  private boolean isWithinLimits(SourceFile header, String name, Span span) {
    if (includes > Limits.INCLUDES_PER_INPUT) {
      return false;
    }
    includedBytes += header.bytes().length;
    if (++includes > Limits.INCLUDES_PER_INPUT || includedBytes > Limits.INCLUDED_BYTES_PER_INPUT) {
      includes = Integer.MAX_VALUE;
      int mebibytes = Limits.INCLUDED_BYTES_PER_INPUT >> 20;
      refuse(
          "a file includes more than "
              + Limits.INCLUDES_PER_INPUT
              + " files or "
              + mebibytes
              + " MiB",
          span);
    } else if (open.size() > Limits.INCLUDE_DEPTH) {
      refuse("includes are nested more than " + Limits.INCLUDE_DEPTH + " deep", span);
    } else if (isCycle(header)) {
      refuse("'" + name + "' includes itself", span);
    } else {
      return true;
    }
    return false;
  }

  /** A file may include itself, to be read with other macros, but not from that second reading. */
  private boolean isCycle(SourceFile header) {
    return Collections.frequency(open, header) > 1;
  }

  private static String decoded(String latin1) {
    return new String(latin1.getBytes(ISO_8859_1), UTF_8);
  }
}
