module state
  use omp_lib
  implicit none
  real :: rate, limit, copied, seeded, partial, lasting, resized, chosen, shown
  real :: zeroed = 0
  real, allocatable :: work(:), lazy(:), own(:)
  logical :: first = .true.
  integer :: seed
  !$omp threadprivate(rate, limit, copied, seeded, partial, lasting, resized, chosen, shown)
  !$omp threadprivate(zeroed, work, lazy, own, first, seed)
contains
  subroutine configure()
    rate = 2
    copied = 3
    allocate (work(8), lazy(8))
    !$omp parallel
    seeded = omp_get_thread_num()
    seed = 1
    allocate (own(8))
    !$omp master
    limit = 4
    !$omp end master
    !$omp end parallel
  end subroutine

  real function draw()
    seed = mod(5*seed, 97)
    first = .false.
    draw = seed
  end function

  real function rated(y)
    real :: y
    rated = rate*y
  end function

  subroutine compute(x)
    real :: x(:)
    integer :: i
    !$omp parallel do copyin(copied)
    do i = 1, size(x)
      x(i) = rated(x(i)) ! WARNING rate
      x(i) = min(x(i), limit) + copied + seeded ! WARNING limit
      work(1) = x(i) ! WARNING work
      if (.not. allocated(lazy)) allocate (lazy(8))
      lazy = 0
      own(1) = lazy(1)
      if (first) x(i) = draw()
    end do
  end subroutine

  subroutine accumulate(x)
    real :: x(:)
    integer :: i
    partial = 0
    zeroed = 0.0
    shown = 1
    !$omp parallel
    !$omp do
    do i = 1, size(x)
      partial = partial + x(i) ! WARNING partial
      zeroed = zeroed + x(i)
    end do
    if (omp_get_thread_num() == 0) print *, shown
    !$omp single
    chosen = 1
    !$omp end single
    print *, chosen ! WARNING chosen
    !$omp end parallel
  end subroutine

  subroutine teams_of_other_sizes()
    !$omp parallel num_threads(2)
    lasting = 1
    !$omp end parallel
    !$omp parallel num_threads(2)
    print *, lasting
    !$omp end parallel
    !$omp parallel num_threads(4)
    print *, lasting ! WARNING lasting
    !$omp end parallel
    !$omp parallel
    resized = 1
    !$omp end parallel
    call omp_set_num_threads(8)
    !$omp parallel
    print *, resized ! WARNING resized
    !$omp end parallel
  end subroutine
end module

program main
  use state
  implicit none
  real :: x(100)
  call configure()
  x = draw()
  call compute(x)
end program
