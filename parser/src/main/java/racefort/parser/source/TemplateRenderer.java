package racefort.parser.source;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import racefort.ir.Inventory;
import racefort.ir.SourceFile;
import racefort.ir.Span;
import racefort.parser.python.Evaluator;
import racefort.parser.python.Term;
import racefort.parser.python.Unknown;
import racefort.parser.python.Values;
import racefort.parser.python.Variables;

/**
 * Reads fypp templates without running them. What {@link Evaluator} can work out is expanded. For
 * the rest the plain Fortran is kept: the first branch of a choice, a loop's body once, a name in
 * the place of an expression, and an opaque statement in the place of a call.
 */
final class TemplateRenderer {
  /** Stands for the body of a block call in the macro's value, so that the body keeps its place. */
  private static final String BODY = "\0body\0";

  /** Besides one step for each character; it bounds the number of lines that come out. */
  private static final long STEPS_PER_PIECE = 32;

  private final InputReader reader;
  private final TemplateOutput.Lines lines;
  private final boolean fixedForm;
  private final Evaluator evaluator = new Evaluator(Limits.TEMPLATE_STEPS_PER_INPUT);
  private final LoopCopies copies = new LoopCopies(this, evaluator);
  private final Variables globals = new Variables(null);
  private int depth;
  private boolean limitReported;

  TemplateRenderer(
      InputReader reader, Preprocessor preprocessor, Prescanner prescanner, List<String> macros) {
    this.reader = reader;
    this.lines = new TemplateOutput.Lines(preprocessor, prescanner, copies.total);
    this.fixedForm = prescanner instanceof FixedFormPrescanner;
    globals.set("_FILE_", "", List.of());
    globals.set("_THIS_FILE_", "", List.of());
    globals.set("_LINE_", 0L, List.of());
    globals.set("_THIS_LINE_", 0L, List.of());
    for (String option : macros) {
      int equals = option.indexOf('=');
      String name = option.substring(2, equals < 0 ? option.length() : equals);
      if (option.startsWith("-U")) {
        globals.remove(name);
      } else {
        String text = equals < 0 ? "1" : option.substring(equals + 1);
        Object value = evaluator.valueOrNull(Term.parse(text), globals);
        globals.set(name, value != null ? value : text, List.of("-U" + name));
      }
    }
  }

  /** Reads a file from the start of a line on. */
  void render(SourceFile file, int from) {
    render(TemplateParser.parse(file, from, reader.remarks), globals, lines);
    lines.endLine();
  }

  void render(List<Template> pieces, Variables scope, TemplateOutput out) {
    try {
      depth++;
      for (Template piece : pieces) {
        if (depth > Limits.NESTING) {
          reportLimit("templates are nested more than " + Limits.NESTING + " deep", piece.span());
          out.opaque(piece.span());
          return;
        } else if (!evaluator.spend(piece.span().end() - piece.span().start() + STEPS_PER_PIECE)
            && !limitReported) {
          reportLimit(
              "templates take more than " + Limits.TEMPLATE_STEPS_PER_INPUT + " steps",
              piece.span());
          // It stands for the passes that are left out.
          lines.opaque(piece.span());
        }
        render(piece, scope, out);
      }
    } finally {
      depth--;
    }
  }

  private void render(Template piece, Variables scope, TemplateOutput out) {
    if (piece instanceof Template.Text) {
      copies.noteRendered(piece);
      out.copy(piece.span());
    } else if (piece instanceof Template.Substitution substitution) {
      String text = textOf(evaluator.valueOrNull(substitution.value(), scope));
      emit(
          text,
          text == null && !substitution.wholeLine() ? StandIns.of(substitution) : "",
          substitution.wholeLine(),
          piece.span(),
          out);
    } else if (piece instanceof Template.DirectCall call) {
      emit(
          callDirectly(call.source(), scope),
          TemplateOutput.DOUBT + "unknown",
          call.wholeLine(),
          piece.span(),
          out);
    } else if (piece instanceof Template.Choice choice) {
      render(select(choice, scope, out == lines ? List.of() : null), scope, out);
    } else if (piece instanceof Template.Loop loop) {
      repeat(loop, scope, out);
    } else if (piece instanceof Template.BlockCall call) {
      callWithBody(call, scope, out);
    } else if (piece instanceof Template.Mute mute) {
      render(mute.body(), scope, new TemplateOutput.Muted());
    } else if (piece instanceof Template.Include include) {
      reader.includeTemplate(
          include.name(),
          include.span(),
          file ->
              render(TemplateParser.parse(file, file.contentStart(), reader.remarks), scope, out));
      if (out == lines) {
        lines.endLine();
      }
    } else {
      bind(piece, scope);
    }
  }

