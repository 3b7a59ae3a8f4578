!== a gather from an array that is still being filled => missing-barrier a (warning)
subroutine s(a, b, idx, n, m)
  real a(n)
  real b(m)
  integer idx(m)
  !$omp parallel
  !$omp do
  do i = 1, n
    a(i) = i
  end do
  !$omp end do nowait
  !$omp do
  do j = 1, m
    b(j) = a(idx(j))
  end do
  !$omp end parallel
end
!== the same, up to its size => missing-barrier a (warning)
subroutine s(a, b, idx, n, m)
  real a(:)
  real b(m)
  integer idx(m)
  !$omp parallel
  !$omp do
  do i = 1, size(a)
    a(i) = i
  end do
  !$omp end do nowait
  !$omp do
  do j = 1, m
    b(j) = a(idx(j))
  end do
  !$omp end parallel
end
!== the same, over the bounds that it was allocated with => missing-barrier a (warning)
subroutine s(a, b, idx, n, m)
  real, allocatable :: a(:)
  real b(m)
  integer idx(m)
  allocate(a(0:2*n))
  !$omp parallel
  !$omp do
  do i = 0, 2*n
    a(i) = i
  end do
  !$omp end do nowait
  !$omp do
  do j = 1, m
    b(j) = a(idx(j))
  end do
  !$omp end parallel
end
!== a gather while a part of the array is filled => undecided
subroutine s(a, b, idx, n, m)
  real a(2*n)
  real b(m)
  integer idx(m)
  !$omp parallel
  !$omp do
  do i = 1, n
    a(i) = i
  end do
  !$omp end do nowait
  !$omp do
  do j = 1, m
    b(j) = a(idx(j))
  end do
  !$omp end parallel
end
!== a gather while chosen elements are filled => undecided
subroutine s(a, b, idx, n, m)
  real a(n)
  real b(m)
  integer idx(m)
  !$omp parallel
  !$omp do
  do i = 1, n
    if (idx(i) < 0) a(i) = i
  end do
  !$omp end do nowait
  !$omp do
  do j = 1, m
    b(j) = a(idx(j))
  end do
  !$omp end parallel
end
