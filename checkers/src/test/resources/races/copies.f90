! Private copies that are set on some paths only.

!== a SELECT with no default => undecided
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  !$omp parallel do private(a)
  do i = 1, n
    select case (mode)
    case (1)
      a = 1
    case (2)
      a = 2
    end select
    x(i) = a
  end do
end

!== a SELECT whose default stops => race-free
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  !$omp parallel do private(a)
  do i = 1, n
    select case (mode)
    case (1)
      a = 1
    case (2)
      a = 2
    case default
      error stop
    end select
    x(i) = a
  end do
end

!== a SELECT whose ranges leave no gap => race-free
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  !$omp parallel do private(a)
  do i = 1, n
    select case (mode)
    case (:0)
      a = 1
    case (1:)
      a = 2
    end select
    x(i) = a
  end do
end

!== a SELECT whose ranges leave a gap => undecided
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  !$omp parallel do private(a)
  do i = 1, n
    select case (mode)
    case (:0)
      a = 1
    case (2:)
      a = 2
    end select
    x(i) = a
  end do
end

!== a SELECT over both remainders => race-free
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  !$omp parallel do private(a)
  do i = 1, n
    select case (mod(i, 2))
    case (0)
      a = 1
    case (1)
      a = 2
    end select
    x(i) = a
  end do
end

!== a SELECT over remainders that may be negative => undecided
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  !$omp parallel do private(a)
  do i = 1, n
    select case (mod(mode, 2))
    case (0)
      a = 1
    case (1)
      a = 2
    end select
    x(i) = a
  end do
end

!== a SELECT over the values that a check lets through => race-free
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  if (mode < 1 .or. mode > 2) return
  !$omp parallel do private(a)
  do i = 1, n
    select case (mode)
    case (1)
      a = 1
    case (2)
      a = 2
    end select
    x(i) = a
  end do
end

!== a SELECT after a check that no longer holds => undecided
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  if (mode < 1 .or. mode > 2) return
  read *, mode
  !$omp parallel do private(a)
  do i = 1, n
    select case (mode)
    case (1)
      a = 1
    case (2)
      a = 2
    end select
    x(i) = a
  end do
end

!== an ELSE IF chain with no ELSE => undecided
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  !$omp parallel do private(a)
  do i = 1, n
    if (mode == 1) then
      a = 1
    else if (mode == 2) then
      a = 2
    end if
    x(i) = a
  end do
end

!== an ELSE IF chain that covers every value => race-free
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  !$omp parallel do private(a)
  do i = 1, n
    if (x(i) < 0.5) then
      a = 1
    else if (x(i) >= 0.5) then
      a = 2
    end if
    x(i) = a
  end do
end

!== an ELSE IF chain that leaves out one real value => undecided
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  !$omp parallel do private(a)
  do i = 1, n
    if (x(i) < 0.5) then
      a = 1
    else if (x(i) > 0.5) then
      a = 2
    end if
    x(i) = a
  end do
end

!== an ELSE that reports a fatal error => race-free
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  !$omp parallel do private(a)
  do i = 1, n
    if (mode == 1) then
      a = 1
    else if (mode == 2) then
      a = 2
    else
      call report(2, 'mode')
    end if
    x(i) = a
  end do
contains
  subroutine report(level, text)
    integer :: level
    character(*) :: text
    print *, text
    if (level > 1) stop 1
  end subroutine
end

!== an ELSE that only warns => undecided
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  !$omp parallel do private(a)
  do i = 1, n
    if (mode == 1) then
      a = 1
    else if (mode == 2) then
      a = 2
    else
      call report(1, 'mode')
    end if
    x(i) = a
  end do
contains
  subroutine report(level, text)
    integer :: level
    character(*) :: text
    print *, text
    if (level > 1) stop 1
  end subroutine
end

!== set under one flag and read under another => undecided
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  !$omp parallel do private(a)
  do i = 1, n
    if (on) a = 1
    if (other) x(i) = a
  end do
end

!== read under a stronger condition => race-free
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  !$omp parallel do private(a)
  do i = 1, n
    if (on) a = 1
    if (on .and. other) x(i) = a
  end do
end

!== read under a weaker condition => undecided
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  !$omp parallel do private(a)
  do i = 1, n
    if (on) a = 1
    if (on .or. other) x(i) = a
  end do
end

