package racefort.reporters;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import racefort.checkers.Rule;

/**
 * A rule's page from {@code docs/rules}, which the build packs as resources. A page starts with its
 * heading, a one-sentence summary, and a section whose first paragraph says what the rule finds.
 */
public record RulePage(Rule rule, String markdown) {
  public static RulePage of(Rule rule) {
    String name = "rules/" + rule.id() + ".md";
    try (InputStream page = requireNonNull(RulePage.class.getResourceAsStream(name), name)) {
      return new RulePage(rule, new String(page.readAllBytes(), UTF_8).replace("\r\n", "\n"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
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
