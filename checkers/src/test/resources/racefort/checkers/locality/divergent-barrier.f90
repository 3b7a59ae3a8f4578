module meetings
  use omp_lib
  implicit none
contains
  subroutine wait_for_all()
    !$omp barrier
  end subroutine
  subroutine wait_if(threaded)
    logical :: threaded
    if (threaded) then
      !$omp barrier
    end if
  end subroutine
  subroutine clear(x)
    real :: x(:)
    integer :: i
    !$omp do
    do i = 1, size(x)
      x(i) = 0
    end do
  end subroutine
  subroutine clear_with_own_team(x)
    real :: x(:)
    !$omp parallel
    call clear(x)
    !$omp end parallel
  end subroutine
  integer function my_number()
    my_number = omp_get_thread_num() + 1
  end function
  subroutine leave_early(me)
    integer :: me
    if (me > 2) return
    !$omp barrier ! ERROR
  end subroutine

  subroutine inside_constructs(x)
    real :: x(:, :)
    integer :: j
    !$omp parallel do
    do j = 1, size(x, 2)
      call clear(x(:, j)) ! ERROR
    end do
    !$omp parallel
    !$omp single
    call wait_if(.false.)
    call clear_with_own_team(x(:, 1))
    !$omp end single
    !$omp end parallel
  end subroutine

  subroutine by_thread_number(n)
    integer :: n, me, k
    !$omp parallel private(me)
    me = my_number()
    if (me == 1) call wait_for_all() ! ERROR
    do k = me, n, 4
      !$omp barrier ! WARNING
    end do
    call leave_early(me)
    !$omp end parallel
  end subroutine

  subroutine by_partial_result(x)
    real :: x(:), worst
    integer :: i
    !$omp parallel private(worst)
    do
      worst = 0
      !$omp do ! ERROR
      do i = 1, size(x)
        worst = max(worst, x(i))
      end do
      if (worst < 1) exit
    end do
    !$omp end parallel
  end subroutine

  subroutine all_agree(x, n)
    real :: x(:), worst
    integer :: n, me, k, steps, i
    !$omp parallel private(me, steps)
    me = omp_get_thread_num()
    if (omp_get_num_threads() > 1) call wait_for_all()
    if (me == 0) print *, 'starting'
    do k = me*n + 1, (me + 1)*n
      !$omp barrier
    end do
    do k = 1, n
      if (k == me) cycle
      print *, k
    end do
    !$omp single
    steps = n
    !$omp end single copyprivate(steps)
    me = steps
    do k = 1, me
      !$omp do reduction(max:worst)
      do i = 1, n
        worst = max(worst, x(i))
      end do
      if (worst < 1) exit
      !$omp barrier
    end do
    !$omp end parallel
  end subroutine
end module

module settings
  implicit none
  integer :: scheme, stage
  logical, parameter :: buffered = .false.
contains
  subroutine meet_in_one_scheme()
    if (scheme == 2) then
      !$omp barrier
    end if
  end subroutine
  subroutine meet_if_told()
    if (stage == 2) then
      !$omp barrier
    end if
    if (buffered) then
      !$omp barrier
    end if
  end subroutine
  subroutine behind_settings(n)
    integer :: n, i
    stage = 1
    !$omp parallel do
    do i = 1, n
      call meet_if_told()
      call meet_in_one_scheme() ! ERROR
    end do
  end subroutine
end module

subroutine dealt_out_in_turn()
  use omp_lib
  integer, parameter :: players = 3
  integer :: seat, card
  !$omp parallel num_threads(players) private(seat)
  seat = omp_get_thread_num()
  do card = seat + 1, 12, players
    !$omp barrier
  end do
  do card = seat + 1, 13, players
    !$omp barrier ! WARNING
  end do
  !$omp end parallel
end subroutine
