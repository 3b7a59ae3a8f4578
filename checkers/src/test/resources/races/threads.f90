!== a slot for each thread => race-free
subroutine s(part, a, n)
  use omp_lib
  real part(0:*), a(n)
  !$omp parallel private(me)
  me = omp_get_thread_num()
  !$omp do
  do i = 1, n
    part(me) = part(me) + a(i)
  end do
  !$omp end parallel
end
!== a slot chosen before the team starts => missing-reduction part
subroutine s(part, a, n)
  use omp_lib
  real part(0:9), a(n)
  me = omp_get_thread_num()
  !$omp parallel do
  do i = 1, n
    part(me) = part(me) + a(i)
  end do
end
!== slots summed with no barrier => missing-barrier part
subroutine s(part, total)
  use omp_lib
  real part(0:7)
  !$omp parallel
  part(omp_get_thread_num()) = 1
  !$omp master
  total = sum(part)
  !$omp end master
  !$omp end parallel
end
!== round robin by step => race-free
subroutine s(a, n)
  use omp_lib
  real a(n)
  !$omp parallel
  do i = omp_get_thread_num() + 1, n, omp_get_num_threads()
    a(i) = i
  end do
  !$omp end parallel
end
!== round robin by test => race-free
subroutine s(a, n)
  use omp_lib
  real a(n)
  !$omp parallel
  do i = 1, n
    if (mod(i, omp_get_num_threads()) /= omp_get_thread_num()) cycle
    a(i) = i
  end do
  !$omp end parallel
end
!== an owner table => race-free
subroutine s(a, owner, n)
  use omp_lib
  real a(n)
  integer owner(n)
  !$omp parallel
  do i = 1, n
    if (owner(i) == omp_get_thread_num()) a(i) = i
  end do
  !$omp end parallel
end
!== bounds worked out by a callee => race-free
subroutine share(n, lo, hi)
  use omp_lib
  integer hi
  lo = omp_get_thread_num()*n/omp_get_num_threads() + 1
  hi = (omp_get_thread_num() + 1)*n/omp_get_num_threads()
end
subroutine s(a, n)
  real a(n)
  integer hi
  !$omp parallel private(lo, hi)
  call share(n, lo, hi)
  a(lo:hi) = 0
  !$omp end parallel
end
!== shares that overlap by one => data-race a
subroutine s(a, n)
  use omp_lib
  real a(n)
  integer hi
  !$omp parallel private(lo, hi)
  lo = omp_get_thread_num()*(n/omp_get_num_threads()) + 1
  hi = min(n, lo + n/omp_get_num_threads())
  a(lo:hi) = a(lo:hi) + 1
  !$omp end parallel
end
!== a loop that nothing divides => data-race a
subroutine s(a, n)
  real a(n)
  !$omp parallel
  do i = 1, n
    a(i) = a(i) + 1
  end do
  !$omp end parallel
end
!== threads that leave early => race-free
subroutine tally(k)
  use omp_lib
  if (omp_get_thread_num() /= 0) return
  k = k + 1
end
subroutine s(k)
  !$omp parallel
  call tally(k)
  call tally(k)
  !$omp end parallel
end
!== a team of one => race-free
subroutine s(k)
  !$omp parallel num_threads(1)
  k = k + 1
  !$omp end parallel
end
!== a shortcut for one thread => race-free
subroutine s(k)
  use omp_lib
  !$omp parallel
  if (omp_get_num_threads() == 1) then
    k = k + 1
  else
    !$omp atomic
    k = k + 1
  end if
  !$omp end parallel
end
!== state kept only outside parallel regions => race-free
subroutine note()
  use omp_lib
  integer, save :: calls
  if (.not. omp_in_parallel()) calls = calls + 1
end
subroutine s()
  !$omp parallel
  call note()
  !$omp end parallel
end
!== two singles with nowait => missing-barrier k
subroutine s(k)
  !$omp parallel
  !$omp single
  k = 1
  !$omp end single nowait
  !$omp single
  k = k + 1
  !$omp end single
  !$omp end parallel
