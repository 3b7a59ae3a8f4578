package racefort.parser.semantics;

import static org.assertj.core.api.Assertions.assertThat;
import static racefort.parser.semantics.Lowered.statements;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import racefort.ir.Expr;
import racefort.ir.Home;
import racefort.ir.Stmt;
import racefort.ir.Variable;

class StatementsTest {
  private static final String DECLARATIONS =
      """
      real :: a(9), b(9,9), x, c[*]
      real, allocatable :: w(:)
      real, pointer :: p(:)
      character(9) :: text, texts(3)
      logical :: ok
      namelist /group/ x, a
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          a(::2) = b(1, 2:n)                   # a[::2] = b[1,2:n:]
          text(2:) = texts(i)(:3)              # text'2:' = texts[i]':3'
          x = c[i, 2]                          # x = c@(i, 2)
          a = (/ (i, i = 1, 9) /)              # a = new((i) for i=1,9)
          a = [real :: 1, 2]                   # a = new(1, 2)
          x = (ok ? 1. : i > 1 ? 2. : 3.)      # x = conditional(ok, 1., conditional(greater(i, 1), 2., 3.))
          ok = 1.eq.i.and..not.ok              # ok = and(equal(1, i), not(ok))
          text = 'it''s'                       # text = it's
          p(0:) => a                           # p<0:> => a
          p => null()                          # `p => `
          nullify(p)                           # `p => `
          allocate(real :: w(0:n), stat=i)     # allocate w<0:n> in() out(i)
          allocate(w, source=a)                # allocate w in(a) out()
          call f(%val(i), k=(x))               # call external:f(i, k=parentheses(x))
          call f<<<n, 32>>>(a)                 # launch in(n, 32) out(); call external:f(a)
          if (ok) call f                       # if ok {call external:f()} {}
          where (a > 0) a = 1                  # where greater(a, 0) {a = 1}
          write(text, *, iostat=i) x           # write in(x) out(text, i)
          write(n, '(a)') text                 # write in(n, (a), text) out()
          read(5, *) n, (a(i), i = 1, n)       # read in(5) out(n, (a[i]) for i=1,n)
          read(5, nml=group)                   # read in(5) out(x, a)
          read *, x                            # read in() out(x)
          print *, x                           # print in(x) out()
          inquire(file=text, exist=ok)         # inquire in(text) out(ok)
          open(newunit=i, file=text)           # open in(text) out(i)
          sync all                             # sync all in() out()
          error stop 'bad', quiet=.true.       # stop
          """)
  void lowers(String statement, String expected) {
    assertThat(statements(DECLARATIONS + statement)).isEqualTo(expected);
  }

  @Test
  void keywordsAreNotReserved() {
    assertThat(
            statements(
                """
                integer :: if(3), do, end, call, real, then
                if(1) = do
                if (if(2) > end) then = call
                do do = 1, real
                  end = 1
                end do
                """))
        .isEqualTo("if[1] = do; if greater(if[2], end) {then = call} {}; do do=1,real {end = 1}");
  }

  @Test
  void blanksMeanNothingInFixedForm() {
    Lowered lowered =
        Lowered.fixed(
            """
                  REAL*8 FUNC TION F(D1)
                  REAL*8 D1, FUNCTIONS(10)
                  DO 10 E1 = 1.5
                  DO 10 I = 1, 5
                  IF (I.GT.1) CALL G(4HA, B)
               10 F = FUNCTIONS(I)
                  E N D
            """);
    assertThat(lowered.body("f"))
        .isEqualTo(
            "do10e1 = 1.5; do i=1,5 {if greater(i, 1) {call external:g(A, B)} {}; f = functions[i]}");
    assertThat(lowered.procedure("f").result().type()).isEqualTo(Types.DOUBLE);
    assertThat(lowered.program.proceduresMentioning("g")).hasSize(1);
  }

  @Test
  void elseIfNestsInTheOtherwiseBlock() {
    assertThat(statements("if (i>0) then\nx=1\nelse if (i<0) then\nx=2\nelse\nx=3\nend if"))
        .isEqualTo("if greater(i, 0) {x = 1} {if less(i, 0) {x = 2} {x = 3}}");
  }

  @Test
  void elsewhereEndsTheBodyOfItsWhere() {
    assertThat(statements("logical m(3)\nreal a(3)\nwhere (m)\na=1\nelsewhere\na=2\nend where"))
        .isEqualTo("where m {a = 1; where  {a = 2}}");
  }

  @Test
  void cycleAndExitJumpToTheirConstructs() {
    assertThat(statements("outer: do i=1,n\ndo\ncycle outer\nexit\nend do\nend do outer"))
        .isEqualTo("do i=1,n {while  {goto A; goto B}; B:; A:}");
  }

  @Test
  void aJumpToASharedTerminalCyclesTheLoopThatItIsIn() {
    assertThat(statements("do 1 i=1,n\ngoto 1\ndo 1 j=1,n\ngoto 1\n1 continue\nx=1"))
        .isEqualTo("do i=1,n {goto A; do j=1,n {goto B; B:}; A:}; x = 1");
  }

  @Test
  void onlyLabelsThatAreJumpedToAppear() {
    assertThat(statements("1 x=1\n2 x=2\nif (x) 2,3,3\ngoto (2,3) i\n3 read(5,*,end=2) x"))
        .isEqualTo(
            "x = 1; 2:; x = 2; goto 2,3,3; maybe goto 2,3; 3:; read in(5) out(x); maybe goto 2");
  }

  @Test
  void assignedGoToAndAlternateReturnsAreJumps() {
    assertThat(statements("assign 7 to k\ngoto k\ncall f(*7)\n7 return"))
        .isEqualTo("k = 7; goto 7; call external:f(*); maybe goto 7; 7:; return");
  }

  @Test
  void statementFunctionsAreInlined() {
    assertThat(statements("real a(3)\nsq(v) = v*v + c\na(i) = sq(a(2))"))
        .isEqualTo("a[i] = add(multiply(a[2], a[2]), c)");
  }

  @Test
  void anEntryStartsAtItsStatementAndSharesSavedVariables() {
    Lowered lowered = Lowered.of("subroutine s(a)\nsave n\nn = a\nreturn\nentry e(b)\nn = b\nend");
    assertThat(lowered.body("e")).isEqualTo("n = b");
    assertThat(lowered.procedure("e").dummies()).extracting(Variable::name).containsExactly("b");
    assertThat(lowered.targets("e").get(0)).isSameAs(lowered.targets("s").get(0));
  }

  @Test
  void anEntryThatJumpsBackKeepsTheWholeBody() {
    assertThat(Lowered.of("subroutine s\n1 x = 1\nreturn\nentry e\ngoto 1\nend").body("e"))
        .isEqualTo("goto A; 1:; x = 1; return; A:; goto 1");
  }

  @Test
  void concurrentIndicesAreTheConstructsOwn() {
    Lowered lowered =
        Lowered.of(
            """
            subroutine s(n)
              do concurrent (integer :: i = 1:n, j = 1:n:2, i /= j) local(t) reduce(+:total)
                t = i
              end do
            end
            """);
    Stmt.Concurrent loop = (Stmt.Concurrent) lowered.procedure("s").body().get(0);
    Variable index = loop.controls().get(0).index().base();
    assertThat(index.home()).isInstanceOf(Home.Block.class);
    assertThat(((Expr.Ref) lowered.values("s").get(0)).base()).isSameAs(index);
    assertThat(Lowered.show(loop.mask())).isEqualTo("not_equal(i, j)");
    assertThat(loop.locality())
        .extracting(clause -> clause.kind() + "" + clause.words())
        .containsExactly("PRIVATE[]", "REDUCTION[+]");
    assertThat(lowered.program.proceduresWithDirectives()).hasSize(1);
  }
}
