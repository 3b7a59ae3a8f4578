!== two pointers to one array => loop-dependence a
subroutine s(a, n)
  real, target :: a(n)
  real, pointer :: p(:), q(:)
  p => a(1:n - 1)
  q => a(2:n)
  !$omp parallel do
  do i = 1, n - 1
    p(i) = q(i)
  end do
end
!== a private pointer to the own column => race-free
subroutine s(a, n)
  real, target :: a(n, n)
  real, pointer :: p(:)
  !$omp parallel do private(p)
  do j = 1, n
    p => a(:, j)
    p(1) = sum(p)
  end do
end
!== a private pointer to one shared array => missing-private a
subroutine s(b, n)
  real, target :: a(10)
  real b(n)
  real, pointer :: p(:)
  !$omp parallel do private(p)
  do j = 1, n
    p => a
    p = j
    b(j) = sum(p)
  end do
end
!== a firstprivate pointer shares its target => missing-reduction p
subroutine s(p, n)
  real, pointer :: p
  !$omp parallel do firstprivate(p)
  do j = 1, n
    p = p + j
  end do
end
!== a private pointer that is allocated => race-free
subroutine s(b, n)
  real b(n)
  real, pointer :: p(:)
  !$omp parallel private(p)
  allocate (p(4))
  !$omp do
  do j = 1, n
    p = j
    b(j) = sum(p)
  end do
  deallocate (p)
  !$omp end parallel
end
!== a pointer that one thread allocates for all => loop-dependence p
subroutine s(n)
  real, pointer :: p(:)
  !$omp parallel
  !$omp single
  allocate (p(n + 1))
  !$omp end single
  !$omp do
  do j = 1, n
    p(j) = p(j + 1)
  end do
  !$omp end parallel
end
!== a pointer handed out by a callee => missing-reduction pool
module m
  real, target :: pool(4)
contains
  subroutine lend(p)
    real, pointer :: p(:)
    p => pool
  end
  subroutine s(n)
    real, pointer :: p(:)
    !$omp parallel do private(p)
    do j = 1, n
      call lend(p)
      p(1) = p(1) + j
    end do
  end
end
!== a pointer moved along a list => undecided
module m
  type node
    real v
    type(node), pointer :: next
  end type
contains
  subroutine s(head, n)
    type(node), pointer :: head, p
    !$omp parallel do private(p)
    do j = 1, n
      p => head
      do k = 1, j
        p => p%next
      end do
      p%v = j
    end do
  end
end
!== buffers swapped on a condition => race-free
subroutine s(a, b, odd, n)
  real, target :: a(n), b(n)
  real, pointer :: old(:), new(:)
  logical odd
  if (odd) then
    old => a
    new => b
  else
    old => b
    new => a
  end if
  !$omp parallel do
  do i = 2, n
    new(i) = old(i - 1)
  end do
end
!== an associate name for a shifted section => loop-dependence a
subroutine s(a, n)
  real a(n)
  associate (next => a(2:))
    !$omp parallel do
    do i = 1, n - 1
      a(i) = next(i)
    end do
  end associate
end
!== equivalenced arrays => loop-dependence a
subroutine s()
  real a(100), b(99)
  equivalence (a(2), b(1))
  !$omp parallel do
  do i = 1, 99
    a(i) = b(i)
  end do
end
!== a common member under another name => shared-state t
subroutine s(a, n)
  real a(n)
  common /work/ gain, tmp
  !$omp parallel do
  do i = 1, n
    call f(a(i))
  end do
end
subroutine f(x)
  common /work/ g, t
  t = x*g
  x = t*t
end
!== a column passed by its first element => race-free
subroutine s(a, n)
  real a(n, n)
  !$omp parallel do
  do j = 1, n
    call fill(a(1, j), n)
  end do
end
subroutine fill(x, n)
  real x(n)
  x = 0
end
!== pieces passed by their first elements => race-free
subroutine s(a, n, m)
  real a(n*m)
  !$omp parallel do
  do j = 1, n
    call fill(a((j - 1)*m + 1), m)
  end do
end
subroutine fill(x, n)
  real x(n)
  do i = 1, n
    x(i) = 0
  end do
