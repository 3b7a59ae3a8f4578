module unset
  use omp_lib
  implicit none
  type :: settings
    real :: gain, scratch
  end type
  type :: buffer
    logical :: ready = .false.
    real, allocatable :: cells(:)
  end type
  type :: holder
    real, pointer :: cells(:)
  end type
contains
  subroutine scale(factor, y)
    real :: factor, y
    y = factor*y
  end subroutine
  subroutine scale_if(wanted, factor, y)
    logical :: wanted
    real :: factor, y
    if (wanted) call scale(factor, y)
  end subroutine
  subroutine produce(y)
    real :: y
    y = 1
  end subroutine
  subroutine produce_or_use(mode, w, y)
    integer :: mode
    real :: w, y
    if (mode == 1) then
      w = y
    else
      y = w
    end if
  end subroutine
  recursive subroutine descend(depth, w, y)
    integer :: depth
    real :: w, y
    if (depth > 0) call descend(depth - 1, w, y)
    w = y
  end subroutine
  subroutine prepare(b)
    type(buffer), intent(inout) :: b
    if (.not. b%ready) b%cells = [1.0]
    b%ready = .true.
  end subroutine
  subroutine give_up(why)
    character(*) :: why
    if (len(why) > 0) stop 1
  end subroutine

  subroutine never_set(x, n)
    integer :: n, i
    real :: x(n), c
    c = 2
    !$omp parallel do private(c)
    do i = 1, n
      x(i) = c*x(i) ! ERROR c
    end do
  end subroutine

  subroutine by_default_and_in_a_bound(x, n)
    integer :: n, i
    real :: x(n)
    !$omp parallel do default(private) shared(x)
    do i = 1, n ! ERROR n
      x(i) = 0
    end do
  end subroutine

  subroutine counter(x, n)
    integer :: n, i, k
    real :: x(n)
    k = 0
    !$omp parallel do private(k)
    do i = 1, n
      k = k + 1 ! ERROR k
      x(i) = k
    end do
  end subroutine

  subroutine total(x, n, s)
    integer :: n, i
    real :: x(n), s
    s = 0
    !$omp parallel do private(s)
    do i = 1, n
      s = s + x(i) ! ERROR s
    end do
  end subroutine

  subroutine carried_between_iterations(x, y, n)
    integer :: n, i
    real :: x(n), y(n), previous
    !$omp parallel do private(previous)
    do i = 1, n
      if (i > 1) y(i) = x(i) - previous ! ERROR previous
      previous = x(i)
    end do
  end subroutine

  subroutine set_in_the_first_iteration(x, n)
    integer :: n, i
    real :: x(n), base
    !$omp parallel do private(base)
    do i = 1, n
      if (i == 1) base = 3
      x(i) = base ! WARNING base
    end do
  end subroutine

  subroutine read_in_callees(x, n, wanted)
    integer :: n, i
    real :: x(n), c, d, unused
    logical :: wanted
    d = 2
    !$omp parallel do private(c, d, unused)
    do i = 1, n
      call scale(c, x(i)) ! ERROR c
      call scale_if(wanted, d, x(i)) ! WARNING d
      call scale_if(.false., unused, x(i))
    end do
  end subroutine

  subroutine set_in_callees(x, n)
    integer :: n, i
    real :: x(n), a, b, c, d
    b = 0
    !$omp parallel do private(a, b, c, d)
    do i = 1, n
      call produce(a)
      call produce_or_use(1, b, x(i))
      call out_of_sight(c)
      call descend(3, d, x(i))
      x(i) = a + b + c + d
    end do
  end subroutine

  subroutine one_component(x, n)
    integer :: n, i
    real :: x(n)
    type(settings) :: s
    s%gain = 2
    !$omp parallel do private(s)
    do i = 1, n
      s%scratch = x(i)
      x(i) = s%scratch*s%gain ! ERROR s%gain
    end do
  end subroutine

  subroutine default_initialization(x, n)
    integer :: n, i
    real :: x(n)
    type(buffer) :: b
    call prepare(b)
    !$omp parallel do private(b)
    do i = 1, n
      call prepare(b)
      x(i) = b%cells(1)
    end do
  end subroutine

  subroutine surface_value(p, h, n, m)
    integer :: n, m, i, k
    real :: p(n, m), h(n, m), depth(m), level(m)
    depth(1) = 0
    level(1) = 0
    !$omp parallel do private(depth, level)
    do i = 1, n
      level(1) = 0
      do k = 2, m
        level(k) = level(k - 1) + h(i, k)
      end do
      do k = 2, m
        depth(k) = h(i, k)
      end do
      p(i, :) = depth + level ! ERROR depth
    end do
  end subroutine

  subroutine rest_of_an_array(x, n)
    integer :: n, i
    real :: x(n), weights(4), pair(2)
    weights = 1
    pair = 0
    !$omp parallel do private(weights, pair)
    do i = 1, n
      weights(1) = x(i)
      pair(1) = x(i)
      pair(2) = x(i)
      x(i) = sum(pair) + sum(weights) ! ERROR weights
    end do
  end subroutine

  subroutine pointers(x, n)
    integer :: n, i
    real, target :: x(n)
    real, pointer :: p, q
    type(holder) :: h
    nullify (p)
    !$omp parallel do private(p, q, h)
    do i = 1, n
      if (.not. associated(p)) p => x(i) ! ERROR p
      x(i) = huge(q)
      q => x(i)
      q = 1
      h%cells(1) = 0 ! ERROR h
    end do
  end subroutine

  subroutine allocatables(x, n)
    integer :: n, i
    real :: x(n)
    real, allocatable :: a(:), b(:), c(:)
    allocate (c(4))
    c = 0
    !$omp parallel do private(a, b, c)
    do i = 1, n
      if (.not. allocated(a)) allocate (a(size(c)))
      a = 1
      allocate (b(2), source=0.0)
      x(i) = a(1) + b(1) + c(1) ! ERROR c
      deallocate (b)
    end do
  end subroutine

  subroutine one_thread_sets(x, n)
    integer :: n, i
    real :: x(n), a, b, c
    !$omp parallel private(a, b, c)
    !$omp single
    a = 1
    b = 2
    !$omp end single copyprivate(b)
    !$omp master
    c = 3
    !$omp end master
    !$omp do
    do i = 1, n
      x(i) = a + b ! ERROR a
    end do
    !$omp master
    print *, c
    !$omp end master
    !$omp end parallel
  end subroutine

  subroutine guards_that_agree(x, n, on, mode)
    integer :: n, i, mode
    real :: x(n), a, b, c, d, e
    logical :: on, found
    a = 0; b = 0; c = 0; d = 0; e = 0
    !$omp parallel do private(a, b, c, d, e, found)
    do i = 1, n
      if (on) a = x(i)
      if (on) x(i) = a
      if (x(i) > 0) b = 1
      if (x(i) <= 0) b = 2
      x(i) = b
      found = x(i) > 5
      if (x(i) > 5) c = 1
      if (found) x(i) = c
      if (mode == 1) then
        d = 1
      else
        call give_up('unknown mode')
      end if
      x(i) = d
      if (on) e = 1
      if (.not. on) cycle
      x(i) = e
    end do
  end subroutine

  subroutine default_value_left_outside(x, n, mode)
    integer :: n, i, mode
    real :: x(n), a, b
    a = 1
    !$omp parallel do private(a, b)
    do i = 1, n
      select case (mode)
      case (1)
        a = 2
        b = 2
      case (2)
        a = 3
        b = 3
      end select
      x(i) = a*b ! WARNING a
    end do
  end subroutine

  subroutine option_around_other_branches(x, n, m, on)
    integer :: n, m, i, k
    real :: x(n, m), source
    logical :: on
    source = 0
    !$omp parallel do private(source)
    do i = 1, n
      do k = 1, m
        if (on) then
          if (k == 1) then
            source = 1
          else
            source = 2
          end if
        end if
        if (x(i, k) > 0) x(i, k) = x(i, k) + source ! WARNING source
      end do
    end do
  end subroutine

  subroutine sequential_history(x, n, m)
    integer :: n, m, i, k, last, at
    real :: x(n, m), previous, cached, column(m), top
    last = -1
    !$omp parallel do private(previous, cached, column, top, at) firstprivate(last)
    do i = 1, n
      if (i/8 /= last) cached = i/8
      last = i/8
      do k = 1, m
        if (k == 1) top = x(i, k)
        if (k > 1) x(i, k) = previous + top + cached
        previous = x(i, k)
        x(i, k) = sum(column(1:k - 1))
        column(k) = previous
      end do
      do k = 1, m
        if (x(i, k) > 0) then
          at = k
          exit
        end if
      end do
      x(i, at) = 0
    end do
  end subroutine

  subroutine inner_constructs(x, n)
    integer :: n, i
    real :: x(n), a, b, c
    !$omp parallel private(a, b, c)
    !$omp do
    do i = 1, n
      associate (name => b)
        name = i
      end associate
      x(i) = b
    end do
    !$omp task
    print *, a ! ERROR a
    !$omp end task
    read (*, *) c
    print *, c
    !$omp end parallel
  end subroutine
