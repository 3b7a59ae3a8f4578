package racefort.cli.fix;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import racefort.ir.Clause;
import racefort.ir.Directive;
import racefort.ir.Stmt;

class ClauseEditorTest {
  private static final String FREE_HEAD = "subroutine s(a, n)\n  real :: a(n)\n";
  private static final String FREE_TAIL =
      "\n  do i = 1, n\n    t = a(i); u = t; v = u; k = k + 1\n  end do\nend\n";
  private static final String FIXED_HEAD = "      SUBROUTINE S(A, N)\n      REAL A(N)\n";
  private static final String FIXED_TAIL =
      "\n      DO 10 I = 1, N\n        T = A(I)\n        U = T\n   10 CONTINUE\n      END\n";

  private static String edit(String name, String text, String... clauses) {
    Snippet snippet = new Snippet(name, text);
    return snippet.with(Arrays.stream(clauses).map(snippet::clause).toList());
  }

  private static String between(String head, String text, String tail) {
    assertThat(text).startsWith(head).endsWith(tail);
    return text.substring(head.length(), text.length() - tail.length());
  }

  private static String free(String directive, String... clauses) {
    return between(FREE_HEAD, edit("a.F90", FREE_HEAD + directive + FREE_TAIL, clauses), FREE_TAIL);
  }

  private static String fixed(String directive, String... clauses) {
    return between(
        FIXED_HEAD, edit("a.f", FIXED_HEAD + directive + FIXED_TAIL, clauses), FIXED_TAIL);
  }

  @Test
  void addsClausesBeforeAComment() {
    assertThat(
            free("  !$omp parallel do ! caf\u00e9 (x)", "private t", "reduction + k", "private u"))
        .isEqualTo("  !$omp parallel do private(t, u) reduction(+:k) ! caf\u00e9 (x)");
  }

  @Test
  void extendsAClauseOfTheSameKindInItsOwnStyle() {
    assertThat(
            free("!$omp parallel do private(u,v) reduction(max:n)", "private t", "reduction + k"))
        .isEqualTo("!$omp parallel do private(u,v,t) reduction(max:n) reduction(+:k)");
  }

  @Test
  void takesTheVariableOutOfItsOldClause() {
    assertThat(free("!$omp parallel do shared(a, t, n) private(u)", "private t"))
        .isEqualTo("!$omp parallel do shared(a, n) private(u, t)");
    assertThat(free("!$omp parallel do shared(a, t, u), private(v)", "private t", "private u"))
        .isEqualTo("!$omp parallel do shared(a), private(v, t, u)");
    assertThat(free("!$omp parallel do private(t) schedule(static)", "lastprivate t"))
        .isEqualTo("!$omp parallel do lastprivate(t) schedule(static)");
    assertThat(free("!$omp parallel do firstprivate(t)", "lastprivate t"))
        .isEqualTo("!$omp parallel do firstprivate(t) lastprivate(t)");
  }

  @Test
  void leavesNoEmptyContinuationLine() {
    assertThat(free("!$omp parallel do &\n!$omp& shared(t) &\n!$omp& private(u)", "private t"))
        .isEqualTo("!$omp parallel do &\n!$omp& private(u, t)");
    assertThat(free("!$omp parallel do shared(a, &\n!$omp t, & ! why\n!$omp n)", "private t"))
        .isEqualTo("!$omp parallel do shared(a, &\n! why\n!$omp n) private(t)");
    assertThat(free("!$omp parallel do &\n!$omp shared(t, k)", "private t", "reduction + k"))
        .isEqualTo("!$omp parallel do &\n!$omp private(t) reduction(+:k)");
  }

  @Test
  void continuesALineThatWouldGrowPastTheFilesWidth() {
    String full = "  !$omp parallel do schedule(static) default(shared) if(n > 1000000) ordered";

    assertThat(free(full + " ! x", "private t")).isEqualTo(full + " & ! x\n  !$omp private(t)");
  }

  @Test
  void keepsFixedFormItsCaseAndColumn72() {
    String full = "C$OMP PARALLEL DO SCHEDULE(STATIC) DEFAULT(SHARED) IF(N .GT. 100)";

    assertThat(fixed("C$OMP PARALLEL DO", "private t")).isEqualTo("C$OMP PARALLEL DO PRIVATE(T)");
    assertThat(fixed(full, "private t", "private u")).isEqualTo(full + "\nC$OMP& PRIVATE(T, U)");
  }

  @Test
  void keepsSequenceNumbersInTheirColumns() {
    String card = "%-72sSEQ00030";

    assertThat(fixed(card.formatted("C$OMP PARALLEL DO SHARED(T, A)"), "private t"))
        .isEqualTo(card.formatted("C$OMP PARALLEL DO SHARED(   A)") + "\nC$OMP& PRIVATE(T)");
  }

  @Test
  void keepsLineEndsAndTheByteOrderMark() {
    String full = "!$omp parallel do schedule(static) default(shared) if(n > 1000000) ordered";
    String mark = "\u00ef\u00bb\u00bf";

    assertThat(
            edit("a.f90", (mark + FREE_HEAD + full + FREE_TAIL).replace("\n", "\r\n"), "private t"))
        .isEqualTo(
            (mark + FREE_HEAD + full + " &\n!$omp private(t)" + FREE_TAIL).replace("\n", "\r\n"));
  }

