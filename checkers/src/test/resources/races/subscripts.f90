!== an unknown offset => undecided
subroutine s(a, n, m)
  real a(*)
  !$omp parallel do
  do i = 1, n
    a(i) = a(i + m)
  end do
end
!== an offset set before the loop => loop-dependence a
subroutine s(a, n)
  real a(*)
  m = 2
  !$omp parallel do
  do i = 1, n
    a(i) = a(i + m)
  end do
end
!== rows of an unknown length => undecided
subroutine s(a, n, m, ld)
  real a(*)
  !$omp parallel do
  do j = 1, n
    do i = 1, m
      a(i + (j - 1)*ld) = 0
    end do
  end do
end
!== the row before, flattened => loop-dependence a
subroutine s(a, n, m)
  real a(*)
  !$omp parallel do
  do j = 2, n
    do i = 1, m
      a(i + (j - 1)*m) = a(i + (j - 2)*m)
    end do
  end do
end
!== three dimensions flattened => race-free
subroutine s(a, nx, ny, nz)
  real a(*)
  !$omp parallel do
  do k = 0, nz - 1
    do j = 0, ny - 1
      do i = 1, nx
        a(i + nx*(j + ny*k)) = 0
      end do
    end do
  end do
end
!== blocks of an unknown size => race-free
subroutine s(a, n, nb)
  real a(n)
  !$omp parallel do
  do ib = 1, n, nb
    do i = ib, min(ib + nb - 1, n)
      a(i) = a(i) + 1
    end do
  end do
end
!== blocks that overlap by one => loop-dependence a
subroutine s(a, n)
  real a(n)
  !$omp parallel do
  do ib = 1, n, 8
    do i = ib, min(ib + 8, n)
      a(i) = a(i) + 1
    end do
  end do
end
!== a fused index split by division => race-free
subroutine s(a, n)
  real a(0:7, 0:n)
  !$omp parallel do private(i, j)
  do k = 0, 8*n
    i = mod(k, 8)
    j = k/8
    a(i, j) = k
  end do
end
!== a fused index split by an unknown => race-free
subroutine s(a, n, m)
  real a(m, n)
  !$omp parallel do private(i, j)
  do k = 0, m*n - 1
    i = mod(k, m) + 1
    j = k/m + 1
    a(i, j) = k
  end do
end
!== a packed triangle => race-free
subroutine s(a, n)
  real a(*)
  !$omp parallel do
  do i = 1, n
    do j = 1, i
      a(i*(i - 1)/2 + j) = i
    end do
  end do
end
!== a counter along a row => race-free
subroutine s(a, n, m)
  real a(*)
  !$omp parallel do private(k)
  do j = 1, n
    k = (j - 1)*m
    do i = 1, m
      k = k + 1
      a(k) = i
    end do
  end do
end
!== both halves of a symmetric matrix => race-free
subroutine s(a, n)
  real a(n, n)
  !$omp parallel do
  do i = 1, n
    do j = 1, i
      a(j, i) = i*j
      a(i, j) = i*j
    end do
  end do
end
!== forces on both atoms of a pair => loop-dependence f
subroutine s(f, x, n)
  real f(n), x(n)
  !$omp parallel do
  do i = 1, n
    do j = i + 1, n
      f(i) = f(i) + x(j)
      f(j) = f(j) - x(j)
    end do
  end do
end
!== both ends of a bond => loop-dependence f (warning)
subroutine s(f, ends, n)
  real f(3, *)
  integer ends(2, n)
  !$omp parallel do
  do k = 1, n
    f(:, ends(1, k)) = f(:, ends(1, k)) + 1
    f(:, ends(2, k)) = f(:, ends(2, k)) - 1
  end do
end
!== bonds of one colour => undecided
subroutine s(f, ends, first, colours)
  real f(*)
  integer ends(2, *), first(*), colours
  do ic = 1, colours
    !$omp parallel do
    do k = first(ic), first(ic + 1) - 1
      f(ends(1, k)) = f(ends(1, k)) + 1
      f(ends(2, k)) = f(ends(2, k)) - 1
    end do
  end do
end
!== the columns of a sparse row => loop-dependence y (warning)
subroutine s(y, v, col, row, n)
  real y(*), v(*)
  integer col(*), row(*)
  !$omp parallel do
  do i = 1, n
    do k = row(i), row(i + 1) - 1
      y(col(k)) = y(col(k)) + v(k)
    end do
  end do
end
!== the entries of a sparse row => undecided
subroutine s(v, row, n)
  real v(*)
  integer row(*)
  !$omp parallel do
  do i = 1, n
    do k = row(i), row(i + 1) - 1
      v(k) = 2*v(k)
    end do
  end do
end
!== an index array walked by the inner loop alone => missing-reduction y
subroutine s(y, v, map, n, m)
  real y(m), v(m, n)
  integer map(m)
  !$omp parallel do
  do i = 1, n
    do k = 1, m
      y(map(k)) = y(map(k)) + v(k, i)
    end do
  end do
end
!== a guard that picks one iteration => race-free
subroutine s(a, n, top)
  real a(n)
  !$omp parallel do
  do i = 1, n
    if (i == n) top = a(i)
  end do
end
!== a guard that a table decides => undecided
subroutine s(a, mean, wave, n)
  real a(4, n), mean(4)
  integer wave(n)
  !$omp parallel do
  do i = 1, n
    if (wave(i) == 0) mean(:) = a(:, i)
  end do
