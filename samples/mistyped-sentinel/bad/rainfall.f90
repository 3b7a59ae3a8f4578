subroutine to_millimetres(n, depth)
  implicit none
  integer, intent(in) :: n
  real, intent(inout) :: depth(n)
  integer :: gauge
  !omp parallel do
  do gauge = 1, n
    depth(gauge) = 25.4 * depth(gauge)
  end do
end subroutine to_millimetres