!== read for a value that the store covers => race-free
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  integer, parameter :: cubic = 3
  !$omp parallel do private(a)
  do i = 1, n
    if (mode > 1) a = 1
    if (mode == cubic) x(i) = a
  end do
end

!== read for a value that the store leaves out => undecided
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  integer, parameter :: cubic = 3
  !$omp parallel do private(a)
  do i = 1, n
    if (mode > 3) a = 1
    if (mode == cubic) x(i) = a
  end do
end

!== a flag worked out before the construct => race-free
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  logical :: both
  both = on .and. other
  !$omp parallel do private(a)
  do i = 1, n
    if (on) a = 1
    if (both) x(i) = a
  end do
end

!== a flag that changes between store and read => undecided
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  logical :: f
  !$omp parallel do private(a, f)
  do i = 1, n
    f = on
    if (f) a = 1
    f = other
    if (f) x(i) = a
  end do
end

!== a flag that a callee changes between store and read => undecided
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  logical :: f
  !$omp parallel do private(a, f)
  do i = 1, n
    f = on
    if (f) a = 1
    call flip(f)
    if (f) x(i) = a
  end do
contains
  subroutine flip(g)
    logical :: g
    g = .not. g
  end subroutine
end

!== a test that guards its own read => race-free
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  !$omp parallel do private(a)
  do i = 1, n
    if (on) a = x(i)
    if (on .and. a > 0) x(i) = 0
  end do
end

!== a search that may find nothing => undecided
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  !$omp parallel do private(a)
  do i = 1, n
    do k = 1, 9
      if (x(i) > k) then
        a = k
        exit
      end if
    end do
    x(i) = a
  end do
end

!== a search that says whether it found => race-free
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  logical :: f
  !$omp parallel do private(a, f)
  do i = 1, n
    f = .false.
    do k = 1, 9
      if (x(i) > k) then
        a = k
        f = .true.
        exit
      end if
    end do
    if (f) x(i) = a
  end do
end

!== set in the first trip of an inner loop => race-free
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  !$omp parallel do private(a)
  do i = 1, n
    do k = 2, mode
      if (k == 2) a = 1
      x(i) = x(i) + a
    end do
  end do
end

!== set in the second trip of an inner loop => undecided
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  !$omp parallel do private(a)
  do i = 1, n
    do k = 1, mode
      if (k == 2) a = 1
      x(i) = x(i) + a
    end do
  end do
end

!== elements set and read under one mask => race-free
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  logical, save :: wet(9), icy(9)
  real :: w(9)
  !$omp parallel do private(w)
  do i = 1, n
    do k = 1, 9
      if (wet(k)) w(k) = k
    end do
    do k = 1, 9
      if (wet(k)) x(i) = x(i) + w(k)
    end do
  end do
end

!== elements set and read under two masks => undecided
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  logical, save :: wet(9), icy(9)
  real :: w(9)
  !$omp parallel do private(w)
  do i = 1, n
    do k = 1, 9
      if (wet(k)) w(k) = k
    end do
    do k = 1, 9
      if (icy(k)) x(i) = x(i) + w(k)
    end do
  end do
end

!== a callee that sets it on some paths => undecided
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  !$omp parallel do private(a)
  do i = 1, n
    call get(on, a)
    x(i) = a
  end do
contains
  subroutine get(wanted, y)
    logical :: wanted
    real :: y
    if (.not. wanted) return
    y = 1
  end subroutine
end

!== a callee that may leave an INTENT(OUT) argument unset => undecided
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  !$omp parallel do private(a)
  do i = 1, n
    call get(on, a)
    x(i) = a
  end do
contains
  subroutine get(wanted, y)
    logical :: wanted
    real, intent(out) :: y
    if (.not. wanted) return
    y = 1
  end subroutine
end

!== a callee that is told to set it => race-free
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  !$omp parallel do private(a)
  do i = 1, n
    call get(.true., a)
    x(i) = a
  end do
contains
  subroutine get(wanted, y)
    logical :: wanted
    real :: y
    if (.not. wanted) return
    y = 1
  end subroutine
end

!== a callee that sets it under the flag of the read => race-free
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  !$omp parallel do private(a)
  do i = 1, n
    call get(on, a)
    if (on) x(i) = a
  end do
contains
  subroutine get(wanted, y)
    logical :: wanted
    real :: y
    if (.not. wanted) return
    y = 1
  end subroutine
end

