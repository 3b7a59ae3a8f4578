package racefort.checkers;

import java.util.ArrayList;
import java.util.List;
import racefort.ir.Span;

/**
 * One cause of trouble: one storage, one repair.
 *
 * @param variable the designator without subscripts, or empty if the finding is not about one
 * @param aliases other names of that storage on the way
 * @param procedure the procedure that holds the primary place, or empty
 * @param related the other access, the declaration, the construct
 * @param flows for each access made in a callee, the way from the construct to it
 * @param advice how to mend it, as one sentence without its full stop
 * @param repairs edits that may mend it, best first; none has been verified
 * @param constructs the outermost constructs that it keeps from being race-free
 */
public record Finding(
    Rule rule,
    Level level,
    String message,
    String variable,
    List<String> aliases,
    String procedure,
    Label primary,
    List<Label> related,
    List<List<Label>> flows,
    String advice,
    List<Repair> repairs,
    List<Span> constructs) {

  /** The same with more related places. */
  public Finding withRelated(List<Label> more) {
    List<Label> all = new ArrayList<>(related);
    for (Label label : more) {
      if (all.stream().noneMatch(known -> known.span().equals(label.span()))) {
        all.add(label);
      }
    }
    return new Finding(
        rule,
        level,
        message,
        variable,
        aliases,
        procedure,
        primary,
        all,
        flows,
        advice,
        repairs,
        constructs);
  }

  public Finding withConstructs(List<Span> others) {
    return new Finding(
        rule, level, message, variable, aliases, procedure, primary, related, flows, advice,
        repairs, others);
  }

  /** A place and a few words about it. */
  public record Label(Span span, String text) {}
}
