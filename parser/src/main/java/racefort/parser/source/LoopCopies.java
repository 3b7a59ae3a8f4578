package racefort.parser.source;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import racefort.parser.python.Evaluator;
import racefort.parser.python.Values;
import racefort.parser.python.Variables;

/**
 * Spots the passes of a template loop that would only make one more copy of some procedures, for
 * another type or rank. Once those are large or hold a directive, copies add nothing but time and
 * the same constructs again. A generic call that fits only a copy that is left out resolves to the
 * copies that are kept.
 */
final class LoopCopies {
  private static final int LARGE = 16_000;

  /** What has been rendered: by a loop, or by the whole input. */
  static final class Tally {
    long characters;
    long procedures;
    long directives;

    void count(Line line) {
      int first = line.firstNonBlank();
      characters += line.end - first;
      directives += Comments.isSentinelAt(line, first + 1) ? 1 : 0;
      int after = Ascii.afterSpacedWord(line.bytes, first, line.end, "end");
      if (after >= 0
          && (Ascii.afterSpacedWord(line.bytes, after, line.end, "subroutine") >= 0
              || Ascii.afterSpacedWord(line.bytes, after, line.end, "function") >= 0)) {
        procedures++;
      }
    }

    private void add(Tally other, int sign) {
      characters += sign * other.characters;
      procedures += sign * other.procedures;
      directives += sign * other.directives;
    }
  }

  final Tally total = new Tally();
  private final TemplateRenderer renderer;
  private final Evaluator evaluator;
  private final IdentityHashMap<Template.Loop, Tally> byLoop = new IdentityHashMap<>();
  private final Set<Template> rendered = Collections.newSetFromMap(new IdentityHashMap<>());

  LoopCopies(TemplateRenderer renderer, Evaluator evaluator) {
    this.renderer = renderer;
    this.evaluator = evaluator;
  }

  void noteRendered(Template text) {
    rendered.add(text);
  }

  /** Renders one pass of a loop, unless it is such a copy. */
  void pass(Template.Loop loop, Variables scope, TemplateOutput out) {
    Tally tally = byLoop.computeIfAbsent(loop, unused -> new Tally());
    boolean costly = tally.procedures > 0 && (tally.directives > 0 || tally.characters > LARGE);
    if (!costly || hasNewText(loop.body(), new Variables(scope))) {
      tally.add(total, -1);
      renderer.render(loop.body(), scope, out);
      tally.add(total, 1);
    }
  }

  private boolean hasNewText(List<Template> pieces, Variables scope) {
    if (isAllRendered(pieces)) {
      return false;
    }
    for (Template piece : pieces) {
      if (piece instanceof Template.Text && !rendered.contains(piece)) {
        return true;
      } else if (piece instanceof Template.Choice choice) {
        if (hasNewText(renderer.select(choice, scope, null), scope)) {
          return true;
        }
      } else if (piece instanceof Template.Loop loop && !isAllRendered(loop.body())) {
        Object source = evaluator.valueOrNull(loop.source(), scope);
        for (Object item :
            source != null && Values.isIterable(source) ? Values.items(source) : List.of()) {
          scope.assign(loop.target(), item, List.of());
          if (evaluator.spend(1) && hasNewText(loop.body(), scope)) {
            return true;
          }
        }
      } else {
        renderer.bind(piece, scope);
      }
    }
    return false;
  }

  private boolean isAllRendered(List<Template> pieces) {
    evaluator.spend(pieces.size());
    for (Template piece : pieces) {
      if (piece instanceof Template.Choice choice) {
        for (Template.Branch branch : choice.branches()) {
          if (!isAllRendered(branch.body())) {
            return false;
          }
        }
      } else if (piece instanceof Template.Loop loop
          ? !isAllRendered(loop.body())
          : piece instanceof Template.Text && !rendered.contains(piece)) {
        return false;
      }
    }
    return true;
  }
}
