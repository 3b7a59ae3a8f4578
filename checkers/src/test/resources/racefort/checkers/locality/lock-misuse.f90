module locks
  use omp_lib
  implicit none
  integer(omp_lock_kind) :: gate, slots(8)
  integer(omp_lock_kind) :: forgotten ! ERROR forgotten
  integer(omp_nest_lock_kind) :: nested
contains
  subroutine set_up()
    integer :: k
    call make(gate)
    call omp_init_nest_lock(nested)
    do k = 1, 8
      call omp_init_lock(slots(k))
    end do
  end subroutine
  subroutine make(lock)
    integer(omp_lock_kind) :: lock
    call omp_init_lock(lock)
  end subroutine
  subroutine acquire(lock)
    integer(omp_lock_kind) :: lock
    call omp_set_lock(lock)
  end subroutine
  subroutine release(lock)
    integer(omp_lock_kind) :: lock
    call omp_unset_lock(lock)
  end subroutine
  subroutine guarded()
    call omp_set_lock(gate)
    call omp_unset_lock(gate)
  end subroutine
  subroutine nestable()
    call omp_set_nest_lock(nested)
    call omp_unset_nest_lock(nested)
  end subroutine
  subroutine note(locked)
    logical :: locked
    if (locked) return
    !$omp critical (journal)
    print *, 'note'
    !$omp end critical (journal)
  end subroutine
  subroutine shout()
    !$omp critical
    print *, 'shout'
    !$omp end critical
  end subroutine

  subroutine not_initialized()
    integer(omp_lock_kind) :: local ! ERROR local
    !$omp parallel
    call omp_set_lock(forgotten)
    call omp_unset_lock(forgotten)
    call acquire(local)
    call release(local)
    !$omp end parallel
  end subroutine

  subroutine copied_into_a_task()
    integer(omp_lock_kind) :: copied ! ERROR copied
    !$omp task
    call omp_set_lock(copied)
    call omp_unset_lock(copied)
    !$omp end task
  end subroutine

  subroutine not_released(x)
    real :: x(:)
    integer :: i
    !$omp parallel do
    do i = 1, size(x)
      call acquire(slots(mod(i, 8) + 1)) ! ERROR slots
      if (x(i) < 0) cycle
      call release(slots(mod(i, 8) + 1))
    end do
    !$omp parallel do
    do i = 1, size(x)
      call omp_set_lock(gate) ! ERROR gate
      if (x(i) > 0) call omp_unset_lock(gate)
    end do
    !$omp parallel
    call omp_set_lock(gate) ! ERROR gate
    !$omp end parallel
  end subroutine

  subroutine taken_twice()
    !$omp parallel
    call omp_set_lock(gate)
    call guarded() ! ERROR gate
    call omp_unset_lock(gate)
    !$omp critical
    call shout() ! ERROR
    !$omp end critical
    !$omp end parallel
  end subroutine

  subroutine sound(x, threaded)
    real :: x(:)
    logical :: threaded
    integer :: i, k
    !$omp parallel do
    do i = 1, size(x)
      if (threaded) call omp_set_lock(gate)
      if (threaded) call omp_unset_lock(gate)
      call omp_set_nest_lock(nested)
      call nestable()
      call omp_unset_nest_lock(nested)
      do k = 1, 8
        call omp_set_lock(slots(k))
      end do
      do k = 1, 8
        call omp_unset_lock(slots(k))
      end do
      call omp_set_lock(slots(1))
      call omp_set_lock(slots(2))
      call omp_unset_lock(slots(2))
      call omp_unset_lock(slots(1))
      call acquire(gate)
      if (x(i) < 0) then
        call release(gate)
        cycle
      end if
      if (x(i) > 9) stop 1
      call release(gate)
      !$omp critical (journal)
      call note(.true.)
      call shout()
      !$omp end critical (journal)
    end do
  end subroutine
end module

module tills
  use omp_lib
  implicit none
  type till
    integer(omp_lock_kind) :: drawer
    integer :: cash
  end type
contains
  subroutine open_till(t)
    type(till) :: t
    t%cash = 0
    call omp_init_lock(t%drawer)
  end subroutine
  subroutine pay(t)
    type(till) :: t
    call omp_set_lock(t%drawer)
    t%cash = t%cash + 1
    call omp_unset_lock(t%drawer)
  end subroutine

  subroutine lock_in_an_object()
    type(till) :: opened
    type(till) :: only_emptied ! ERROR only_emptied%drawer
    call open_till(opened)
    only_emptied%cash = 0
    !$omp parallel
    call pay(opened)
    call pay(only_emptied)
    !$omp end parallel
  end subroutine

  subroutine taken_by_a_test(t, n)
    type(till) :: t
    integer :: n, i
    logical :: got
    !$omp parallel do
    do i = 1, n
      do while (.not. omp_test_lock(t%drawer)) ! ERROR t%drawer
      end do
      if (t%cash > 9) cycle
      call omp_unset_lock(t%drawer)
    end do
    !$omp parallel do
    do i = 1, n
      if (omp_test_lock(t%drawer)) then ! ERROR t%drawer
        if (t%cash > 9) cycle
        call omp_unset_lock(t%drawer)
      end if
    end do
    !$omp parallel do private(got)
    do i = 1, n
      if (.not. omp_test_lock(t%drawer)) cycle
      call omp_unset_lock(t%drawer)
      if (.not. omp_test_lock(t%drawer)) call omp_set_lock(t%drawer)
      call omp_unset_lock(t%drawer)
      got = .false.
      if (omp_test_lock(t%drawer)) got = .true.
      if (.not. got) cycle
      call omp_unset_lock(t%drawer)
    end do
  end subroutine
end module
