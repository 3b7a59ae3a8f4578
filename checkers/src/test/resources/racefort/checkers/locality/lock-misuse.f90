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