!== a status that is checked => race-free
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  !$omp parallel do private(a, k)
  do i = 1, n
    call root(x(i), a, k)
    if (k /= 0) cycle
    x(i) = a
  end do
contains
  subroutine root(v, y, status)
    real :: v, y
    integer :: status
    status = 1
    if (v < 0) return
    y = sqrt(v)
    status = 0
  end subroutine
end

!== a status that is checked for the wrong value => undecided
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  !$omp parallel do private(a, k)
  do i = 1, n
    call root(x(i), a, k)
    if (k < 0) cycle
    x(i) = a
  end do
contains
  subroutine root(v, y, status)
    real :: v, y
    integer :: status
    status = 1
    if (v < 0) return
    y = sqrt(v)
    status = 0
  end subroutine
end

!== a result that says whether it is set => race-free
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  !$omp parallel do private(a)
  do i = 1, n
    if (root(x(i), a)) x(i) = a
  end do
contains
  logical function root(v, y)
    real :: v, y
    root = v >= 0
    if (root) y = sqrt(v)
  end function
end

!== an optional output that is given => race-free
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  !$omp parallel do private(a)
  do i = 1, n
    call get(a)
    x(i) = a
  end do
contains
  subroutine get(y)
    real, optional :: y
    if (present(y)) y = 1
  end subroutine
end

!== a callee that may read it instead => undecided
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  !$omp parallel do private(a)
  do i = 1, n
    call swap(mode, a, x(i))
  end do
contains
  subroutine swap(way, w, y)
    integer :: way
    real :: w, y
    if (way == 1) then
      w = y
    else
      y = w
    end if
  end subroutine
end

!== a callee that is told to set it and then to read it => race-free
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  !$omp parallel do private(a)
  do i = 1, n
    call swap(1, a, x(i))
    call swap(2, a, x(i))
  end do
contains
  subroutine swap(way, w, y)
    integer :: way
    real :: w, y
    if (way == 1) then
      w = y
    else
      y = w
    end if
  end subroutine
end

!== a callee that sets two elements on some paths => undecided
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  real :: w(2)
  !$omp parallel do private(w)
  do i = 1, n
    call get(on, w(1), w(2))
    x(i) = sum(w)
  end do
contains
  subroutine get(wanted, y, z)
    logical :: wanted
    real :: y, z
    if (wanted) y = 1
    if (wanted) z = 2
  end subroutine
end

!== a component set under another flag => undecided
subroutine s(x, n, mode, on, other)
  integer :: n, mode, i, k
  logical :: on, other
  real :: x(n), a
  type pair
    real :: u, v
  end type
  type(pair) :: p
  !$omp parallel do private(p)
  do i = 1, n
    p%u = 1
    if (on) p%v = 2
    if (other) x(i) = p%u + p%v
  end do
end

!== the copy of an orphaned loop => undecided
subroutine s(x, on, other)
  real :: x(9)
  logical :: on, other
  !$omp parallel
  call share(x, on, other)
  !$omp end parallel
end
subroutine share(x, on, other)
  real :: x(9), a
  logical :: on, other
  !$omp do private(a)
  do i = 1, 9
    if (on) a = 1
    if (other) x(i) = a
  end do
end

!== a shared flag that tells of another thread's copy => undecided
subroutine s(x, on)
  real :: x(9), a
  logical :: on, ready
  ready = .false.
  !$omp parallel private(a)
  !$omp single
  a = 1
  ready = .true.
  !$omp end single
  if (ready) print *, a
  !$omp end parallel
end

!== a module variable that a later call reads => undecided
module m
  real :: t
contains
  subroutine s(x)
    real :: x(9)
    !$omp parallel do private(t)
    do i = 1, 9
      t = 2*x(i)
      x(i) = t
    end do
    call show
    t = 0
  end subroutine
  subroutine show
    print *, t
  end subroutine
end module

!== a module variable that may be read after the return => undecided
module m
  real :: t
contains
  subroutine s(x)
    real :: x(9)
    !$omp parallel do private(t)
    do i = 1, 9
      t = 2*x(i)
      x(i) = t
    end do
  end subroutine
  subroutine show
    print *, t
  end subroutine
end module

!== a module variable that is set again before the call => race-free
module m
  real :: t
contains
  subroutine s(x)
    real :: x(9)
    !$omp parallel do private(t)
    do i = 1, 9
      t = 2*x(i)
      x(i) = t
    end do
    t = 0
    call show
  end subroutine
  subroutine show
    print *, t
  end subroutine
