package racefort.parser.source;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import racefort.ir.Span;

/** Spots the outermost constructs in one stretch of lines that a condition hides. */
final class HiddenConstructs {
  private static final List<String> STARTS =
      List.of(
          "parallel",
          "teams",
          "target",
          "taskloop",
          "task",
          "simd",
          "dosimd",
          "distribute",
          "maskedtaskloop",
          "mastertaskloop");
  private static final List<String> LOOK_ALIKES =
      List.of(
          "targetdata",
          "targetenter",
          "targetexit",
          "targetupdate",
          "taskwait",
          "taskyield",
          "taskgroup",
          "task_reduction");

  private final boolean fixedForm;

  /** The labels of the DO loops that are open within a loop construct; empty text for none. */
  private final Deque<String> loops = new ArrayDeque<>();

  private boolean awaitsLoop;
  private boolean continued;
  private String block = "";
  private int blockDepth;

  HiddenConstructs(boolean fixedForm) {
    this.fixedForm = fixedForm;
  }

  /** The place of the construct that this line starts, if it starts an outermost one. */
  @Nullable Span startedBy(Line line, int first) {
    int c = line.at(first);
    boolean comment =
        c == '!' || (fixedForm && first == line.start && FixedFormPrescanner.isCommentMark(c));
    boolean starts;
    if (comment) {
      starts = Comments.isSentinelAt(line, first + 1) && directive(line, first);
    } else {
      starts = blockDepth == 0 && c != 0 && code(line, first);
    }
    return starts ? line.span() : null;
  }

  private boolean directive(Line line, int first) {
    int from = first + Comments.SENTINEL_LENGTH;
    String text = squeezed(line, from);
    boolean continuation = fixedForm ? !Ascii.isBlank(line.at(from)) : continued;
    continued = text.endsWith("&");
    if (continuation || awaitsLoop || !loops.isEmpty()) {
      return false;
    } else if (blockDepth > 0 && text.startsWith("end")) {
      String ended = text.substring(3);
      blockDepth -= startOf(ended).equals(block) && !isLoop(ended) ? 1 : 0;
      return false;
    }
    String start = startOf(text);
    if (blockDepth > 0) {
      blockDepth += start.equals(block) && !isLoop(text) ? 1 : 0;
      return false;
    } else if (start.isEmpty()) {
      return false;
    }
    awaitsLoop = isLoop(text);
    block = start;
    blockDepth = awaitsLoop ? 0 : 1;
    return true;
  }

  private static String startOf(String directive) {
    for (String lookAlike : LOOK_ALIKES) {
      if (directive.startsWith(lookAlike)) {
        return "";
      }
    }
    for (String start : STARTS) {
      if (directive.startsWith(start)) {
        return start;
      }
    }
    return "";
  }

  private static boolean isLoop(String directive) {
    int parenthesis = directive.indexOf('(');
    String words = parenthesis < 0 ? directive : directive.substring(0, parenthesis);
    return words.contains("do")
        || words.contains("loop")
        || words.contains("simd")
        || words.contains("distribute");
  }

  private boolean code(Line line, int first) {
    boolean inside = awaitsLoop || !loops.isEmpty();
    if (!inside && !mentionsConcurrent(line, first)) {
      return false;
    }
    String text = squeezed(line, first);
    String label = text.substring(0, digitsEnd(text, 0));
    text = text.substring(label.length());
    int name = Ascii.nameEnd(text, 0);
    text = text.startsWith(":do", name) ? text.substring(name + 1) : text;
    if (isDo(text)) {
      int labelEnd = digitsEnd(text, 2);
      boolean concurrent =
          text.startsWith("concurrent", labelEnd) || text.startsWith(",concurrent", labelEnd);
      if (inside || concurrent) {
        loops.push(text.substring(2, labelEnd));
      }
      awaitsLoop = false;
      return concurrent && !inside;
    } else if (text.startsWith("enddo") && "".equals(loops.peek())) {
      loops.pop();
    }
    while (!label.isEmpty() && label.equals(loops.peek())) {
      loops.pop();
    }
    return false;
  }

  private static boolean isDo(String text) {
    int equals = text.indexOf('=');
    return text.equals("do")
        || text.startsWith("dowhile(")
        || (text.startsWith("do") && text.contains("concurrent("))
        || (text.startsWith("do")
            && equals > 0
            && text.lastIndexOf('(', equals) < 0
            && text.indexOf(',', equals) > 0);
  }

  private static boolean mentionsConcurrent(Line line, int first) {
    for (int at = first; at < line.end; at++) {
      if ((line.bytes[at] | 0x20) == 'u' && Ascii.startsWith(line.bytes, at, line.end, "urrent")) {
        return true;
      }
    }
    return false;
  }

  private static int digitsEnd(String text, int at) {
    while (at < text.length() && Ascii.isDigit(text.charAt(at))) {
      at++;
    }
    return at;
  }

  private static String squeezed(Line line, int from) {
    String text = line.text(from, line.codeEnd(from));
    return text.replace(" ", "").replace("\t", "").toLowerCase(Locale.ROOT);
  }
}
