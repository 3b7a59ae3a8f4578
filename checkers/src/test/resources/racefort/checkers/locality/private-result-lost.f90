module lost
  implicit none
contains
  subroutine produce(y)
    real, intent(out) :: y
    y = 1
  end subroutine

  subroutine last_value_and_index(x, n)
    integer :: n, i
    real :: x(n), t
    !$omp parallel do private(t)
    do i = 1, n ! ERROR i
      t = i ! ERROR t
      x(i) = t
    end do
    print *, t, i
  end subroutine

  subroutine output_array(x, y, work, n)
    integer :: n, i
    real :: x(n), y(n)
    real, intent(out) :: work(3)
    !$omp parallel do private(y, work)
    do i = 1, n
      work = x(i)
      y(i) = sum(work) ! WARNING y
      x(i) = y(i)
    end do
  end subroutine

  logical function any_negative(x, n)
    integer :: n, i
    real :: x(n)
    any_negative = .false.
    !$omp parallel do private(any_negative)
    do i = 1, n
      if (x(i) < 0) any_negative = .true. ! WARNING any_negative
    end do
  end function

  subroutine tested_by_the_outer_loop(x, n)
    integer :: n, i
    real :: x(n), change
    change = 1
    do while (change > 0.1)
      !$omp parallel do firstprivate(change)
      do i = 1, n
        change = max(change, x(i)) ! WARNING change
      end do
    end do
  end subroutine

  subroutine result_of_a_task(answer)
    real :: answer, a, b
    !$omp task
    call produce(a) ! ERROR a
    !$omp end task
    !$omp task shared(b)
    call produce(b)
    !$omp end task
    !$omp taskwait
    answer = a + b
  end subroutine

  subroutine cleared_beforehand(x, n, status)
    integer :: n, i
    real :: x(n), t
    real, intent(out) :: status
    t = 0
    status = 0
    !$omp parallel do private(t, status)
    do i = 1, n
      t = i ! WARNING t
      x(i) = t
      call produce(status) ! WARNING status
    end do
    print *, t
  end subroutine

  subroutine inner_copy_of_a_copy(x, n)
    integer :: n, i
    real :: x(n), t
    !$omp parallel private(t)
    !$omp do private(t)
    do i = 1, n
      t = x(i) ! ERROR t
    end do
    print *, t
    !$omp end parallel
  end subroutine

  subroutine only_the_last_construct(x, n)
    integer :: n, i
    real :: x(n), t
    do i = 1, n
      t = i
      x(i) = t
    end do
    !$omp parallel do private(t)
    do i = 1, n
      t = 2*x(i)
      x(i) = t
    end do
    !$omp parallel do private(t)
    do i = 1, n
      t = 3*x(i) ! WARNING t
      x(i) = t
    end do
    print *, t
  end subroutine

  subroutine scratch_used_again(x, n, on)
    integer :: n, i
    real :: x(n), t, u, kept
    real, pointer :: p(:)
    logical :: on
    kept = 5
    allocate (p(n))
    !$omp parallel do private(t, u, kept) firstprivate(p)
    do i = 1, n
      t = i
      u = t
      kept = u
      p(i) = kept
    end do
    do i = 1, n
      t = 2*i
      x(i) = t
    end do
    if (on) u = 1
    if (on) print *, u
    print *, kept, p
  end subroutine
end module
