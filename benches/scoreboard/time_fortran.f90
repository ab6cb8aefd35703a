! Times the Fortran module beside what Fortran itself offers: random_number, and Box–Muller on it.
! It prints the same columns as the Rust timer.
module samplers
  use, intrinsic :: iso_fortran_env, only: int64, real64
  use gaussfill
  implicit none
  type(gaussfill_generator) :: rng

contains

  subroutine our_normals(x)
    real(real64), intent(inout), contiguous :: x(:)
    call rng%fill_normal(x)
  end subroutine

  subroutine our_uniforms(x)
    real(real64), intent(inout), contiguous :: x(:)
    call rng%fill_uniform(x)
  end subroutine

  subroutine intrinsic_uniforms(x)
    real(real64), intent(inout), contiguous :: x(:)
    call random_number(x)
  end subroutine

  subroutine textbook_normals(x)
    real(real64), intent(inout), contiguous :: x(:)
    real(real64) :: radius, angle
    integer :: i
    call random_number(x)
    do i = 1, size(x), 2
      radius = sqrt(-2 * log(1 - x(i)))
      angle = 2 * acos(-1.0_real64) * x(i + 1)
      x(i) = radius * cos(angle)
      x(i + 1) = radius * sin(angle)
    end do
  end subroutine

  subroutine our_single_normals(x)
    real(real64), intent(inout), contiguous :: x(:)
    integer :: i
    do i = 1, size(x)
      call rng%normal(x(i))
    end do
  end subroutine

  subroutine our_single_uniforms(x)
    real(real64), intent(inout), contiguous :: x(:)
    integer :: i
    do i = 1, size(x)
      call rng%uniform(x(i))
    end do
  end subroutine

  subroutine intrinsic_single_uniforms(x)
    real(real64), intent(inout), contiguous :: x(:)
    integer :: i
    do i = 1, size(x)
      call random_number(x(i))
    end do
  end subroutine
end module

program time_fortran
  use samplers
  implicit none

  character, parameter :: tab = achar(9)
  integer, parameter :: bulk = 65536, sizes(*) = [16, 1000, bulk]
  real(real64), allocatable :: x(:)
  integer :: i

  call rng%seed(1)
  do i = 1, size(sizes)
    x = spread(0.0_real64, 1, sizes(i))
    call time("fortran_fill", "gaussfill", our_normals)
    call time("fortran_fill", "Box–Muller on random_number", textbook_normals)
    call time("fortran_uniform", "gaussfill", our_uniforms)
    call time("fortran_uniform", "random_number", intrinsic_uniforms)
  end do
  call time("fortran_normal_loop", "gaussfill", our_single_normals)
  call time("fortran_uniform_loop", "gaussfill", our_single_uniforms)
  call time("fortran_uniform_loop", "random_number", intrinsic_single_uniforms)

contains

  real(real64) function now()
    integer(int64) :: ticks, rate
    call system_clock(ticks, rate)
    now = ticks * (1e9_real64 / rate)
  end function

  ! The quickest run, over 10 ms.
  subroutine time(job, sampler, fill)
    character(*), intent(in) :: job, sampler
    procedure(our_normals) :: fill
    real(real64) :: first, start, best
    integer :: calls, repeat
    calls = (16384 + size(x) - 1) / size(x)
    best = huge(best)
    first = now()
    do while (now() - first < 1e7)
      start = now()
      do repeat = 1, calls
        call fill(x)
      end do
      best = min(best, now() - start)
    end do
    print "(4a, i0, 3a, f0.4)", job, tab, "f64", tab, size(x), tab, sampler, tab, best / calls / size(x)
  end subroutine
end program
