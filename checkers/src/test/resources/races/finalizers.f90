!== a FINAL procedure of a local => shared-state live
module m
  integer :: live
  type handle
    integer :: id = 0
  contains
    final :: release
  end type
  type holder
    type(handle), allocatable :: part
  end type
contains
  subroutine release(h)
    type(handle) :: h
    live = live - 1
  end
  subroutine work(x)
    type(handle) :: h
    x = 1
  end
  subroutine s(a)
    real a(:)
    !$omp parallel do
    do j = 1, size(a)
      call work(a(j))
    end do
  end
end
!== a FINAL procedure of a component, at a RETURN => shared-state live
module m
  integer :: live
  type handle
    integer :: id = 0
  contains
    final :: release
  end type
  type holder
    type(handle), allocatable :: part
  end type
contains
  subroutine release(h)
    type(handle) :: h
    live = live - 1
  end
  subroutine work(x)
    type(holder) :: h
    allocate(h%part)
    return
  end
  subroutine s(a)
    real a(:)
    !$omp parallel do
    do j = 1, size(a)
      call work(a(j))
    end do
  end
end
!== a FINAL procedure run by DEALLOCATE => shared-state live
module m
  integer :: live
  type handle
    integer :: id = 0
  contains
    final :: release
  end type
  type holder
    type(handle), allocatable :: part
  end type
contains
  subroutine release(h)
    type(handle) :: h
    live = live - 1
  end
  subroutine work(x)
    type(handle), pointer :: h
    allocate(h)
    deallocate(h)
  end
  subroutine s(a)
    real a(:)
    !$omp parallel do
    do j = 1, size(a)
      call work(a(j))
    end do
  end
end
!== a FINAL procedure of a pointer that is never freed => race-free
module m
  integer :: live
  type handle
    integer :: id = 0
  contains
    final :: release
  end type
  type holder
    type(handle), allocatable :: part
  end type
contains
  subroutine release(h)
    type(handle) :: h
    live = live - 1
  end
  subroutine work(x)
    type(handle), pointer :: h
    allocate(h)
  end
  subroutine s(a)
    real a(:)
    !$omp parallel do
    do j = 1, size(a)
      call work(a(j))
    end do
  end
end
!== a FINAL procedure that touches only its object => race-free
module m
  integer :: live
  type handle
    integer :: id = 0
  contains
    final :: release
  end type
  type holder
    type(handle), allocatable :: part
  end type
contains
  subroutine release(h)
    type(handle) :: h
    h%id = h%id - 1
  end
  subroutine work(x)
    type(handle) :: h, g
    h = g
  end
  subroutine s(a)
    real a(:)
    !$omp parallel do
    do j = 1, size(a)
      call work(a(j))
    end do
  end
end
