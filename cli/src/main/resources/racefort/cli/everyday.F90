! What real code holds and the samples do not, so that the classes for it are archived too.
#include "absent.h"
#:set kinds = ['4', '8']
#:def zero(name)
  ${name}$ = 0
#:enddef
module everyday
  use absent_library, only: outside
  implicit none
  integer, parameter :: cells = 64
  real, allocatable, save :: table(:)
  real :: field(cells), ring(cells)
  !$omp declare target (field)
  logical :: ready = .false.
  procedure(prepare), pointer :: hook => null()
  namelist /settings/ ready
contains
#:for kind in kinds
  subroutine clear_${kind}$(x)
    real(${kind}$), intent(out) :: x
#:if kind == '4'
    @:zero(x)
#:else
    x = 0
#:endif
  end subroutine
#:endfor

  subroutine prepare(n)
    integer, intent(in) :: n
    if (ready) return
    allocate(table(n))
    ready = .true.
  end subroutine

  recursive subroutine relax(a, n, mode)
    integer, intent(in) :: n, mode
    real, intent(inout) :: a(n)
    integer :: i
    select case (mode)
    case (1)
      call relax(a(2), n - 1, 2)
    case default
      do i = 2, n
        a(i) = a(i - 1)
      end do
    end select
  end subroutine

  subroutine scatter(f, u, from, to, n, stride)
    integer, intent(in) :: n, stride, from(n), to(n)
    real, intent(inout) :: f(:), u(n, n)
    real, pointer :: p(:)
    real, target :: work(n)
    real :: sum
    integer :: i, j, k, step
    hook => prepare
    !$omp parallel private(j, k, p, sum, work)
    do step = 1, n
      !$omp do schedule(static)
      do i = 1, n
        call hook(n)
        f(from(i)) = f(from(i)) + 1
        f(to(i)) = f(to(i)) - 1
        k = 0
        do j = 1, n, stride
          k = k + 1
          work(k) = u(j, i)
        end do
        p(0:) => work
        if (from(i) == 1 .and. stride > 1) sum = p(0)
        if (from(i) == 1) u(to(i) * stride + mod(i, 2), i) = sum
        call relax(u(1, to(i)), n, stride)
        call dscal(n, 2.0, u(1, i), 1)
        call unseen(f, i)
      end do
      !$omp end do nowait
      !$omp do
      do i = 1, size(f)
        f(i) = f(i) + u(from(i), 1)
      end do
      if (stride > 2) then
        !$omp barrier
      end if
    end do
    !$omp end parallel
  end subroutine

  subroutine offload(a, n)
    integer, intent(in) :: n
    real, intent(inout) :: a(n)
    integer :: i
    call clear_4(a(1))
    !$omp target data map(to: a)
    !$omp target teams distribute parallel do simd
    do i = 1, cells
      field(i) = maxval(a(1:n) * 2)
      a(i) = field(i)
    end do
    !$omp end target data
    call prepare(n)
    if (a(1) /= 0 .or. field(1) > 0) stop 1
  end subroutine
end module