end
!== pieces that are too long => loop-dependence a
subroutine s(a, n)
  real a(*)
  !$omp parallel do
  do j = 1, n
    call fill(a(4*j), 5)
  end do
end
subroutine fill(x, n)
  real x(n)
  x = n
  x(1) = sum(x)
end
!== scratch seen with another shape => missing-private work
subroutine s(b, n)
  real b(n), work(12)
  !$omp parallel do
  do j = 1, n
    call f(work, b(j))
  end do
end
subroutine f(w, x)
  real w(3, 4)
  do k = 1, 4
    w(:, k) = x
  end do
  x = sum(w)
end
!== a callee that keeps to the row it is told => race-free
module m
contains
  subroutine row(a, j)
    real a(0:, :)
    a(:, j) = a(:, j) + 1
  end
  subroutine s(a)
    real a(:, :)
    !$omp parallel do
    do j = 1, size(a, 2)
      call row(j=j, a=a)
    end do
  end
end
!== an optional output that is absent => race-free
module m
  integer :: misses
contains
  subroutine f(x, counted)
    logical, optional :: counted
    x = 2*x
    if (present(counted)) misses = misses + 1
  end
  subroutine s(a)
    real a(:)
    !$omp parallel do
    do j = 1, size(a)
      call f(a(j))
    end do
  end
end
!== a flag argument that skips the write => race-free
module m
  real :: last
contains
  subroutine f(x, keep)
    logical keep
    if (keep) last = x
  end
  subroutine s(a)
    real a(:)
    !$omp parallel do
    do j = 1, size(a)
      call f(a(j), .false.)
    end do
  end
end
!== recursion that walks along an array => undecided
module m
contains
  recursive subroutine f(a, i, depth)
    real a(:)
    integer depth
    a(i) = 0
    if (depth > 0) call f(a, i + 1, depth - 1)
  end
  subroutine s(a)
    real a(:)
    !$omp parallel do
    do j = 1, size(a)
      call f(a, j, 3)
    end do
  end
end
!== state written at the far end of a cycle of calls => shared-state depth
module m
  integer :: depth
contains
  recursive subroutine outer(k)
    if (k > 0) call inner(k - 1)
    depth = depth + 1
  end
  recursive subroutine inner(k)
    call outer(k)
  end
  subroutine s()
    !$omp parallel num_threads(1)
    call outer(3)
    !$omp end parallel
    !$omp parallel
    call inner(3)
    !$omp end parallel
  end
end
!== a callee with no source => undecided
subroutine s(a, n)
  real a(n)
  !$omp parallel do
  do i = 1, n
    call elsewhere(a(i))
  end do
end
!== a variable of a missing module => undecided
subroutine s(n)
  use elsewhere, only: scratch
  !$omp parallel do
  do i = 1, n
    scratch = i
    print *, scratch
  end do
end
!== a host variable as scratch => missing-private t
subroutine s(a, n)
  real a(n), t
  !$omp parallel do
  do i = 1, n
    call f(a(i))
  end do
contains
  subroutine f(x)
    t = x
    x = t*t
  end
end
!== a module variable as a callee's loop index => shared-state k
module m
  integer k
contains
  subroutine f(x)
    real x(4)
    do k = 1, 4
      x(k) = 0
    end do
  end
  subroutine s(a)
    real a(:, :)
    !$omp parallel do
    do j = 1, size(a, 2)
      call f(a(:, j))
    end do
  end
end
!== a table set up by a serial call first => undecided
module m
  real, allocatable :: table(:)
contains
  real function look(i)
    if (.not. allocated(table)) allocate (table(9), source=1.0)
    look = table(i)
  end
  subroutine s(a)
    real a(9)
    a(1) = look(1)
    !$omp parallel do
    do j = 2, 9
      a(j) = look(j)
    end do
  end
end
!== a table set up by whichever thread comes first => shared-state table
module m
  real, allocatable :: table(:)
contains
  real function look(i)
    if (.not. allocated(table)) allocate (table(9), source=1.0)
    look = table(i)
  end
  subroutine s(a)
    real a(9)
    !$omp parallel do
    do j = 1, 9
      a(j) = look(j)
    end do
  end