  void bind(Template piece, Variables scope) {
    if (piece instanceof Template.Assignment assignment) {
      evaluator.takeOptions();
      Object value = evaluator.valueOrNull(assignment.value(), scope);
      scope.assign(assignment.target(), value, evaluator.takeOptions());
    } else if (piece instanceof Template.Definition definition) {
      scope.set(
          definition.signature().text(),
          new TemplateMacro(definition, scope, this, evaluator),
          List.of());
    } else if (piece instanceof Template.Deletion deletion) {
      scope.remove(deletion.target().text());
      for (Term name : deletion.target().parts()) {
        scope.remove(name.text());
      }
    }
  }

  private void emit(
      @Nullable String text, String standIn, boolean wholeLine, Span span, TemplateOutput out) {
    if (text == null && wholeLine) {
      out.opaque(span);
    } else {
      String shown = text == null ? standIn : text;
      evaluator.spend(shown.length());
      out.generate(wholeLine ? shown + '\n' : shown, span);
    }
  }

  private static @Nullable String textOf(@Nullable Object value) {
    boolean printable =
        value instanceof String || value instanceof Long || value instanceof Boolean;
    return value == Values.NONE ? "" : value != null && printable ? Values.text(value) : null;
  }

  private @Nullable String callDirectly(String source, Variables scope) {
    StringBuilder call = new StringBuilder();
    int at = 0;
    for (int open, close;
        (open = source.indexOf("${", at)) >= 0 && (close = source.indexOf("}$", open)) >= 0;
        at = close + 2) {
      String text =
          textOf(evaluator.valueOrNull(Term.parse(source.substring(open + 2, close)), scope));
      if (text == null) {
        return null;
      }
      call.append(source, at, open).append(text);
    }
    try {
      return evaluator.spend(0)
          ? textOf(TemplateMacro.callDirectly(call + source.substring(at), scope))
          : null;
    } catch (Unknown unknown) {
      return null;
    }
  }

  /**
   * The body of the first branch that is not plainly false.
   *
   * @param outer the options that show the choice itself, or null to leave hidden constructs alone
   */
  List<Template> select(Template.Choice choice, Variables scope, @Nullable List<String> outer) {
    Template.Branch taken = null;
    List<String> against = List.of();
    for (Template.Branch branch : choice.branches()) {
      evaluator.takeOptions();
      Object condition = evaluator.valueOrNull(branch.condition(), scope);
      List<String> own = evaluator.takeOptions();
      boolean holds = condition == null || Values.isTrue(condition);
      if (taken == null && holds) {
        taken = branch;
        against = own;
      } else if (outer != null
          && (taken == null || !against.isEmpty())
          && (holds || !own.isEmpty())) {
        Set<String> options = new LinkedHashSet<>(outer);
        options.addAll(against);
        options.addAll(holds ? List.of() : own);
        noteHidden(branch.body(), scope, new ArrayList<>(options), new HiddenConstructs(fixedForm));
      }
    }
    return taken == null ? List.of() : taken.body();
  }

  private void noteHidden(
      List<Template> pieces, Variables scope, List<String> options, HiddenConstructs hidden) {
    for (Template piece : pieces) {
      if (piece instanceof Template.Choice choice) {
        noteHidden(select(choice, scope, options), scope, options, hidden);
      } else if (piece instanceof Template.Loop loop) {
        noteHidden(loop.body(), scope, options, hidden);
      } else if (piece instanceof Template.Text
          && evaluator.spend(piece.span().end() - piece.span().start())) {
        Span text = piece.span();
        Line line = new Line(text.file(), text.start(), text.start());
        while (line.advance() && line.start < text.end()) {
          Span construct = hidden.startedBy(line, line.firstNonBlank());
          if (construct != null) {
            reader
                .remarks
                .inactive()
                .add(new Inventory.InactiveConstruct(construct, List.copyOf(options)));
          }
        }
      }
    }
  }

  private void repeat(Template.Loop loop, Variables scope, TemplateOutput out) {
    Object source = evaluator.valueOrNull(loop.source(), scope);
    if (source == null || !Values.isIterable(source)) {
      scope.assign(loop.target(), null, List.of());
      render(loop.body(), scope, out);
      return;
    }
    for (Object item : Values.items(source)) {
      scope.assign(loop.target(), item, List.of());
      copies.pass(loop, scope, out);
      if (!evaluator.spend(1)) {
        break;
      }
    }
  }

  private void callWithBody(Template.BlockCall call, Variables scope, TemplateOutput out) {
    String text;
    try {
      text =
          textOf(
              evaluator.call(
                  call.call(), call.body().isEmpty() ? List.of() : List.of(BODY), scope));
    } catch (Unknown unknown) {
      text = null;
    }
    if (text == null && !call.body().isEmpty()) {
      text = BODY;
    }
    int start = 0;
    for (int at;
        text != null && (at = text.indexOf(BODY, start)) >= 0;
        start = at + BODY.length()) {
      out.generate(text.substring(start, at), call.span());
      render(call.body(), scope, out);
    }
    emit(text == null ? null : text.substring(start), "", true, call.span(), out);
  }

  private void reportLimit(String reason, Span span) {
    if (!limitReported) {
      limitReported = true;
      reader.remarks.report(Inventory.Problem.Kind.LIMIT, reason, span);
    }
  }
}