end module

!== a module variable that the later call sets first => race-free
module m
  real :: t
contains
  subroutine s(x)
    real :: x(9)
    !$omp parallel do private(t)
    do i = 1, 9
      t = 2*x(i)
      x(i) = t
    end do
    call show
  end subroutine
  subroutine show
    t = 0
    print *, t
  end subroutine
end module

!== a flag that changes through a pointer => undecided
subroutine s(x, n)
  integer :: n, i
  real :: x(n), a
  integer, target :: k
  integer, pointer :: p
  !$omp parallel do private(a, k, p)
  do i = 1, n
    p => k
    k = x(i)
    if (k > 0) a = 1
    p = 1
    if (k > 0) x(i) = a
  end do
end

!== a constant flag that changes through a pointer => undecided
subroutine s(x, n)
  integer :: n, i
  real :: x(n), a
  integer, target :: k
  integer, pointer :: p
  !$omp parallel do private(a, k, p)
  do i = 1, n
    p => k
    k = 0
    p = 1
    if (k > 0) x(i) = a
    if (x(i) > 0) a = 1
  end do
end

!== a pointer flag that changes under its target's name => undecided
subroutine s(x, n)
  integer :: n, i
  real :: x(n), a
  integer, target :: k
  integer, pointer :: p
  !$omp parallel do private(a, k, p)
  do i = 1, n
    p => k
    k = x(i)
    if (p > 0) a = 1
    k = 1
    if (p > 0) x(i) = a
  end do
end

!== a store through a pointer of another type than the flag => race-free
subroutine s(x, n)
  integer :: n, i
  real :: x(n), a
  integer, target :: k
  real, target :: r
  real, pointer :: p
  !$omp parallel do private(a, k, r, p)
  do i = 1, n
    p => r
    k = x(i)
    if (k > 0) a = 1
    p = 1
    if (k > 0) x(i) = a
  end do
end

!== a flag that a callee changes through a pointer component => undecided
module m
  type holder
    integer, pointer :: p
  end type
contains
  subroutine s(x, n)
    integer, target :: k
    type(holder) :: h
    real :: x(n), a
    !$omp parallel do private(a, k, h)
    do i = 1, n
      h%p => k
      k = x(i)
      if (k > 0) a = 1
      call raise(h)
      if (k > 0) x(i) = a
    end do
  end subroutine
  subroutine raise(h)
    type(holder) :: h
    h%p = 1
  end subroutine
end module

!== a flag that is a target only in the callee => undecided
module m
contains
  subroutine s(x, n)
    integer :: n, i
    real :: x(n), a
    integer :: k
    !$omp parallel do private(a, k)
    do i = 1, n
      k = x(i)
      call set(k, a)
      if (k > 0) x(i) = a
    end do
  end subroutine
  subroutine set(k, a)
    integer, target :: k
    integer, pointer :: p
    if (k > 0) a = 1
    p => k
    p = 1
  end subroutine
end module

!== a flag in an EQUIVALENCE => undecided
subroutine s(x, n)
  integer :: n, i
  real :: x(n), a
  integer :: k, j
  equivalence (k, j)
  !$omp parallel do private(a, k, j)
  do i = 1, n
    k = x(i)
    if (k > 0) a = 1
    j = 1
    if (k > 0) x(i) = a
  end do
end

!== a flag that is volatile in the callee => undecided
module m
contains
  subroutine s(x, n)
    integer :: n, i
    real :: x(n), a
    integer :: k
    !$omp parallel do private(a, k)
    do i = 1, n
      k = x(i)
      call set(k, a)
      if (k > 0) x(i) = a
    end do
  end subroutine
  subroutine set(k, a)
    volatile :: k
    if (k > 0) a = 1
  end subroutine
end module

!== a dummy array whose actual has another lower bound => undecided
module m
contains
  subroutine s(x, n)
    integer :: n, i
    real :: x(n), a
    real :: w(0:3)
    w = x(1:4)
    !$omp parallel do private(a)
    do i = 1, n
      call set(w, a)
      if (w(1) > 0) x(i) = a
    end do
  end subroutine
  subroutine set(v, a)
    real :: v(:)
    if (v(1) > 0) a = 1
  end subroutine
end module

