!== output through a binding => shared-state shown
module m
  integer :: shown
  type point
    real :: x
  contains
    procedure :: show
    generic :: write(formatted) => show
  end type
contains
  subroutine show(p, unit, how, widths, status, message)
    class(point), intent(in) :: p
    integer unit, widths(:), status
    character(*) how, message
    shown = shown + 1
  end
  subroutine s(a)
    type(point) a(:)
    !$omp parallel do
    do j = 1, size(a)
      write(6, *) a(j)
    end do
  end
end
!== output through an interface => shared-state shown
module m
  integer :: shown
  type point
    real :: x
  end type
  interface write(formatted)
    module procedure show
  end interface
contains
  subroutine show(p, unit, how, widths, status, message)
    class(point), intent(in) :: p
    integer unit, widths(:), status
    character(*) how, message
    shown = shown + 1
  end
  subroutine s(a)
    type(point) a(:)
    !$omp parallel do
    do j = 1, size(a)
      print *, a(j)
    end do
  end
end
!== unformatted output, which the binding is not for => race-free
module m
  integer :: shown
  type point
    real :: x
  contains
    procedure :: show
    generic :: write(formatted) => show
  end type
contains
  subroutine show(p, unit, how, widths, status, message)
    class(point), intent(in) :: p
    integer unit, widths(:), status
    character(*) how, message
    shown = shown + 1
  end
  subroutine s(a)
    type(point) a(:)
    !$omp parallel do
    do j = 1, size(a)
      write(7) a(j)
    end do
  end
end
