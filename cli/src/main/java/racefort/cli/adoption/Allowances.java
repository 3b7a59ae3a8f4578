package racefort.cli.adoption;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import racefort.checkers.Finding;
import racefort.checkers.Finding.Label;
import racefort.checkers.Rule;
import racefort.cli.options.Names;
import racefort.ir.Span;

/** The {@code ! racefort: allow(rule) reason} comments of a program. */
public final class Allowances {
  private static final String MARKER = "racefort:";
  private static final String VERB = "allow";

  private static final class Allowance {
    final Span comment;
    final Rule rule;
    final StatementLines lines;
    boolean used;

    Allowance(Span comment, Rule rule) {
      this.comment = comment;
      this.rule = rule;
      this.lines = StatementLines.commentedBy(comment);
    }
  }

  private final Map<Path, List<Allowance>> byFile = new HashMap<>();
  private final List<Label> malformed = new ArrayList<>();

  public Allowances(List<Span> comments) {
    for (Span comment : comments) {
      String text = comment.text().toLowerCase(Locale.ROOT);
      int marker = text.indexOf(MARKER);
      if (marker >= 0) {
        read(comment, text.substring(marker + MARKER.length()).strip());
      }
    }
  }

  /**
   * Whether a comment on an access or on the declaration allows a finding. Comments on directives
   * do so only if each of its constructs has one, or one loop's excuse would hide another's race.
   */
  public boolean allow(Finding finding) {
    boolean allowed = isAllowed(finding.rule(), finding.primary().span());
    for (Label label : finding.related()) {
      if (!isOnConstruct(label.span(), finding)) {
        allowed |= isAllowed(finding.rule(), label.span());
      }
    }
    boolean everyConstruct = !finding.constructs().isEmpty();
    for (Span construct : finding.constructs()) {
      everyConstruct &= isAllowed(finding.rule(), construct);
    }
    return allowed || everyConstruct;
  }

  /** What is wrong with the comments, once every finding has been put to {@link #allow}. */
  public List<Label> complaints() {
    List<Label> complaints = new ArrayList<>(malformed);
    for (List<Allowance> allowances : byFile.values()) {
      for (Allowance allowance : allowances) {
        if (!allowance.used) {
          String text = "stale comment: allow(" + allowance.rule.id() + ") matches no finding";
          complaints.add(new Label(allowance.comment, text));
        }
      }
    }
    complaints.sort((left, right) -> left.span().compareTo(right.span()));
    return complaints;
  }

  private void read(Span comment, String text) {
    int open = text.indexOf('(');
    int close = text.indexOf(')');
    if (open < 0 || close < open || !text.substring(0, open).strip().equals(VERB)) {
      malformed.add(
          new Label(comment, "this comment does nothing; write 'racefort: allow(RULE) REASON'"));
      return;
    }
    for (String name : text.substring(open + 1, close).split(",", -1)) {
      Rule rule = Names.find(Rule.values(), name.strip());
      if (rule == null) {
        malformed.add(
            new Label(comment, Names.unknown("rule", name.strip(), Names.of(Rule.values()))));
      } else {
        byFile
            .computeIfAbsent(comment.file().path(), file -> new ArrayList<>())
            .add(new Allowance(comment, rule));
      }
    }
    if (close == text.length() - 1) {
      malformed.add(new Label(comment, "say after allow(...) why the finding is harmless"));
    }
  }

  private static boolean isOnConstruct(Span place, Finding finding) {
    for (Span construct : finding.constructs()) {
      if (place.file().path().equals(construct.file().path())
          && construct.start() <= place.start()
          && place.start() < construct.end()) {
        return true;
      }
    }
    return false;
  }

  private boolean isAllowed(Rule rule, Span place) {
    boolean allowed = false;
    for (Allowance allowance : byFile.getOrDefault(place.file().path(), List.of())) {
      if (allowance.rule == rule && allowance.lines.overlap(place)) {
        allowance.used = true;
        allowed = true;
      }
    }
    return allowed;
  }
}
