package racefort.parser.source;

import static org.assertj.core.api.Assertions.assertThat;
import static racefort.parser.source.Scanned.fixed;
import static racefort.parser.source.Scanned.free;

import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class PrescanPropertiesTest {
  @Provide
  Arbitrary<List<String>> statements() {
    Arbitrary<String> token =
        Arbitraries.of(
            "Alpha", "oh2", "12", "(", ")", "+", ",", "=", "'A; !&B'", "\"it's\"", "1.5E0", "%");
    return token
        .list()
        .ofMinSize(1)
        .ofMaxSize(12)
        .map(tokens -> "x " + String.join(" ", tokens))
        .list()
        .ofMinSize(1)
        .ofMaxSize(4);
  }

  @Property(seed = "1", tries = 300)
  void freeFormMayBeCutAnywhere(@ForAll("statements") List<String> statements, @ForAll long seed) {
    Random random = new Random(seed);
    StringBuilder text = new StringBuilder();
    for (String statement : statements) {
      for (int at = 0; at < statement.length(); at++) {
        text.append(at > 0 && random.nextInt(6) == 0 ? "&\r\n! it's a remark\n  &" : "");
        text.append(statement.charAt(at));
      }
      text.append('\n');
    }
    Scanned cut = free(text.toString());
    assertThat(cut.statements()).isEqualTo(free(String.join("\n", statements)).statements());
    assertEveryCharacterMapsBack(cut.file());
  }

  @Property(seed = "2", tries = 300)
  void fixedFormMayBeCutAnywhere(@ForAll("statements") List<String> statements, @ForAll long seed) {
    Random random = new Random(seed);
    StringBuilder text = new StringBuilder();
    for (String statement : statements) {
      for (int at = 0; at < statement.length(); ) {
        int end = Math.min(statement.length(), at + 1 + random.nextInt(30));
        text.append(at == 0 ? "      " : "     " + "&1$!#".charAt(random.nextInt(5)));
        text.append(statement, at, end).append(random.nextBoolean() ? "\n" : "\nC it's a remark\n");
        at = end;
      }
    }
    Scanned cut = fixed(text.toString());
    assertThat(cut.squeezed()).isEqualTo(free(String.join("\n", statements)).squeezed());
    assertEveryCharacterMapsBack(cut.file());
  }

  @Provide
  Arbitrary<String> noise() {
    return Arbitraries.of(
            "\n",
            "\n",
            "\n      ",
            "\n     &",
            "#if A",
            "#else",
            "#endif",
            "#define A(x) ",
            "#define B ",
            "A(",
            "B",
            "x",
            ")",
            ",",
            "&",
            "!",
            "!$omp ",
            "!$ ",
            "'",
            "\"",
            ";",
            "/*",
            "*/",
            "\\",
            "3h",
            "(",
            "10 ",
            "\t",
            "##",
            "#:if 1",
            "#:endif",
            "#:for i in 'ab'",
            "#:endfor",
            "#:def f(a)",
            "#:enddef",
            "@:f(",
            "$:f(1)",
            "${i}$",
            "${",
            "}$",
            "#include ",
            "include 'q'",
            "\r")
        .list()
        .ofMaxSize(40)
        .map(pieces -> String.join("", pieces));
  }

  @Property(seed = "3", tries = 2000)
  void anyTextGivesWellFormedStatements(@ForAll("noise") String text, @ForAll boolean fixedForm) {
    WellFormed.check((fixedForm ? fixed(text) : free(text)).file());
  }

  private static void assertEveryCharacterMapsBack(PrescannedFile file) {
    for (int at = 0; at < file.text().length; at++) {
      if (file.text()[at] > ' ') {
        assertThat(file.span(at, at + 1).text()).isEqualToIgnoringCase(file.text(at, at + 1));
      }
    }
  }
}