!== a dummy array with the bounds of its actual => race-free
module m
contains
  subroutine s(x, n)
    integer :: n, i
    real :: x(n), a
    real :: w(4)
    w = x(1:4)
    !$omp parallel do private(a)
    do i = 1, n
      call set(w, a)
      if (w(1) > 0) x(i) = a
    end do
  end subroutine
  subroutine set(v, a)
    real :: v(:)
    if (v(1) > 0) a = 1
  end subroutine
end module

!== the size of an explicit-shape dummy => undecided
module m
contains
  subroutine s(x, n)
    integer :: n, i
    real :: x(n), a
    !$omp parallel do private(a)
    do i = 1, n
      call set(x, a)
      if (size(x) > 2) x(i) = a
    end do
  end subroutine
  subroutine set(v, a)
    real :: v(2)
    if (size(v) > 2) a = 1
  end subroutine
end module

!== two tests of a dummy array with bounds of its own => race-free
module m
contains
  subroutine s(x, n)
    integer :: n, i
    real :: x(n), a
    real :: w(4)
    w = x(1:4)
    !$omp parallel do private(a)
    do i = 1, n
      call set(w, a, x(i))
    end do
  end subroutine
  subroutine set(v, a, y)
    real :: v(0:3)
    if (v(1) > 0) a = 1
    if (v(1) > 0) y = a
  end subroutine
end module

!== a dummy that is shorter than its text => undecided
module m
contains
  subroutine s(x, n)
    integer :: n, i
    real :: x(n), a
    !$omp parallel do private(a)
    do i = 1, n
      call set('no', a)
      x(i) = a
    end do
  end subroutine
  subroutine set(c, a)
    character :: c
    if (c /= 'n') a = 1
  end subroutine
end module

!== a pure function of a module variable that changes => undecided
module m
  integer :: level
  !$omp threadprivate(level)
contains
  subroutine s(x, n)
    integer :: n, i
    real :: x(n), a
    !$omp parallel do private(a)
    do i = 1, n
      level = x(i)
      if (on()) a = 1
      level = 1
      if (on()) x(i) = a
    end do
  end subroutine
  pure logical function on()
    on = level > 0
  end function
end module

!== a pure function of its arguments alone => race-free
module m
contains
  subroutine s(x, n)
    integer :: n, i
    real :: x(n), a
    !$omp parallel do private(a)
    do i = 1, n
      if (on(i)) a = 1
      if (on(i)) x(i) = a
    end do
  end subroutine
  pure logical function on(k)
    integer, intent(in) :: k
    on = k > 5
  end function
end module

!== a VALUE argument whose actual changes => undecided
module m
contains
  subroutine s(x, n)
    integer :: n, i
    real :: x(n), a
    integer :: k
    !$omp parallel do private(a, k)
    do i = 1, n
      k = x(i)
      call set(k, k, a)
      if (k > 0) x(i) = a
    end do
  end subroutine
  subroutine set(old, new, a)
    integer, value :: old
    new = old + 1
    if (old > 0) a = 1
  end subroutine
end module

!== an argument whose subscript changes => undecided
module m
contains
  subroutine s(x, n)
    integer :: n, i
    real :: x(n), a
    integer :: k
    real :: w(n)
    w = x
    !$omp parallel do private(a, k)
    do i = 1, n
      k = i
      call set(w(k), k, a)
      if (w(k) > 0) x(i) = a
    end do
  end subroutine
  subroutine set(y, k, a)
    k = 1
    if (y > 0) a = 1
  end subroutine
end module

!== a selector whose operand changes => undecided
subroutine s(x, n)
  integer :: n, i
  real :: x(n), a
  integer :: k
  !$omp parallel do private(a, k)
  do i = 1, n
    k = x(i)
    associate (old => k + 0)
      k = k + 1
      if (old > 0) a = 1
      if (k > 0) x(i) = a
    end associate
  end do
end

!== a selector whose subscript changes => undecided
subroutine s(x, n)
  integer :: n, i
  real :: x(n), a
  integer :: k
  real :: w(n)
  w = x
  !$omp parallel do private(a, k)
  do i = 1, n
    k = i
    associate (c => w(k))
      k = n + 1 - i
      if (c > 0) a = 1
      if (w(k) > 0) x(i) = a
    end associate
  end do
end

!== a selector whose subscript stays => race-free
subroutine s(x, n)
  integer :: n, i
  real :: x(n), a
  real :: w(n)
  w = x
  !$omp parallel do private(a)
  do i = 1, n
    associate (c => w(i))
      if (c > 0) a = 1
      if (w(i) > 0) x(i) = a
    end associate
  end do