end module

module brushes
  implicit none
  type brush
    real :: width, pressure, spare
  end type
  logical, parameter :: tracing = .false.
contains
  real function ink(b)
    type(brush), intent(in) :: b
    type(brush) :: kept
    kept = b
    ink = kept%pressure
  end function
  real function stroke(b)
    type(brush), intent(in) :: b
    stroke = b%width*b%pressure
  end function

  subroutine component_read_by_a_callee(x)
    real :: x(:)
    type(brush) :: b, c
    integer :: i
    b%width = 2
    c%spare = 0
    !$omp parallel do private(b, c)
    do i = 1, size(x)
      b%pressure = x(i)
      c%pressure = x(i)
      x(i) = stroke(b) + ink(c) ! ERROR b%width
    end do
  end subroutine

  subroutine jump_past_the_store(x)
    real :: x(:), gain, bias
    integer :: i
    !$omp parallel do private(gain, bias)
    do i = 1, size(x)
      bias = 1
      if (x(i) < 0) go to 10
      gain = 2
10    x(i) = gain + bias ! WARNING gain
    end do
  end subroutine

  subroutine one_case_or_all(x, shade)
    real :: x(:), one, all
    integer :: shade(:), i
    !$omp parallel do private(one, all)
    do i = 1, size(x)
      select case (shade(i))
      case (1)
        one = 1
      end select
      select case (mod(i, 2))
      case (0)
        all = 1
      case (1)
        all = 2
      end select
      x(i) = one + all ! WARNING one
    end do
  end subroutine

  subroutine switched_off(x)
    real :: x(:), before, slot, lost
    logical :: wanted
    integer :: i
    !$omp parallel do private(before, slot, wanted, lost)
    do i = 1, size(x)
      if (tracing .and. before < 0) x(i) = 0
      wanted = tracing
      if (tracing) slot = i
      if (wanted) x(i) = slot
      if (tracing) lost = i
      x(i) = lost ! ERROR lost
    end do
  end subroutine

  subroutine filled_together(x, n)
    integer :: n, i
    real :: x(n), mirrored(n), same(n), cleared(n)
    cleared = 0
    !$omp do schedule(static)
    do i = 1, n
      mirrored(i) = x(i)
      same(i) = x(i)
      cleared(i) = x(i)
    end do
    !$omp do schedule(static)
    do i = 1, n
      x(i) = mirrored(n + 1 - i) + same(i)*size(same) + sum(cleared) ! WARNING mirrored
    end do
  end subroutine

  subroutine private_and_filled_together(x)
    real :: x(8), squares(8)
    integer :: i
    !$omp parallel private(squares)
    !$omp do
    do i = 1, 8
      squares(i) = x(i)**2
    end do
    !$omp single
    print *, sum(squares) ! WARNING squares
    !$omp end single
    !$omp end parallel
  end subroutine

  subroutine never_run_by_a_team(x)
    real :: x(8), squares(8)
    integer :: i
    !$omp do
    do i = 1, 8
      squares(i) = x(i)**2
    end do
    print *, sum(squares)
  end subroutine
  subroutine serial_caller(x)
    real :: x(8)
    call never_run_by_a_team(x)
  end subroutine