end
!== a reset that overtakes the test before it => missing-barrier change
subroutine s(a, n)
  real a(n)
  !$omp parallel
  do
    !$omp single
    change = 0
    !$omp end single
    !$omp do reduction(+:change)
    do i = 1, n
      change = change + a(i)
    end do
    if (change < 1) exit
  end do
  !$omp end parallel
end
!== levels in step => race-free
subroutine s(a, n)
  real a(n, n)
  !$omp parallel
  do k = 2, n
    !$omp do
    do i = 2, n
      a(i, k) = a(i - 1, k - 1)
    end do
  end do
  !$omp end parallel
end
!== levels out of step => missing-barrier a
subroutine s(a, n)
  real a(n, n)
  !$omp parallel
  do k = 2, n
    !$omp do schedule(static)
    do i = 2, n
      a(i, k) = a(i - 1, k - 1)
    end do
    !$omp end do nowait
  end do
  !$omp end parallel
end
!== nowait that leans on the default schedule => missing-barrier a (note)
subroutine s(a, b, n)
  real a(n), b(n)
  !$omp parallel
  !$omp do
  do i = 1, n
    a(i) = i
  end do
  !$omp end do nowait
  !$omp do
  do i = 1, n
    b(i) = a(i)
  end do
  !$omp end parallel
end
!== static loops of different lengths => missing-barrier a
subroutine s(a, b, n)
  real a(n), b(n)
  !$omp parallel
  !$omp do schedule(static)
  do i = 1, n
    a(i) = i
  end do
  !$omp end do nowait
  !$omp do schedule(static)
  do i = 2, n
    b(i) = a(i)
  end do
  !$omp end parallel
end
!== a reduction read after nowait => missing-barrier total
subroutine s(a, n, total)
  real a(n)
  !$omp parallel
  !$omp do reduction(+:total)
  do i = 1, n
    total = total + a(i)
  end do
  !$omp end do nowait
  print *, total
  !$omp end parallel
end
!== two reductions into one variable with nowait => race-free
subroutine s(a, n, total)
  real a(n)
  !$omp parallel
  !$omp do reduction(+:total)
  do i = 1, n
    total = total + a(i)
  end do
  !$omp end do
  !$omp do reduction(+:total)
  do i = 1, n
    total = total + a(i)
  end do
  !$omp end do nowait
  !$omp end parallel
end
!== a barrier that may be skipped => missing-barrier k (warning)
subroutine s(k, careful)
  logical careful
  !$omp parallel
  !$omp master
  k = 1
  !$omp end master
  if (careful) then
    !$omp barrier
  end if
  print *, k
  !$omp end parallel
end
!== branches that all threads take alike => race-free
subroutine s(a, n, up)
  real a(n)
  logical up
  !$omp parallel
  if (up) then
    !$omp do
    do i = 1, n
      a(i) = i
    end do
    !$omp end do nowait
  else
    !$omp do
    do i = 1, n
      a(n + 1 - i) = i
    end do
    !$omp end do nowait
  end if
  !$omp end parallel
end
!== sections that share an output => data-race x
subroutine s(x, y)
  !$omp parallel sections
  x = 1
  !$omp section
  y = x
  !$omp end parallel sections
end
!== a reduction in a callee that threads call => missing-reduction total
subroutine add(a, n, total)
  real a(n)
  !$omp parallel do reduction(+:total)
  do i = 1, n
    total = total + a(i)
  end do
end
subroutine s(a, n, total)
  real a(n, n)
  !$omp parallel do
  do j = 1, n
    call add(a(:, j), n, total)
  end do
end
!== an orphaned loop with no caller => loop-dependence a (warning)
subroutine s(a, work, n)
  real a(n), work(4)
  !$omp do
  do i = 2, n
    work = a(i - 1)
    a(i) = sum(work)
  end do
end
!== a ticket drawn atomically => undecided
subroutine s(a, n, next)
  real a(n)
  next = 0
  !$omp parallel do private(k)
  do i = 1, n
    !$omp atomic capture
    next = next + 1
    k = next
    !$omp end atomic
    a(k) = i
  end do
