module bypassed
  implicit none
  real :: weight, total, offset
contains
  real function weighted(y)
    real :: y
    weighted = twice()*y + offset
  end function
  real function twice()
    twice = 2*weight
  end function
  subroutine add(y)
    real :: y
    total = total + y
  end subroutine

  subroutine through_a_module(x, n)
    integer :: n, i
    real :: x(n)
    !$omp parallel do private(weight) firstprivate(offset)
    do i = 1, n
      weight = i + offset
      x(i) = weighted(x(i)) ! ERROR weight
    end do
    !$omp parallel do reduction(+:total)
    do i = 1, n
      call add(x(i)) ! ERROR total
    end do
  end subroutine

  subroutine set_by_an_internal_procedure(x, n)
    integer :: n, i
    real :: x(n), t, u
    !$omp parallel do private(t, u)
    do i = 1, n
      call fill() ! ERROR t
      call own(u)
      x(i) = t + u
    end do
  contains
    subroutine fill()
      t = 1
    end subroutine
    subroutine own(u)
      real :: u
      u = 1
    end subroutine
  end subroutine

  subroutine through_names_and_pointers(x, n)
    integer :: n, i
    real :: x(n)
    real, target :: a(3), b(3), c(3), d(3)
    real, pointer :: p(:), q(:)
    p => a
    q => b
    associate (outside => c, sized => d)
      !$omp parallel do private(a, b, c, d, q)
      do i = 1, n
        a = i; b = i; c = i; d = i
        q => b
        x(i) = p(1) + q(1) ! ERROR a
        x(i) = outside(1) + size(sized) ! ERROR c
        associate (inside => d)
          x(i) = inside(1)
        end associate
      end do
    end associate
  end subroutine
end module

subroutine through_common(x, n)
  real :: x(n)
  common /pair/ first, second
  !$omp parallel do private(first, second)
  do i = 1, n
    first = i
    second = i
    call use_right(x(i)) ! ERROR second
  end do
end subroutine

subroutine use_right(y)
  common /pair/ left, right
  y = right
end subroutine

subroutine two_names(x)
  real :: x(8), pair(2), head
  integer :: i
  equivalence (pair(1), head)
  pair = 0
  !$omp parallel do private(head)
  do i = 1, 8
    head = i
    x(i) = head + pair(2)
    x(i) = x(i) + pair(1) ! ERROR head
  end do
end subroutine
