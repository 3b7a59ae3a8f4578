!== a task for each element => race-free
subroutine s(a, n)
  real a(n)
  !$omp parallel
  !$omp single
  do i = 1, n
    !$omp task firstprivate(i)
    a(i) = i
    !$omp end task
  end do
  !$omp end single
  !$omp end parallel
end
!== tasks that share the loop's index => task-race i
subroutine s(n)
  !$omp parallel
  !$omp single
  do i = 1, n
    !$omp task shared(i)
    print *, i
    !$omp end task
  end do
  !$omp end single
  !$omp end parallel
end
!== a chain of dependences => race-free
subroutine s(a, n)
  real a(0:n)
  !$omp parallel
  !$omp single
  do i = 1, n
    !$omp task depend(in: a(i - 1)) depend(out: a(i))
    a(i) = a(i - 1) + 1
    !$omp end task
  end do
  !$omp end single
  !$omp end parallel
end
!== a chain with its input left out => task-race a
subroutine s(a, n)
  real a(0:n)
  !$omp parallel
  !$omp single
  do i = 1, n
    !$omp task depend(out: a(i))
    a(i) = a(i - 1) + 1
    !$omp end task
  end do
  !$omp end single
  !$omp end parallel
end
!== tasks with dependences that leave out a total => task-race total
subroutine s(a, b, n, total)
  real a(n), b(n)
  !$omp parallel
  !$omp single
  do i = 1, n
    !$omp task depend(in: a(i)) depend(out: b(i))
    b(i) = a(i)
    total = total + a(i)
    !$omp end task
  end do
  !$omp end single
  !$omp end parallel
end
!== order through a third task => race-free
subroutine s(x, y, z)
  !$omp parallel
  !$omp single
  !$omp task depend(out: x)
  x = 1
  z = 1
  !$omp end task
  !$omp task depend(in: x) depend(out: y)
  y = x
  !$omp end task
  !$omp task depend(in: y)
  z = z + y
  !$omp end task
  !$omp end single
  !$omp end parallel
end
!== a grandchild that taskwait misses => task-race x
subroutine s(x)
  !$omp parallel
  !$omp single
  !$omp task
  !$omp task
  x = 1
  !$omp end task
  !$omp end task
  !$omp taskwait
  print *, x
  !$omp end single
  !$omp end parallel
end
!== a grandchild in a taskgroup => race-free
subroutine s(x)
  !$omp parallel
  !$omp single
  !$omp taskgroup
  !$omp task
  !$omp task
  x = 1
  !$omp end task
  !$omp end task
  !$omp end taskgroup
  print *, x
  !$omp end single
  !$omp end parallel
end
!== an undeferred task that waits for its input => race-free
subroutine s()
  x = 0
  !$omp task shared(x) depend(out: x)
  x = 1
  !$omp end task
  !$omp task if(.false.) depend(in: x)
  !$omp end task
  print *, x
end
!== recursive halves => race-free
recursive integer function total(a, n) result(t)
  integer a(n), left, right
  if (n == 1) then
    t = a(1)
    return
  end if
  !$omp task shared(a, left)
  left = total(a, n/2)
  !$omp end task
  !$omp task shared(a, right)
  right = total(a(n/2 + 1), n - n/2)
  !$omp end task
  !$omp taskwait
  t = left + right
end
!== every thread makes the same task => task-race x
subroutine s(x)
  !$omp parallel
  !$omp task
  x = 2*x + 1
  !$omp end task
  !$omp end parallel
end
!== a taskloop that accumulates => missing-reduction total
subroutine s(a, n, total)
  real a(n)
  !$omp parallel
  !$omp single
  !$omp taskloop
  do i = 1, n
    total = total + a(i)
  end do
  !$omp end single
  !$omp end parallel
end
!== a taskloop with no group => task-race a
subroutine s(a, n)
  real a(n)
  !$omp parallel
  !$omp single
  !$omp taskloop nogroup
  do i = 1, n
    a(i) = i
  end do
  print *, a
  !$omp end single
  !$omp end parallel
end
!== a task reduction => race-free
subroutine s(a, n, total)
  real a(n)
  !$omp parallel
  !$omp single
  !$omp taskgroup task_reduction(+:total)
  do i = 1, n
    !$omp task in_reduction(+:total)
    total = total + a(i)
    !$omp end task
  end do
  !$omp end taskgroup
  print *, total
  !$omp end single
  !$omp end parallel
