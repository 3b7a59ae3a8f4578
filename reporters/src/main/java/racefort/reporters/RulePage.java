package racefort.reporters;

import racefort.checkers.Rule;

/**
 * A rule's page from {@code docs/rules}, which the build packs as resources. A page starts with its
 * heading, a one-sentence summary, and a section whose first paragraph says what the rule finds.
 */
public record RulePage(Rule rule, String markdown) {
  public static RulePage of(Rule rule) {
    return new RulePage(rule, Resources.text("rules/" + rule.id() + ".md"));
  }

  /** One sentence, in plain text. */
  public String summary() {
    return paragraph(1);
  }

  /** One paragraph, in plain text. */
  public String description() {
    return paragraph(3);
  }

  private String paragraph(int index) {
    int start = 0;
    for (int skipped = 0; skipped < index; skipped++) {
      start = markdown.indexOf("\n\n", start) + 2;
    }
    return markdown
        .substring(start, markdown.indexOf("\n\n", start))
        .replace('\n', ' ')
        .replace('`', '\'');
  }
}