end
!== a table whose only serial call comes afterwards => shared-state table
module m
  real, allocatable :: table(:)
contains
  real function look(i)
    if (.not. allocated(table)) allocate (table(9), source=1.0)
    look = table(i)
  end
  subroutine s(a)
    real a(9)
    !$omp parallel do
    do j = 2, 9
      a(j) = look(j)
    end do
    a(1) = look(1)
  end
end
!== a status written on the way to a stop => data-race code (note)
subroutine s(a, n, code)
  real a(n)
  integer code
  !$omp parallel do
  do i = 1, n
    if (a(i) < 0) then
      code = i
      stop 1
    end if
  end do
end
!== clean-up on the way to a stop => race-free
module m
  real, allocatable :: table(:)
contains
  subroutine quit()
    !$omp critical
    deallocate (table)
    stop
    !$omp end critical
  end
  subroutine s(a)
    real a(9)
    !$omp parallel do
    do j = 1, 9
      if (a(j) < 0) call quit()
      a(j) = table(j)
    end do
  end
end
!== separate components of one element => race-free
module m
  type cell
    real, allocatable :: v(:)
    real total
  end type
contains
  subroutine s(c)
    type(cell) c(:)
    !$omp parallel do
    do j = 2, size(c)
      c(j)%total = sum(c(j - 1)%v)
    end do
  end
end
!== a saved variable of a block => implicit-save t
subroutine s(a, n)
  real a(n)
  !$omp parallel do
  do i = 1, n
    block
      real :: t = 0
      t = a(i)
      a(i) = t*t
    end block
  end do
end
!== an allocatable component of a private copy => race-free
module m
  type box
    real, allocatable :: v(:)
  end type
contains
  subroutine s(b, a)
    type(box) b
    real a(:)
    !$omp parallel do firstprivate(b)
    do j = 1, size(a)
      b%v = a(j)
      a(j) = sum(b%v)
    end do
  end
end
!== a pointer component of a private copy => missing-private b%v
module m
  type box
    real, pointer :: v(:)
  end type
contains
  subroutine s(b, a)
    type(box) b
    real a(:)
    !$omp parallel do firstprivate(b)
    do j = 1, size(a)
      b%v = a(j)
      a(j) = sum(b%v)
    end do
  end
end
!== a shallow copy shares what its pointers lead to => missing-private b%v
module m
  type box
    real, pointer :: v(:)
  end type
contains
  subroutine s(b, a)
    type(box) b, mine
    real a(:)
    !$omp parallel do private(mine)
    do j = 1, size(a)
      mine = b
      mine%v = a(j)
      a(j) = sum(mine%v)
    end do
  end
end
!== one array passed as both input and output => loop-dependence a
module m
contains
  subroutine step(from, to, i)
    real from(:), to(:)
    to(i) = from(i - 1)
  end
  subroutine s(a)
    real a(:)
    !$omp parallel do
    do i = 2, size(a)
      call step(a, a, i)
    end do
  end
end
!== a loop made of jumps => missing-private x
subroutine s(a, n)
  real a(n)
  !$omp parallel do
  do i = 1, n
    x = a(i)
10  x = x/2
    if (x > 1) goto 10
    a(i) = x
  end do
end
!== a sum that do concurrent needs no reduce for => race-free
subroutine s(a, b, n)
  real a(n, n), b(n)
  do concurrent (j = 1:n)
    b(j) = 0
    do i = 1, n
      b(j) = b(j) + a(i, j)
    end do
  end do
end
!== a recurrence in do concurrent => concurrent-dependence a
subroutine s(a, n)
  real a(n)
  do concurrent (j = 2:n)
    a(j) = a(j - 1)
  end do
end
!== a mask that keeps the iterations apart => race-free
subroutine s(a, n)
  real a(n)
  do concurrent (j = 2:n, mod(j, 2) == 0)
    a(j) = a(j - 1)
  end do
end
!== components with different faults => missing-private c%t, missing-reduction c%total
module m
  type state
    real t, u, total
  end type