end
!== a callee's task that its caller does not wait for => task-race x
module m
  real x
contains
  subroutine start()
    !$omp task
    x = 1
    !$omp end task
  end
  subroutine s()
    !$omp parallel
    !$omp single
    call start()
    print *, x
    !$omp end single
    !$omp end parallel
  end
end
!== a callee's task that a caller in between does not wait for => task-race y
module m
contains
  subroutine start(x)
    !$omp task shared(x)
    x = 1
    !$omp end task
  end
  subroutine work()
    call start(y)
    print *, y
    !$omp taskwait
  end
  subroutine s()
    !$omp parallel
    !$omp single
    call work()
    !$omp end single
    !$omp end parallel
  end
end
!== tasks of a program with no team => race-free
program p
  !$omp task shared(x)
  x = 1
  !$omp end task
  print *, x
end
!== a buffer refilled while a task reads it => task-race buffer
subroutine s(n)
  real buffer(8)
  !$omp parallel
  !$omp single
  do i = 1, n
    buffer = i
    !$omp task
    print *, buffer
    !$omp end task
  end do
  !$omp end single
  !$omp end parallel
end
!== an array freed while a task reads it => task-race buffer
subroutine s(n)
  real, allocatable :: buffer(:)
  !$omp parallel
  !$omp single
  allocate (buffer(n))
  !$omp task
  print *, buffer(1)
  !$omp end task
  deallocate (buffer)
  !$omp end single
  !$omp end parallel
end
!== a block's variable that a task outlives => task-lifetime t
subroutine s()
  !$omp parallel
  !$omp single
  block
    real t
    t = 1
    !$omp task shared(t)
    print *, t
    !$omp end task
  end block
  !$omp end single
  !$omp end parallel
end
!== a detached task => undecided
subroutine s(x, y)
  use omp_lib
  integer(omp_event_handle_kind) done
  !$omp parallel
  !$omp single
  !$omp task detach(done) depend(out: y)
  y = 1
  !$omp end task
  !$omp task
  x = 1
  call omp_fulfill_event(done)
  !$omp end task
  !$omp task depend(in: y)
  print *, x
  !$omp end task
  !$omp end single
  !$omp end parallel
end
!== a task for each node of a list => undecided
module m
  type node
    real v
    type(node), pointer :: next
  end type
contains
  subroutine s(head)
    type(node), pointer :: head, p
    !$omp parallel
    !$omp single
    p => head
    do while (associated(p))
      !$omp task firstprivate(p)
      p%v = 2*p%v
      !$omp end task
      p => p%next
    end do
    !$omp end single
    !$omp end parallel
  end
end
!== tasks that the primary thread makes => task-race total
subroutine s(n, total)
  !$omp parallel
  !$omp master
  do i = 1, n
    !$omp task
    total = total + i
    !$omp end task
  end do
  !$omp end master
  !$omp end parallel
end
!== a taskloop under a test of the thread => missing-reduction total
subroutine s(n, total)
  use omp_lib
  !$omp parallel
  if (omp_get_thread_num() == 0) then
    !$omp taskloop
    do i = 1, n
      total = total + i
    end do
  end if
  !$omp end parallel
end
!== a task and the primary thread that made it => task-race x
subroutine s(x)
  !$omp parallel masked
  !$omp task
  x = 1
  !$omp end task
  print *, x
  !$omp end parallel masked
end
!== a slot for the thread that runs each task => race-free
subroutine s(n, part)
  use omp_lib
  real part(0:*)
  !$omp parallel
  !$omp master
  do i = 1, n
    !$omp task
    part(omp_get_thread_num()) = part(omp_get_thread_num()) + i
    !$omp end task
    part(omp_get_thread_num()) = part(omp_get_thread_num()) + 1
  end do
  !$omp end master
  !$omp end parallel
end
!== a slot for the thread that made the tasks => task-race part
subroutine s(n, part)
  use omp_lib
  real part(0:*)
  !$omp parallel private(me)
  me = omp_get_thread_num()
  do i = 1, n
    !$omp task
    part(me) = part(me) + i
    !$omp end task
  end do
  !$omp end parallel
end
!== a fresh buffer for each task => undecided
subroutine s(n)
  real, pointer :: p(:)
  !$omp parallel
  !$omp single
  do i = 1, n
    allocate (p(4))
    p = i
    !$omp task firstprivate(p)
    print *, p
    deallocate (p)
    !$omp end task
  end do
  !$omp end single
  !$omp end parallel
end
