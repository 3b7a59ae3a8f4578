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

module oven
  implicit none
  real :: heat, cooling, shelf, curve(4), own_curve(4)
  integer :: burnt = 0, baked = 0, dice
  integer, allocatable :: tray(:)
  logical :: ready = .false., own_ready = .false.
  !$omp threadprivate(heat, cooling, shelf, curve, own_curve, own_ready, burnt, baked, dice, tray)
contains
  subroutine changed_after_copyin(x)
    real :: x(:)
    integer :: i, round
    heat = 200
    cooling = 1
    dice = 1
    !$omp parallel copyin(heat, cooling, dice)
    !$omp end parallel
    heat = heat - 20
    dice = mod(7*dice, 11)
    do round = 1, 3
      !$omp parallel do
      do i = 1, size(x)
        x(i) = heat ! WARNING heat
        x(i) = x(i) - cooling ! WARNING cooling
        dice = mod(7*dice, 11)
      end do
      cooling = cooling/2
    end do
  end subroutine

  subroutine inner_team(x)
    real :: x(:)
    !$omp parallel workshare
    x = shelf ! WARNING shelf
    !$omp end parallel workshare
  end subroutine
  subroutine inner_team_unless_nested(x)
    use omp_lib
    real :: x(:)
    !$omp parallel workshare if (.not. omp_in_parallel())
    x = shelf
    !$omp end parallel workshare
  end subroutine
  subroutine outer_team(x)
    real :: x(:, :)
    integer :: j
    !$omp parallel do
    do j = 1, size(x, 2)
      shelf = j
      call inner_team(x(:, j))
      call inner_team_unless_nested(x(:, j))
    end do
  end subroutine

  subroutine prepare()
    if (.not. ready) then
      curve = 1
      ready = .true.
    end if
    if (.not. own_ready) then
      own_curve = 1
      own_ready = .true.
    end if
  end subroutine
  subroutine first_call_flags(x)
    real :: x(:)
    integer :: i
    !$omp parallel do
    do i = 1, size(x)
      !$omp critical
      call prepare()
      !$omp end critical
      x(i) = curve(1) + own_curve(1) ! WARNING curve
    end do
  end subroutine

  subroutine totals(x)
    real :: x(:)
    integer :: i, total
    total = 0
    !$omp parallel
    !$omp do
    do i = 1, size(x)
      if (x(i) > 250) burnt = burnt + 1
      baked = baked + 1
    end do
    !$omp atomic
    total = total + baked
    !$omp end parallel
    print *, burnt, baked, total ! WARNING burnt
  end subroutine

  subroutine behind_a_test_of_data(slots)
    integer :: slots(:), i, slot
    allocate (tray(8))
    !$omp parallel do private(slot)
    do i = 1, size(slots)
      slot = slots(i)
      if (slot == 0) cycle
      tray(slot) = i ! WARNING tray
    end do
  end subroutine
end module

module mixer
  implicit none
  type bowl
    real :: speed, load
    integer :: turns = 0
  end type
  type(bowl) :: mine
  !$omp threadprivate(mine)
contains
  subroutine one_component_set_serially(x)
    real :: x(:)
    integer :: i
    mine%speed = 3
    mine%turns = 0
    !$omp parallel do
    do i = 1, size(x)
      mine%load = x(i)
      x(i) = mine%turns + mine%load*mine%speed ! WARNING mine%speed
    end do
  end subroutine
end module
