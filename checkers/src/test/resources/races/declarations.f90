! Declarations with a macro that is not defined.

!== a pointer component => loop-dependence o%v
module m
  type box
    real, pointer MACRO :: v(:)
  end type
end module
subroutine s
  use m
  type(box) :: o
  !$omp parallel do firstprivate(o)
  do i = 1, 9
    o%v(i) = o%v(i + 1)
  end do
end

!== a component that may be a pointer => undecided
module m
  type box
    real, public MACRO :: v(:)
  end type
end module
subroutine s
  use m
  type(box) :: o
  !$omp parallel do firstprivate(o)
  do i = 1, 9
    o%v(1) = i
  end do
end

!== a module's pointer => race-free
module m
  real, pointer MACRO :: g(:)
end module
subroutine s
  use m
  !$omp parallel do
  do i = 1, 9
    g(i) = i
  end do
end

!== a module's variable that may be a pointer => undecided
module m
  real, public MACRO :: g
end module
subroutine s
  use m
  !$omp parallel do firstprivate(g)
  do i = 1, 9
    g = i
  end do
end

!== a module's variable is no implicit local => undecided
module m
  real, public MACRO :: g
end module
subroutine s
  use m
  !$omp parallel do
  do i = 1, 9
    call t
  end do
end
subroutine t
  use m
  g = 1
end

!== a local is not the module's variable => undecided
module m
  real :: g
contains
  subroutine t
    real, target MACRO :: g
    g = 1
  end subroutine
end module
subroutine s
  use m
  !$omp parallel do
  do i = 1, 9
    call t
  end do
end

!== a dummy that may be passed by value => undecided
module m
contains
  subroutine t(z)
    real, target MACRO :: z
    z = 1
  end subroutine
end module
subroutine s
  use m
  !$omp parallel do
  do i = 1, 9
    call t(y)
  end do
end