end
!== a test outside the critical section => inconsistent-protection best
subroutine s(a, n, best)
  real a(n)
  !$omp parallel do
  do i = 1, n
    if (a(i) > best) then
      !$omp critical
      best = max(best, a(i))
      !$omp end critical
    end if
  end do
end
!== atomic on one side and critical on the other => inconsistent-protection k
subroutine s(k)
  !$omp parallel
  !$omp atomic
  k = k + 1
  !$omp critical
  k = k + 2
  !$omp end critical
  !$omp end parallel
end
!== a lock taken by a wrapper => race-free
module m
  use omp_lib
  integer(omp_lock_kind) gate
contains
  subroutine enter()
    call omp_set_lock(gate)
  end
  subroutine leave()
    call omp_unset_lock(gate)
  end
  subroutine s(k)
    call omp_init_lock(gate)
    !$omp parallel
    call enter()
    k = k + 1
    call leave()
    !$omp end parallel
  end
end
!== a lock of each thread's own => inconsistent-protection k
subroutine s(k)
  use omp_lib
  integer(omp_lock_kind) gate
  !$omp parallel private(gate)
  call omp_init_lock(gate)
  call omp_set_lock(gate)
  k = k + 1
  call omp_unset_lock(gate)
  !$omp end parallel
end
!== a lock for each iteration around one total => inconsistent-protection k
subroutine s(k, gate, n)
  use omp_lib
  integer(omp_lock_kind) gate(n)
  !$omp parallel do
  do i = 1, n
    call omp_set_lock(gate(i))
    k = k + i
    call omp_unset_lock(gate(i))
  end do
end
!== a lock that is tried until it is had => race-free
subroutine s(k, gate)
  use omp_lib
  integer(omp_lock_kind) gate
  !$omp parallel
  do while (.not. omp_test_lock(gate))
  end do
  k = k + 1
  call omp_unset_lock(gate)
  !$omp end parallel
end
!== scratch inside one critical section => race-free
subroutine s(a, n)
  real a(n)
  !$omp parallel do
  do i = 1, n
    !$omp critical
    t = a(i)
    a(i) = t*t
    !$omp end critical
  end do
end
!== set-up that every thread waits for => race-free
module m
  real :: table(9)
  logical :: ready = .false.
contains
  real function look(i)
    !$omp critical
    if (.not. ready) then
      table = 1
      ready = .true.
    end if
    !$omp end critical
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
!== a hand-off with flushes => race-free
subroutine s(x, flag)
  integer flag, seen
  !$omp parallel sections private(seen)
  x = 1
  !$omp flush
  !$omp atomic write
  flag = 1
  !$omp section
  do
    !$omp atomic read
    seen = flag
    if (seen == 1) exit
  end do
  !$omp flush
  print *, x
  !$omp end parallel sections
end
!== a hand-off with no flush before the flag => unordered-handoff x
subroutine s(x, flag)
  integer flag, seen
  !$omp parallel sections private(seen)
  x = 1
  !$omp atomic write
  flag = 1
  !$omp section
  do
    !$omp atomic read
    seen = flag
    if (seen == 1) exit
  end do
  !$omp flush
  print *, x
  !$omp end parallel sections
end
!== a flush whose list leaves out the data => unordered-handoff x
subroutine s(x, flag)
  integer flag, seen
  !$omp parallel sections private(seen)
  x = 1
  !$omp flush(flag)
  !$omp atomic write
  flag = 1
  !$omp section
  do
    !$omp atomic read
    seen = flag
    if (seen == 1) exit
  end do
  !$omp flush
  print *, x
  !$omp end parallel sections
end
!== a flag tested once => race-free
subroutine s(x, flag)
  integer flag, seen
  !$omp parallel sections private(seen)
  x = 1
  !$omp atomic write seq_cst
  flag = 1
  !$omp section
  !$omp atomic read seq_cst
  seen = flag
  if (seen == 1) print *, x
  !$omp end parallel sections
