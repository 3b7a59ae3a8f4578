package racefort.parser.semantics;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CallsTest {
  private static final String LIBRARY =
      """
      module shapes
        type, abstract :: shape
          procedure(drawing), pointer :: hook
        contains
          procedure(drawing), deferred :: draw
          procedure, pass(self) :: by_real
          procedure, nopass :: by_integer
          generic :: scale => by_real, by_integer
        end type
        type, extends(shape) :: disc
          real :: radius
        contains
          procedure :: draw => draw_disc, copy
          generic :: assignment(=) => copy
        end type
        type, extends(shape) :: box
        contains
          procedure :: draw => draw_box
        end type
        abstract interface
          subroutine drawing(self)
            import
            class(shape) :: self
          end
        end interface
        interface put
          module procedure put_single, put_double, put_array, put
        end interface
        interface disc
          module procedure named_disc
        end interface
        interface operator(.eq.)
          module procedure same
        end interface
        interface sqrt
          module procedure named_disc
        end interface
        interface
          subroutine outside(first)
          end
          subroutine unseen
          end
        end interface
      contains
        subroutine put(i, flag)
          logical, optional :: flag
        end
        subroutine put_single(x)
        end
        subroutine put_double(x)
          real(8) :: x
        end
        subroutine put_array(x)
          real :: x(:)
        end
        subroutine draw_disc(self)
          class(disc) :: self
        end
        subroutine draw_box(self)
          class(box) :: self
        end
        subroutine by_real(x, self)
          class(shape) :: self
        end
        subroutine by_integer(i)
        end
        subroutine copy(self, other)
          class(disc) :: self, other
        end
        type(disc) function named_disc(name)
          character(*) :: name
        end
        logical function same(a, b)
          class(shape) :: a, b
        end
      end
      subroutine outside(other)
      end
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          call put(1.)                 # call put_single(1.)
          call put(1d0 + 1)            # call put_double(add(1d0, 1))
          call put([1.])               # call put_array(new(1.))
          call put(flag=ok, i=1)       # call put(flag=ok, i=1)
          call put(x=unknown)          # call put_single|put_double|put_array(x=unknown)
          call put('text')             # call external:put(text)
          call any%draw()              # call draw_disc|draw_box(any)
          call one%draw                # call draw_disc(one)
          call any%scale(2.)           # call by_real(2., any)
          call any%scale(x=2.)         # call by_real(x=2., self=any)
          call any%scale(2)            # call by_integer(2)
          call any%hook                # call indirect:any%hook(any)
          call unknown%method(1)       # call external:unknown%method(unknown, 1)
          any%hook => draw_box         # any%hook => &draw_box
          one = disc('a')              # call copy(one, named_disc(a))
          call f(disc(null(), 1.))     # call indirect:f(new(intrinsic:null(), 1.))
          ok = one == any              # ok = same(one, any)
          ok = x == sqrt(x)            # ok = equal(x, intrinsic:sqrt(x))
          call outside(first=f)        # call outside(other=f)
          call unseen                  # call unseen~()
          call original(1)             # call external:renamed(1)
          call scale(x)                # call external:scale(x)
          i = omp_get_thread_num()     # i = external:omp_get_thread_num()
          """)
  void resolves(String statement, String expected) {
    Lowered lowered =
        Lowered.of(
            LIBRARY
                + """
                subroutine s(any, one, f)
                  use shapes
                  use absent, only: unknown, original => renamed
                  class(shape) :: any
                  type(disc) :: one
                  logical :: ok
                """
                + statement
                + "\nend");
    assertThat(lowered.body("s")).isEqualTo(expected);
  }

  @Test
  void aTypeGuardNarrowsABinding() {
    Lowered lowered =
        Lowered.of(
            LIBRARY
                + """
                subroutine s(any)
                  use shapes
                  class(shape) :: any
                  select type (any)
                  type is (box)
                    call any%draw
                  class default
                    call any%draw
                  end select
                end
                """);
    assertThat(lowered.body("s"))
        .isEqualTo(
            "select {associate {call draw_box(any)}} {associate {call draw_disc|draw_box(any)}}");
  }

  @Test
  void aTypeOutOfSightIsNoneOfThoseInSight() {
    Lowered lowered =
        Lowered.of(
            """
            subroutine s
              use absent, only: foreign
              type own
              end type
              interface assignment(=)
                subroutine convert(to, from)
                  import
                  type(own) :: to
                  type(foreign) :: from
                end
              end interface
              type(own) :: a, b
              type(foreign) :: c
              a = b
              a = c
            end
            """);
    assertThat(lowered.body("s")).isEqualTo("a = b; call convert~(a, c)");
  }

  @Test
  void oneCopyOfATemplateStandsForThoseLeftOut() {
    Lowered lowered =
        Lowered.of(
            """
            module m
              interface clear
            #:for name in ['real', 'integer']
                module procedure clear_${name}$
            #:endfor
              end interface
            contains
            #:for name in ['real', 'integer']
              subroutine clear_${name}$(x)
                ${name}$ :: x
                !$omp barrier
              end subroutine
            #:endfor
              subroutine s
                call clear(i)
              end subroutine
            end
            """);
    assertThat(lowered.firstCallee("s").name()).startsWith("clear_");
  }

  @Test
  void stubsOfTheOpenMpLibraryAreNotLinkedButItsNamesakesAre() {
    String source =
        "subroutine s\nuse omp_lib\ncall omp_set_lock(l)\ncall omp_set_up\nend\n"
            + "subroutine omp_set_lock(l)\nend\nsubroutine omp_set_up\nend";
    assertThat(Lowered.of(source).body("s"))
        .isEqualTo("call external:omp_set_lock(l); call omp_set_up()");
  }

  @Test
  void externalOverridesAnIntrinsic() {
    String source =
        "subroutine s\n%s\nx = sqrt(x) + second()\nend\nfunction sqrt(x)\nend\nfunction second()\nend";
    assertThat(Lowered.of(source.formatted("real sqrt")).body("s"))
        .isEqualTo("x = add(intrinsic:sqrt(x), second())");
    assertThat(Lowered.of(source.formatted("external sqrt")).body("s"))
        .isEqualTo("x = add(sqrt(x), second())");
  }
}
