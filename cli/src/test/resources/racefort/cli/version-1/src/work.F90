#include "names.h"
#if defined(THREADED) && !defined(SERIAL) && WIDTH == 4
subroutine work(a, n)
  integer :: n, i
  real :: a(n), t
  !$omp parallel do
  do i = 1, n
    t = 2 * a(i)
    a(i) = t + 1
  end do
  !$omp parallel do private(SCRATCH)
  do i = 1, n
    call solve(t)
    a(i) = t
  end do
  !$omp parallel do
  do i = 1, n
    call remember(a(i))
  end do
end subroutine
#endif

subroutine remember(x)
  real :: x
  real :: last = 0
  last = x
  x = 2 * last
end subroutine
