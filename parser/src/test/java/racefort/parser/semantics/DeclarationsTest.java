package racefort.parser.semantics;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import racefort.ir.DerivedType;
import racefort.ir.Expr;
import racefort.ir.Overlay;
import racefort.ir.Part;
import racefort.ir.Procedure;
import racefort.ir.Seq;
import racefort.ir.Type;
import racefort.ir.Variable;

class DeclarationsTest {
  private static Lowered subroutine(String text) {
    return Lowered.of("subroutine s(n)\n" + text + "\nend");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          real*8 v(3)                                           # v                      # real8/1
          complex*16 v                                          # v%re                   # real8/0
          double precision, dimension(2, 2) :: v                # v(1, :)                # real8/1
          byte v                                                # v                      # integer1/0
          character*4, u, v*8                                   # v                      # text/0
          implicit integer*8 (a-h, v)                           # v                      # integer8/0
          integer, parameter :: k = selected_real_kind(12)      # 1.0_k * 2              # real8/0
          real(kind(1d0)) :: v = huge(v)                        # v                      # real8/0
          use iso_c_binding; real(c_double) v                   # c_loc(v)               # c_ptr/0
          use iso_fortran_env, only: wp => real32               # real(n, wp)            # real4/0
          use omp_lib                                           # omp_get_thread_num()   # integer4/0
          include 'omp_lib.h'                                   # omp_get_wtime()        # real8/0
          real v(3, 3)                                          # sum(v, dim=1)          # real4/1
          real v(3, 3)                                          # sum(v, v > 0)          # real4/0
          real v(3, 3)                                          # matmul(v, v(:, 1))     # real4/1
          real v(9)                                             # reshape(v, [3, 3])     # real4/2
          complex(8) v(9)                                       # abs(v)                 # real8/1
          real v(3, 3); integer at(2)                           # v(at, 1)               # real4/1
          type t(k); integer, kind :: k; real(k) p(2); end type; type(t(8)) v # v%p      # real0/1
          pointer (at, v(9))                                    # at                     # integer8/0
          real, device :: v(3)                                  # size(v, kind=8)        # integer8/0
          """)
  void typesAndRanks(String declaration, String expression, String expected) {
    Lowered lowered = subroutine(declaration + "\nx = " + expression);
    assertThat(Lowered.typeOf(lowered.values("s").get(0))).isEqualTo(expected);
    assertThat(lowered.problems()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "INTEGER, integer4/0",
    "DOUBLE PRECISION, real8/0",
    "RECURSIVE COMPLEX*16, complex8/0",
    "REAL(8) ELEMENTAL, real8/0",
    "CHARACTER*(*), text/0"
  })
  void aResultsTypeMayTouchTheWordsAroundIt(String prefix, String expected) {
    Lowered lowered = Lowered.fixed("      " + prefix + " FUNCTION F()\n      X = F\n      END\n");
    assertThat(Lowered.typeOf(lowered.values("f").get(0))).isEqualTo(expected);
  }

  @Test
  void initializersAndDataSaveImplicitly() {
    Lowered lowered =
        subroutine(
            """
            real :: given = 1, plain, table(3)
            integer old /1/
            real, save :: stated = 1
            procedure(), pointer :: mover => null()
            data (table(i), i = 1, 3) /3*0./
            """);
    assertThat(lowered.procedure("s").locals())
        .filteredOn(Variable::isImplicitlySaved)
        .extracting(Variable::name)
        .containsExactly("given", "table", "old", "mover");
  }

  @Test
  void aBareSaveSparesAutomaticArrays() {
    Lowered lowered = subroutine("save\nreal fixed(3), automatic(n)\nundeclared = 1");
    assertThat(lowered.procedure("s").locals())
        .filteredOn(Variable::isStatic)
        .extracting(Variable::name)
        .containsExactly("fixed", "undeclared");
  }

  @Test
  void commonAndEquivalenceGiveOffsets() {
    Lowered lowered =
        subroutine(
            """
            parameter (m = 2 * 5)
            real*8 a
            dimension view(4), p(4), q(2, 2)
            common /c/ a(m), k // blank
            equivalence (view(1), a(2)), (p(1), q(1, 2))
            """);
    assertThat(lowered.local("s", "k").overlay()).isEqualTo(new Overlay("/c/", 1, 80, 4));
    assertThat(lowered.local("s", "blank").overlay()).isEqualTo(new Overlay("//", 0, 0, 4));
    assertThat(lowered.local("s", "view").overlay()).isEqualTo(new Overlay("/c/", 0, 8, 16));
    String area = lowered.local("s", "q").overlay().area();
    assertThat(lowered.local("s", "q").overlay()).isEqualTo(new Overlay(area, 0, 0, 16));
    assertThat(lowered.local("s", "p").overlay()).isEqualTo(new Overlay(area, 0, 8, 16));
  }

  @Test
  void enumeratorsCountOnFromTheLastValue() {
    Lowered lowered =
        subroutine("enum, bind(c)\nenumerator :: a, b = 5\nenumerator c\nend enum\nx = a\nx = c");
    assertThat(lowered.values("s")).map(Constants::valueOf).containsExactly(0L, 6L);
  }

  @Test
  void dummiesKeepTheirAttributes() {
    Procedure procedure =
        Lowered.of(
                "subroutine s(a, b, *)\nreal, intent(in out) :: a(0:*)\nreal b(..)\noptional b\nend")
            .procedure("s");
    assertThat(procedure.dummies())
        .extracting(dummy -> dummy.name() + dummy.attributes())
        .containsExactly("a[INTENT_INOUT, ASSUMED_SIZE]", "b[OPTIONAL, ASSUMED_RANK]", "*[]");
  }

  @Test
  void anInheritedComponentIsTheParentsOwn() {
    Lowered lowered =
        subroutine(
            """
            type base
              real :: c
            end type
            type, extends(base) :: child
              real :: d
            end type
            type(child) :: v
            x = v%base%c
            x = v%c
            """);
    DerivedType child = ((Type.Derived) lowered.local("s", "v").type()).definition();
    assertThat(child.components()).extracting(Variable::name).containsExactly("c", "d");
    assertThat(lowered.values("s"))
        .map(value -> ((Expr.Ref) value).parts())
        .containsOnly(Seq.of(new Part.Component(child.components().get(0))));
  }
}