end module

subroutine added_to_by_blas(a, x, y, beta)
  real :: a(4, 4), x(4, 9), y(9), beta, kept(4), fresh(4), scaled(4)
  integer :: i
  !$omp parallel do private(kept, fresh, scaled)
  do i = 1, 9
    call sgemv('N', 4, 4, 1.0, a, 4, x(1, i), 1, 1.0, kept, 1) ! ERROR kept
    call sgemv('N', 4, 4, 1.0, a, 4, x(1, i), 1, 0.0, fresh, 1)
    call sgemv('N', 4, 4, 1.0, a, 4, x(1, i), 1, beta, scaled, 1)
    y(i) = sum(kept + fresh + scaled)
  end do
end subroutine

subroutine last_match(x, n, found, latest, final)
  integer :: n, i, found, latest, final
  real :: x(n)
  !$omp parallel do lastprivate(found, final) lastprivate(conditional: latest) ! WARNING found
  do i = 1, n
    if (x(i) > 0) found = i
    if (x(i) > 0) latest = i
    if (i == n) final = i
  end do
end subroutine

subroutine running_total(x, y, n, total, peak)
  integer :: n, i
  real :: x(n), y(n), total, peak
  !$omp parallel do reduction(+:total) reduction(max:peak)
  do i = 1, n
    total = total + x(i)
    if (x(i) > peak) peak = x(i)
    y(i) = total ! WARNING total
  end do
  !$omp parallel do reduction(inscan, +:total)
  do i = 1, n
    total = total + x(i)
    !$omp scan inclusive(total)
    y(i) = total
  end do
end subroutine

subroutine first_element_set_before(h, z)
  real :: h(4, 9), z(9), depth(5)
  integer :: i, k
  depth(1) = 0
  !$omp parallel do private(depth)
  do i = 1, 9
    do k = 1, 4
      depth(k + 1) = depth(k) + h(k, i) ! ERROR depth
    end do
    z(i) = depth(5)
  end do
end subroutine

subroutine private_twice(x)
  integer :: x(9), i, me
  !$omp parallel private(me)
  me = 1
  !$omp do private(me)
  do i = 1, 9
    x(i) = me ! ERROR me
  end do
  !$omp end parallel
end subroutine
