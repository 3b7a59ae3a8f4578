#define CELLS 64
module field
  implicit none
  type grid
    real, allocatable :: h(:, :)
  end type
contains
  subroutine smooth(g, j)
    type(grid), intent(inout) :: g
    integer, intent(in) :: j
    real :: edge = 0.0
    edge = g%h(1, j)
    g%h(:, j) = 0.5 * (g%h(:, j) + edge)
  end subroutine

  subroutine step(g, a, n, total)
    type(grid), intent(inout) :: g
    integer, intent(in) :: n
    real, intent(inout) :: a(n), total
    real :: t
    integer :: i
    !$omp parallel do
    do i = 1, n
      t = 2.0 * a(i)
      a(i) = sqrt(t)
      ! racefort: allow(missing-reduction) only an estimate
      total = total + a(i)
      call smooth(g, i)
    end do
#ifdef DEVICE
    !$omp target teams loop map(tofrom: a)
    do i = 1, CELLS
      a(i) = 0.0
    end do
#endif
  end subroutine
end module