end
!== a counter that orders nothing => data-race x
subroutine s(x, hits)
  integer hits
  !$omp parallel sections
  x = 1
  !$omp critical
  hits = hits + 1
  !$omp end critical
  !$omp section
  do i = 1, 3
    !$omp critical
    print *, hits
    !$omp end critical
  end do
  print *, x
  !$omp end parallel sections
end
!== a scalar shared by the threads of a device => missing-private t
subroutine s(a, n)
  real a(n)
  !$omp target teams distribute parallel do
  do i = 1, n
    t = a(i)
    a(i) = t*t
  end do
end
!== a temporary of each team shared by its threads => missing-private t
subroutine s(a, n)
  real a(n, n)
  !$omp target teams distribute private(t)
  do j = 1, n
    !$omp parallel do
    do i = 1, n
      t = a(i, j)
      a(i, j) = t*t
    end do
  end do
end
!== an unknown directive in a team => undecided
subroutine s(a)
  real a(9)
  !$omp teams
  !$omp workdistribute
  a = 1
  !$omp end workdistribute
  !$omp end teams
end
!== a range that a table gives each thread => undecided
subroutine s(a, first, n)
  use omp_lib
  real a(n)
  integer first(0:*)
  !$omp parallel private(me)
  me = omp_get_thread_num()
  do i = 1, n
    if (i >= first(me) .and. i < first(me + 1)) a(i) = i
  end do
  !$omp end parallel
end
!== a test on a thread's own data => missing-reduction k
subroutine s(busy, k)
  use omp_lib
  logical busy(0:*)
  !$omp parallel
  if (busy(omp_get_thread_num())) k = k + 1
  !$omp end parallel
end
!== locks destroyed while others still use them => missing-barrier gate
subroutine s(a, gate, n)
  use omp_lib
  real a(8)
  integer(omp_lock_kind) gate(8)
  !$omp parallel
  do k = 1, 8
    call omp_set_lock(gate(k))
    a(k) = a(k) + 1
    call omp_unset_lock(gate(k))
  end do
  !$omp do
  do k = 1, 8
    call omp_destroy_lock(gate(k))
  end do
  !$omp end parallel
end
!== a callee that a variant may replace => undecided
module m
contains
  subroutine shared_fill(a)
    real a(9)
    !$omp do
    do i = 1, 9
      a(i) = i
    end do
  end
  subroutine fill(a)
    real a(9)
    !$omp declare variant(shared_fill) match(construct={parallel})
    a = 1
  end
  subroutine s(a)
    real a(9)
    !$omp parallel
    call fill(a)
    !$omp end parallel
  end
end
!== a value made before the ordered block and used in the next => race-free
subroutine s(a, b, n)
  real a(n), b(n)
  !$omp parallel do ordered
  do i = 2, n
    a(i) = i
    !$omp ordered
    b(i) = a(i - 1)
    !$omp end ordered
  end do
end
!== a value made after the ordered block and used in the next => loop-dependence a
subroutine s(a, b, n)
  real a(n), b(n)
  !$omp parallel do ordered
  do i = 2, n
    !$omp ordered
    b(i) = a(i - 1)
    !$omp end ordered
    a(i) = i
  end do
end
!== a pointer broadcast to all threads => undecided
subroutine s()
  real, pointer :: p
  !$omp parallel private(p)
  !$omp single
  allocate (p)
  !$omp end single copyprivate(p)
  p = 1
  !$omp end parallel
end
!== a lock picked by another rule than the bin => inconsistent-protection h
subroutine s(h, gate, n)
  use omp_lib
  integer h(0:9)
  integer(omp_lock_kind) gate(0:6)
  !$omp parallel do
  do i = 1, n
    call omp_set_lock(gate(mod(i, 7)))
    h(mod(i, 10)) = h(mod(i, 10)) + 1
    call omp_unset_lock(gate(mod(i, 7)))
  end do
