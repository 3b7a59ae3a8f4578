package racefort.reporters;

import java.util.List;
import racefort.checkers.Finding;
import racefort.checkers.Finding.Label;

/** SARIF's message strings, in which braces make placeholders and brackets make links. */
final class SarifText {
  private SarifText() {}

  /** The message as a sentence, links to the first related locations, and the advice. */
  static String message(Finding finding, List<String> macros) {
    List<Label> related =
        finding.related().subList(0, Math.min(finding.related().size(), Evidence.RELATED_SHOWN));
    StringBuilder text = new StringBuilder(plain(Words.capitalized(finding.message())));
    text.append('.');
    for (int at = 0; at < related.size(); at++) {
      String label = related.get(at).text();
      text.append(at == 0 ? " See: [" : "; [");
      text.append(label.isEmpty() ? "here" : withoutLinks(withoutPlaceholders(label)));
      text.append("](").append(at + 1).append(at + 1 == related.size() ? ")." : ")");
    }
    if (!macros.isEmpty()) {
      text.append(" Only with ").append(plain(String.join(" ", macros))).append('.');
    }
    if (!finding.advice().isEmpty()) {
      text.append(" Fix: ").append(plain(finding.advice())).append('.');
    }
    return text.toString();
  }

  /** Brackets are left alone, as in {@code a[2]}, unless they could be read as a link. */
  static String plain(String text) {
    String safe = withoutPlaceholders(text);
    return safe.contains("](") ? withoutLinks(safe) : safe;
  }

  static String pascalCase(String id) {
    StringBuilder name = new StringBuilder();
    for (String word : id.split("-", -1)) {
      name.append(Words.capitalized(word));
    }
    return name.toString();
  }

  private static String withoutPlaceholders(String text) {
    return Printable.of(text).replace("{", "{{").replace("}", "}}");
  }

  private static String withoutLinks(String text) {
    return text.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]");
  }
}