contains
  subroutine s(c, a)
    type(state) c
    real a(:)
    !$omp parallel do
    do j = 1, size(a)
      c%t = a(j)
      c%u = c%t
      c%total = c%total + c%u
    end do
  end
end
!== a row with gaps is copied in and out => loop-dependence a
subroutine s(a, n)
  real a(n, n)
  !$omp parallel do
  do j = 1, n
    call set(a(1, :), j, n)
  end do
end
subroutine set(x, j, n)
  real x(n)
  x(j) = j
end
!== a column is passed as it is => race-free
subroutine s(a, n)
  real a(n, n)
  !$omp parallel do
  do j = 1, n
    call set(a(:, 1), j, n)
  end do
end
subroutine set(x, j, n)
  real x(n)
  x(j) = j
end
!== a sequence that runs into the next column => loop-dependence a (warning)
subroutine s(a)
  real a(10, 101)
  !$omp parallel do
  do j = 1, 100
    call fill(11, a(1, j))
  end do
end
subroutine fill(n, x)
  real x(n)
  x = 0
end
!== a loop one past the end, with a guard, on a section => race-free
subroutine s(a, n)
  real a(n, 9)
  !$omp parallel do
  do j = 1, 9
    call fill(n, a(:, j))
  end do
end
subroutine fill(n, x)
  real x(n)
  do i = 1, n + 1
    if (i <= n) x(i) = 0
  end do
end
!== a row updated by a library routine => race-free
subroutine s(a, x, n)
  double precision a(n, n), x(n)
  !$omp parallel do
  do i = 1, n
    call daxpy(n, 1d0, x, 1, a(i, 1), n)
  end do
end
!== a counter that each thread starts afresh => loop-dependence b
subroutine s(b, n)
  real b(n)
  k = 0
  !$omp parallel do firstprivate(k)
  do i = 1, n
    k = k + 1
    b(k) = i
  end do
end
!== clean-up in a critical section that ends in a stop => race-free
module m
  real, allocatable :: table(:)
contains
  subroutine tidy()
    deallocate (table)
  end
  subroutine s(a)
    real a(9)
    !$omp parallel do
    do j = 1, 9
      if (a(j) < 0) then
        !$omp critical
        call tidy()
        stop
        !$omp end critical
      end if
      a(j) = table(j)
    end do
  end
end
!== a callback that only a serial caller passes => race-free
module m
  integer :: calls
contains
  subroutine apply(f, x)
    external f
    call f(x)
  end
  subroutine counting(x)
    calls = calls + 1
  end
  subroutine doubling(x)
    x = 2*x
  end
  subroutine s(a)
    real a(:)
    call apply(counting, a(1))
    !$omp parallel do
    do j = 1, size(a)
      call apply(doubling, a(j))
    end do
  end
end
!== a host's variable behind a callback, among many calls => missing-private t
subroutine apply(f)
  call f()
end
subroutine touch(x)
  x = 0
end
subroutine s(a)
  real a(40, 9), t
  !$omp parallel do
  do j = 1, 9
    call touch(a(1,j)); call touch(a(2,j)); call touch(a(3,j)); call touch(a(4,j)); call touch(a(5,j))
    call touch(a(6,j)); call touch(a(7,j)); call touch(a(8,j)); call touch(a(9,j)); call touch(a(10,j))
    call touch(a(11,j)); call touch(a(12,j)); call touch(a(13,j)); call touch(a(14,j)); call touch(a(15,j))
    call touch(a(16,j)); call touch(a(17,j)); call touch(a(18,j)); call touch(a(19,j)); call touch(a(20,j))
    call touch(a(21,j)); call touch(a(22,j)); call touch(a(23,j)); call touch(a(24,j)); call touch(a(25,j))
    call touch(a(26,j)); call touch(a(27,j)); call touch(a(28,j)); call touch(a(29,j)); call touch(a(30,j))
    call touch(a(31,j)); call touch(a(32,j)); call touch(a(33,j)); call touch(a(34,j)); call touch(a(35,j))
    call apply(inner)
  end do
contains
  subroutine inner()
    t = 1 + a(40, 1)
    print *, t
  end
end