end
!== a lock that each call has to itself => inconsistent-protection total
subroutine add(total)
  use omp_lib
  integer(omp_lock_kind) gate
  call omp_init_lock(gate)
  call omp_set_lock(gate)
  total = total + 1
  call omp_unset_lock(gate)
end
subroutine s(total)
  !$omp parallel
  call add(total)
  !$omp end parallel
end
!== a team of two set by the library => race-free
subroutine s(k)
  use omp_lib
  call omp_set_num_threads(2)
  !$omp parallel
  if (omp_get_thread_num() /= 0) k = k + 1
  !$omp end parallel
end
!== a lock that the caller asks for => race-free
subroutine add(total, gate, careful)
  use omp_lib
  integer(omp_lock_kind) gate
  logical careful
  if (careful) call omp_set_lock(gate)
  total = total + 1
  if (careful) call omp_unset_lock(gate)
end
subroutine s(total, gate)
  use omp_lib
  integer(omp_lock_kind) gate
  !$omp parallel
  call add(total, gate, .true.)
  !$omp end parallel
end
!== a lock that the caller turns off => missing-reduction total
subroutine add(total, gate, careful)
  use omp_lib
  integer(omp_lock_kind) gate
  logical careful
  if (careful) call omp_set_lock(gate)
  total = total + 1
  if (careful) call omp_unset_lock(gate)
end
subroutine s(total, gate)
  use omp_lib
  integer(omp_lock_kind) gate
  !$omp parallel
  call add(total, gate, .false.)
  !$omp end parallel
end
!== a barrier under the test that the write is under => undecided
subroutine s(k, wanted)
  logical wanted
  !$omp parallel
  if (wanted) then
    !$omp master
    k = 1
    !$omp end master
  end if
  if (wanted) then
    !$omp barrier
  end if
  print *, k
  !$omp end parallel
end
!== two buffers in turn, with one barrier a step => race-free
subroutine s(a, n)
  use omp_lib
  real a(0:63, 0:1)
  !$omp parallel private(me)
  me = omp_get_thread_num()
  do k = 1, n
    a(me, mod(k, 2)) = k
    !$omp barrier
    print *, a(0, mod(k, 2))
  end do
  !$omp end parallel
end
!== one buffer, with one barrier a step => missing-barrier a
subroutine s(a, n)
  use omp_lib
  real a(0:63)
  !$omp parallel private(me)
  me = omp_get_thread_num()
  do k = 1, n
    a(me) = k
    !$omp barrier
    print *, a(0)
  end do
  !$omp end parallel
end
!== an atomic update and a plain one through a table => inconsistent-protection f (warning)
subroutine s(f, parent, n)
  real f(n)
  integer parent(n)
  !$omp parallel do
  do i = 1, n
    if (f(parent(i)) > 0) cycle
    !$omp atomic write
    f(parent(i)) = 1
  end do
end
!== a lock on one end of a bond => inconsistent-protection f (warning)
subroutine s(f, ends, gate, n)
  use omp_lib
  real f(*)
  integer ends(2, n)
  integer(omp_lock_kind) gate(*)
  !$omp parallel do
  do k = 1, n
    call omp_set_lock(gate(ends(1, k)))
    f(ends(1, k)) = f(ends(1, k)) + 1
    f(ends(2, k)) = f(ends(2, k)) - 1
    call omp_unset_lock(gate(ends(1, k)))
  end do
end
!== a relaxed first check of a double-checked flag => unordered-handoff table
module m
  real :: table(9)
  logical :: ready = .false.
contains
  real function look(i)
    logical seen
    !$omp atomic read
    seen = ready
    if (.not. seen) then
      !$omp critical
      if (.not. ready) then
        table = 1
        !$omp atomic write release
        ready = .true.
      end if
      !$omp end critical
    end if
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
!== a threadprivate pointer that is copied in => missing-private work
module m
  real, pointer :: work(:)
  !$omp threadprivate(work)
contains
  subroutine s(a)
    real a(:)
    !$omp parallel do copyin(work)
    do j = 1, size(a)
      work = j
      a(j) = sum(work)
    end do
  end
end