  @Test
  void neverEditsInsideAMacro() {
    for (String directive :
        List.of(
            "#define LIST a, t\n!$omp parallel do shared(LIST)",
            "#define CLAUSES shared(t)\n!$omp parallel do CLAUSES",
            "#define LOOP !$omp parallel do\nLOOP")) {
      assertThat(free(directive, "private t")).isEqualTo(directive);
    }
    assertThat(free("#define CLAUSES private(u)\n!$omp parallel do CLAUSES", "private t"))
        .endsWith("do CLAUSES private(t)");
  }

  @Test
  void leavesADirectiveWhoseHiddenLinesListTheVariable() {
    String directive = "!$omp parallel do &\n#ifdef X\n!$omp shared(t) &\n#endif\n!$omp private(u)";

    assertThat(free(directive, "private t")).isEqualTo(directive);
    assertThat(free(directive, "private v")).isEqualTo(directive + " private(v)");
  }

  @Test
  void refusesWhatACompilerWouldReject() {
    for (String[] refusal :
        new String[][] {
          {"!$omp simd", "firstprivate t"},
          {"!$omp simd private(t)", "shared t"},
          {"!$omp parallel do", "copyin t"},
          {"namelist /input/ t\n!$omp parallel do", "private t"},
          {"common /c/ t, u\n!$omp parallel do shared(/c/)", "private t"}
        }) {
      assertThat(free(refusal[0], refusal[1])).isEqualTo(refusal[0]);
    }
  }

  @Test
  void leavesSharedWhatAnInnerLoopReduces() {
    String text =
        """
        subroutine s
        !$omp parallel
        t = 0
        !$omp do reduction(+:t)
        do i = 1, 9
        t = t + i
        end do
        !$omp end parallel
        end
        """;

    assertThat(edit("a.f90", text, "private t")).isEqualTo(text);
  }

  @Test
  void usesTheNameThatAUseGave() {
    String text =
        """
        module m
        real :: t
        end
        subroutine s
        use m, only: Own => t
        !$omp parallel
        Own = 1
        !$omp end parallel
        end
        """;

    assertThat(edit("a.f90", text, "private t")).contains("!$omp parallel private(Own)\n");
  }

  @Test
  void addsLocalityToDoConcurrent() {
    String text = "subroutine s(n)\ndo concurrent (i = 1:n); t = i; end do\nend\n";

    assertThat(edit("a.f90", text, "local t")).contains("(i = 1:n) local(t); t = i");
  }

  @Property(tries = 300, seed = "7")
  void anyLayoutParsesBackToTheWantedClauses(@ForAll Random random, @ForAll boolean fixedForm) {
    Map<String, String> wanted = new TreeMap<>();
    List<String> tokens = new ArrayList<>();
    List<String> changes = new ArrayList<>();
    StringBuilder body = new StringBuilder();
    for (String clause : List.of("shared", "private", "shared")) {
      tokens.add((random.nextBoolean() ? ", " : " ") + clause + "(");
      for (int left = random.nextInt(4); left >= 0; left--) {
        String name = "v" + wanted.size() + "x".repeat(random.nextInt(18));
        tokens.addAll(List.of(name, left > 0 ? ", " : ")"));
        body.append("      ").append(name).append(" = 1\n");
        boolean moves = changes.isEmpty() || random.nextBoolean();
        wanted.put(name, moves ? (random.nextBoolean() ? "firstprivate" : "private") : clause);
        if (moves) {
          changes.add(wanted.get(name) + " " + name);
        }
      }
    }
    StringBuilder directive = new StringBuilder("!$omp parallel default(none)");
    for (String token : tokens) {
      int width = directive.length() - directive.lastIndexOf("\n") + token.length();
      if (width > 72 || random.nextInt(6) == 0) {
        directive.append(fixedForm ? "\n!$omp& " : " &\n!$omp ");
      }
      directive.append(token);
    }
    String name = fixedForm ? "a.f" : "a.f90";
    String text =
        "      subroutine s\n" + directive + "\n" + body + "!$omp end parallel\n      end\n";

    String edited = edit(name, text, changes.toArray(String[]::new));

    Directive parsed = ((Stmt.Omp) new Snippet(name, edited).construct()).directive();
    List<String> listed = new ArrayList<>();
    for (Clause clause : parsed.clauses()) {
      String keyword = clause.kind().name().toLowerCase(Locale.ROOT);
      clause.items().forEach(item -> listed.add(item.span().text() + "=" + keyword));
    }
    assertThat(parsed.problem()).as(edited).isNull();
    assertThat(listed)
        .as(text + edited)
        .containsExactlyInAnyOrderElementsOf(
            wanted.entrySet().stream().map(String::valueOf).toList());
    assertThat(edited.lines())
        .as(edited)
        .allMatch(line -> line.length() <= (fixedForm ? 72 : 80) && !line.matches("!\\$omp[ &]*"));
  }
}
