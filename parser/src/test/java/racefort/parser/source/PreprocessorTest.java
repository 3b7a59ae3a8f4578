package racefort.parser.source;

import static org.assertj.core.api.Assertions.assertThat;
import static racefort.parser.source.Scanned.free;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PreprocessorTest {
  @Test
  void expandsMacrosAfterConcatenationButNotInStringsOrComments() {
    assertThat(free("#define N 4\ns = 'N' // t(N) // NN ! N\nu = 'a&\n&N' // N\n").statements())
        .containsExactly("s = 'N' // t(4) // nn", "u = 'aN' // 4");
  }

  @Test
  void expandsFunctionLikeMacrosAndPlacesThemAtTheCall() {
    Scanned scanned =
        free(
            "#define SWAP(a, b) t = a; a = b; b = t\n#define ALIAS SWAP\nALIAS (x(1, 2), y); SWAP = 1\n");
    assertThat(scanned.statements())
        .containsExactly("t = x(1, 2)", "x(1, 2) = y", "y = t", "swap = 1");
    assertThat(scanned.find("y = t").text()).isEqualTo("ALIAS (x(1, 2), y)");
    assertThat(scanned.find("y = t").generated()).isTrue();
    assertThat(scanned.find("swap").generated()).isFalse();
    assertThat(scanned.find("swap").column()).isEqualTo(21);
  }

  @Test
  void makesStringsAndPastesInBothStyles() {
    Scanned scanned =
        free(
            """
        #define OLD(x) 'x', x/**/_old
        #define NEW(x) #x, x ## _new
        #define SAME(x) x
        #define ALL(f, ...) call f(0, ## __VA_ARGS__)
        #define V w
        print *, OLD(v), NEW(V), SAME(a)SAME(b), SAME(SAME(c))/**/d
        ALL(g); ALL(h, 1, 2)
        """);
    assertThat(scanned.squeezed())
        .containsExactly("print*,'v',v_old,\"V\",v_new,ab,cd", "callg(0)", "callh(0,1,2)");
  }

  @Test
  void aCallMayGoOnOverLines() {
    Scanned scanned =
        free("#define CHECK(c) if (c) stop\nCHECK(a .and. & ! why\n ! so\n & b)\nx = 1\n");
    assertThat(scanned.squeezed()).containsExactly("if(a.and.b)stop", "x=1");
    assertThat(scanned.file().span(0).endLine()).isEqualTo(4);
  }

  @Test
  void aMacroMayBeADirectiveOrPartOfOne() {
    assertThat(
            free("#define PAR !$omp parallel\n#define VARS a, b\n  PAR private(VARS)\n!$omp single private(VARS)\n")
                .statements())
        .containsExactly("!$omp parallel private(a, b)", "!$omp single private(a, b)");
  }

  @Test
  void conditionsMayStandInsideStatementsAndDirectives() {
    String text =
        "!$omp parallel &\n#ifdef A\n!$omp private(a) &\n#else\n!$omp private(b) &\n#endif\n!$omp shared(c)\n";
    assertThat(free(text).squeezed()).containsExactly("!$ompparallelprivate(b)shared(c)");
    assertThat(free(text, "-DA").squeezed()).containsExactly("!$ompparallelprivate(a)shared(c)");
    assertThat(free(text, "-DA", "-UA").squeezed())
        .containsExactly("!$ompparallelprivate(b)shared(c)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "_OPENMP == 202111", "defined TWO && !defined(NONE)", "TWO * 3 - 1 == 5 /* five */",
            "NONE == 0",
        "TWICE(TWO) >> 1 == 2 ? 1 : 0", "(0x10 | 010) == 24L", "!UNKNOWN(1, (2))",
            "-1 < 0 // remark",
        "defined(TWO) .and. .not. defined(NONE)", "1 || 1 / 0", "1 + \\\n 1 == 2"
      })
  void evaluatesConditions(String condition) {
    String text =
        "#define TWICE(x) 2 * x\n#if " + condition + "\nyes\n#elif 1\nno\n#else\nnever\n#endif\n";
    assertThat(free(text, "-DTWO=2").statements()).containsExactly("yes");
    assertThat(free(text.replace("#if ", "#if 0\n#elif 0 * 1\n#elif "), "-DTWO=2").statements())
        .containsExactly("yes");
  }

  @Test
  void aConditionFollowsTheMacrosAsTheyChange() {
    String test = "#if A > 1\nbig\n#else\nsmall\n#endif\n";
    assertThat(
            free("#define A B\n" + test + "#define B 2\n" + test + "#undef A\n" + test)
                .statements())
        .containsExactly("small", "big", "small");
  }

  @Test
  void removesCCommentsButKeepsFortranThatLooksLikeThem() {
    Scanned scanned =
        free(
            "/* one\n#error two */ x = 1 /* three */\n#define A 2 /* four\n */\ny = A ! /* five\n1 format(a/*(i3))\n");
    assertThat(scanned.statements()).containsExactly("x = 1", "y = 2", "1 format(a/*(i3))");
    assertThat(scanned.problems()).isEmpty();
  }

  @Test
  void knowsItsLineAndFile() {
    assertThat(free("\ncall at(__FILE__, __LINE__)\n").statements())
        .containsExactly("call at(\"a.F90\", 2)");
  }

  @Test
  void dropsAStringThatStandsForAnError() {
    assertThat(free("#ifndef A\n  \"A is needed\"\nx = &\n \"kept\"\n#endif\n").squeezed())
        .containsExactly("x=\"kept\"");
  }

  @Test
  void recursiveMacrosStopAtTheirOwnName() {
    assertThat(
            free("#define A B + 1\n#define B A\n#define F(x) F(x)\ny = A + F(F(1))\n").statements())
        .containsExactly("y = a + 1 + f(f(1))");
  }

  @Test
  void reportsWhatIsUnbalanced() {
    assertThat(free("#endif\n#if 1 +\n#endif\n#if 0\nx = 1 \n").problems())
        .containsExactly(
            "1 UNPARSED #endif without #if",
            "2 UNPARSED the condition is not an expression",
            "4 UNPARSED #if without #endif");
    assertThat(free("x = 1\n/* open\ny = 2\n").problems())
        .containsExactly("2 UNPARSED /* without */");
  }

  @Test
  void namesTheOptionsThatShowAHiddenConstruct() {
    Scanned scanned =
        free(
            """
        #ifndef LEVEL
        #define LEVEL 0
        #endif
        #if defined(GPU) && !defined(HOST)
        !$omp target teams
        !$omp end target teams
        #  if LEVEL > 2
        do concurrent (i = 1:n)
        end do
        #  endif
        #elif 0
        !$omp task
        !$omp end task
        #endif
        #ifndef _OPENMP
        !$omp simd
        #endif
        """,
            "-DHOST");
    assertThat(scanned.inactive())
        .containsExactly(
            "5 [-DGPU, -UHOST]", "8 [-DLEVEL=3, -DGPU, -UHOST]", "12 []", "16 [-U_OPENMP]");
  }

  @Test
  void countsOnlyOutermostHiddenConstructs() {
    Scanned scanned =
        free(
            """
        #ifdef A
        !$omp target data map(a)
        !$omp parallel do &
        !$omp private(t)
        do 10 i = 1, n
          do j = 1, n
          end do
          !$omp simd
          do 10 j = 1, n
        10 continue
        !$omp end parallel do
        !$omp parallel
        !$omp task
        !$omp end task
        !$omp end parallel
        !$omp taskwait
        outer: do concurrent (i = 1:n)
          do concurrent (j = 1:n)
          end do
        end do outer
        #endif
        """);
    assertThat(scanned.inactive()).containsExactly("3 [-DA]", "12 [-DA]", "17 [-DA]");
  }
}