end

!== a selector that is pointed elsewhere => undecided
subroutine s(x, n)
  integer :: n, i
  real :: x(n), a
  integer, target :: k, j
  integer, pointer :: p
  !$omp parallel do private(a, k, j, p)
  do i = 1, n
    k = x(i)
    j = 1
    p => k
    associate (c => p)
      p => j
      if (c > 0) a = 1
      if (p > 0) x(i) = a
    end associate
  end do
end

!== a bound that a callee changes => undecided
module m
contains
  subroutine s(x, n)
    integer :: n, i
    real :: x(n), a
    integer :: k, j
    !$omp parallel do private(a, k, j)
    do i = 1, n
      k = 3
      if (x(i) > 0) a = 1
      do j = 1, k
        if (j > k) x(i) = a
        call shrink(k)
      end do
    end do
  end subroutine
  subroutine shrink(k)
    k = k - 1
  end subroutine
end module

!== one constant in two kinds => undecided
subroutine s(x, n)
  integer :: n, i
  real :: x(n), a
  double precision :: d
  read *, d
  !$omp parallel do private(a)
  do i = 1, n
    if (d > 0.1) a = 1
    if (d > 0.1d0) x(i) = a
  end do
end

!== a constant that an assignment rounds => undecided
subroutine s(x, n)
  integer :: n, i
  real :: x(n), a
  real :: r
  !$omp parallel do private(a, r)
  do i = 1, n
    r = 0.1d0
    if (x(i) > 0) a = 1
    if (r > 0.1d0) x(i) = a
  end do
end

!== an integer constant that is given a real => undecided
subroutine s(x, n)
  integer :: n, i
  real :: x(n), a
  integer, parameter :: lim = 2.5
  !$omp parallel do private(a)
  do i = 1, n
    if (x(i) > 2.5) a = 1
    if (x(i) > lim) x(i) = a
  end do
end

!== a real constant that is given an integer => race-free
subroutine s(x, n)
  integer :: n, i
  real :: x(n), a
  real, parameter :: lim = 2
  !$omp parallel do private(a)
  do i = 1, n
    if (x(i) > 1.5) a = 1
    if (x(i) > lim) x(i) = a
  end do
end

!== a condition that is too long to expand => undecided
subroutine s(x, n)
  integer :: n, i
  real :: x(n), a
  logical :: l(36)
  read *, l
  !$omp parallel do private(a)
  do i = 1, n
    if (l(1) .neqv. l(2) .neqv. l(3) .neqv. l(4) .neqv. l(5) .neqv. l(6) .neqv. &
    l(7) .neqv. l(8) .neqv. l(9) .neqv. l(10) .neqv. l(11) .neqv. l(12) .neqv. &
    l(13) .neqv. l(14) .neqv. l(15) .neqv. l(16) .neqv. l(17) .neqv. l(18) .neqv. &
    l(19) .neqv. l(20) .neqv. l(21) .neqv. l(22) .neqv. l(23) .neqv. l(24) .neqv. &
    l(25) .neqv. l(26) .neqv. l(27) .neqv. l(28) .neqv. l(29) .neqv. l(30) .neqv. &
    l(31) .neqv. l(32) .neqv. l(33) .neqv. l(34) .neqv. l(35) .neqv. l(36)) a = 1
    if (l(1)) x(i) = a
  end do
end

!== a flag that is cleared long before the store => race-free
subroutine s(x, n)
  real :: x(n), a
  logical :: done
  !$omp parallel do private(a, k, done)
  do i = 1, n
    done = .false.
    k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0
    k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0
    k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0
    k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0
    k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0
    k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0
    k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0
    k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0
    k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0
    k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0
    k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0
    k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0
    k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0
    k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0
    if (x(i) > 0) then
      a = 1
      done = .true.
    end if
    if (done) x(i) = a
  end do
end

!== a flag that is raised long before the store => undecided
subroutine s(x, n)
  real :: x(n), a
  logical :: done
  !$omp parallel do private(a, k, done)
  do i = 1, n
    done = .true.
    k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0
    k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0
    k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0
    k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0
    k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0
    k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0
    k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0
    k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0
    k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0
    k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0
    k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0
    k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0
    k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0
    k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0; k=0
    if (x(i) > 0) then
      a = 1
      done = .true.
    end if
    if (done) x(i) = a
  end do
end