end
!== a periodic neighbour => loop-dependence a
subroutine s(a, n)
  real a(n)
  !$omp parallel do private(next)
  do i = 1, n
    next = i + 1
    if (i == n) next = 1
    a(i) = a(next)
  end do
end
!== scratch filled to a length that varies => missing-private work
subroutine s(a, levels, n)
  real a(n), work(100)
  integer levels(n)
  !$omp parallel do
  do i = 1, n
    do k = 1, levels(i)
      work(k) = i*k
    end do
    a(i) = work(1)
  end do
end
!== scratch filled between bounds that vary => missing-private work (warning)
subroutine s(a, top, bottom, n)
  real a(n), work(100)
  integer top(n), bottom(n)
  !$omp parallel do
  do i = 1, n
    do k = top(i), bottom(i)
      work(k) = i*k
    end do
    a(i) = sum(work(top(i):bottom(i)))
  end do
end
!== a list built with a counter => missing-private list
subroutine s(a, n)
  real a(n)
  integer list(100)
  !$omp parallel do private(m)
  do i = 1, n
    m = 0
    do k = 1, n
      if (a(k) > i) then
        m = m + 1
        list(m) = k
      end if
    end do
    print *, list(1:m)
  end do
end
!== a remainder loop => undecided
subroutine s(a, first, last)
  integer first, last
  real a(first:last)
  !$omp parallel private(rest)
  rest = 0
  !$omp do
  do k = first, last - mod(last, 4), 4
    a(k:k + 3) = rest
  end do
  !$omp end do nowait
  !$omp do
  do k = last - mod(last, 4) + 1, last
    a(k) = rest
  end do
  !$omp end parallel
end
!== collapse with an index left out => missing-reduction a
subroutine s(a, b, n)
  real a(n), b(n, n)
  !$omp parallel do collapse(2)
  do j = 1, n
    do i = 1, n
      a(1) = a(1) + b(i, j)
    end do
  end do
end
!== collapse over a summed index => loop-dependence a
subroutine s(a, b, n)
  real a(n), b(n, n)
  !$omp parallel do collapse(2)
  do j = 1, n
    do i = 1, n
      a(j) = a(j) + b(i, j)
    end do
  end do
end
!== a linear counter => race-free
subroutine s(a, n, j)
  real a(*)
  !$omp parallel do linear(j:2)
  do i = 1, n
    a(j) = a(j + 1)
    j = j + 2
  end do
end
!== simd reads ahead => race-free
subroutine s(a, n)
  real a(n + 1)
  !$omp simd
  do i = 1, n
    a(i) = a(i + 1)
  end do
end
!== simd within its safe length => loop-dependence a
subroutine s(a, n)
  real a(n)
  !$omp simd safelen(8)
  do i = 8, n
    a(i) = a(i - 7)
  end do
end
!== simd past its safe length => race-free
subroutine s(a, n)
  real a(n)
  !$omp simd safelen(8)
  do i = 9, n
    a(i) = a(i - 8)
  end do
end
!== a wavefront with both sinks => race-free
subroutine s(a, n)
  real a(0:n, 0:n)
  !$omp parallel do ordered(2)
  do j = 1, n
    do i = 1, n
      !$omp ordered depend(sink: j - 1, i) depend(sink: j, i - 1)
      a(i, j) = a(i - 1, j) + a(i, j - 1)
      !$omp ordered depend(source)
    end do
  end do
end
!== a sink that is too far back => loop-dependence a
subroutine s(a, n)
  real a(n)
  !$omp parallel do ordered(1)
  do i = 3, n
    !$omp ordered depend(sink: i - 2)
    a(i) = a(i - 1)
    !$omp ordered depend(source)
  end do
end
!== substrings side by side => race-free
subroutine s(line, n)
  character(*) line
  !$omp parallel do
  do i = 1, n
    write (line(4*i - 3:4*i), '(i4)') i
  end do
end
!== an internal write to a shared string => missing-private label
subroutine s(n)
  character(20) label
  !$omp parallel do
  do i = 1, n
    write (label, '(i4)') i
    print *, label
  end do
end
!== an index that a callee with no source is given => loop-dependence a
subroutine s(a, n)
  real a(n, n)
  !$omp parallel do
  do k = 1, n
    do i = 1, n
      a(i, k) = elsewhere(i, k)
      print *, a(i, 1)
    end do
  end do
end
!== rows with a halo, flattened => race-free
subroutine s(a, lo, hi, n)
  integer hi
  real a(*)
  !$omp parallel do
  do j = 1, n
    do i = lo, hi
      a(i - lo + 1 + (j - 1)*(hi - lo + 1)) = 0
    end do
  end do
end
!== the number of a block => race-free
subroutine s(a, n, nb)
  real a(nb, *)
  !$omp parallel do private(k)
  do i = 1, n, nb
    k = (i - 1)/nb + 1
    a(:, k) = 2*a(:, k)
  end do
end
!== rows as long as a product of unknowns => undecided
subroutine s(a, n, m, ld)
  real a(*)
  !$omp parallel do
  do j = 0, 9
    do i = 1, n*m
      a(i + j*ld) = j
    end do
  end do
end
!== a temporary in a simd loop => missing-private t (note)
subroutine s(a, n)
  real a(n)
  !$omp simd
  do i = 1, n
    t = a(i)
    a(i) = t*t
  end do
end
!== blocks of an unknown size that overlap by one => loop-dependence a
subroutine s(a, n, nb)
  real a(n)
  !$omp parallel do
  do ib = 1, n, nb
    do i = ib, min(ib + nb, n)
      a(i) = a(i) + 1
    end do
  end do
end
