! Checks that the module behaves as Fortran programs expect.
program interface
  use, intrinsic :: iso_fortran_env
  use gaussfill
  implicit none (type, external)

  type(gaussfill_generator) :: fresh
  real(real64) :: expected(24)

  call fresh%seed(42_int64)
  call draw_from_a_copy(fresh, expected)
  call check_ranks_and_sections()
  call check_copies()
  call check_threads()
  call check_keyed()
  call check_state()
  call check_refusals()
  print "(a)", "Fortran: the interface holds"

contains

  subroutine check(holds, what)
    logical, intent(in) :: holds
    character(*), intent(in) :: what
    if (.not. holds) error stop what
  end subroutine

  subroutine draw_from_a_copy(rng, x)
    type(gaussfill_generator), value :: rng
    real(real64), intent(inout) :: x(:)
    call rng%fill_normal(x)
  end subroutine

  subroutine check_ranks_and_sections()
    type :: particle
      real(real64) :: mass = 1, velocity = 0
    end type
    type(gaussfill_generator) :: rng
    type(particle), target :: particles(24)
    real(real64) :: cube(2, 3, 4), grid(6, 8), scales(48), one
    real(real64), pointer :: velocities(:)
    real(real64), allocatable :: empty(:, :)
    integer :: i

    rng = fresh
    allocate (empty(3, 0))
    call rng%fill_normal(empty)
    call rng%fill_normal(one)
    call check(one == expected(1), "a scalar")

    rng = fresh
    call rng%fill_normal(cube)
    call check(all([cube] == expected), "rank 3")

    rng = fresh
    grid = 7
    call rng%fill_normal(grid(1:5:2, 8:1:-1))
    call check(all([grid(1:5:2, 8:1:-1)] == expected) .and. all(grid(2::2, :) == 7), "a section")

    call draw_from_a_copy(fresh, scales(::2))
    call check(all(scales(::2) == expected), "a section passed on")

    rng = fresh
    scales = [(2.0_real64**i, i = 1, 48)]
    call rng%add_normal(particles%velocity, std_dev=scales(2::2))
    call check(all(particles%velocity == scales(2::2) * expected) .and. all(particles%mass == 1), "a component")

    rng = fresh
    velocities => particles%velocity
    call rng%fill_normal(velocities)
    call check(all(particles%velocity == expected) .and. all(particles%mass == 1), "a pointer to a component")
  end subroutine

  ! The copies lie at every alignment that the type can have.
  subroutine check_copies()
    type(gaussfill_generator) :: rng, child, children(2)
    type(gaussfill_generator), allocatable :: copies(:)
    real(real64) :: x(23), z
    integer :: i
    rng = fresh
    call rng%normal(z)
    children(1) = rng%stream(7)
    allocate (copies(16), source=rng)
    do i = 1, size(copies)
      call child%set_stream(copies(i), 7_int64)
      call check(all(child%save() == children(1)%save()), "a copy's stream")
      call copies(i)%fill_normal(x)
      call check(all(x == expected(2:)) .and. rng%normal_position() == 1, "a copy's values")
    end do
  end subroutine

  subroutine check_threads()
    type(gaussfill_generator) :: rng
    real(real64) :: x(24)
    integer :: threads
    rng = fresh
    threads = 0
    !$omp parallel num_threads(3) firstprivate(rng) private(x) reduction(+:threads)
    call rng%fill_normal(x)
    if (all(x == expected)) threads = 1
    !$omp end parallel
    call check(threads == 3 .and. rng%normal_position() == 0, "firstprivate")
    call gaussfill_set_thread_limit(5)
    call check(gaussfill_thread_limit() == 5, "the thread limit")
  end subroutine

  subroutine check_keyed()
    real(real32) :: grid(3, 2, 2), one(3), single(4)
    call fresh%keyed_normal(grid, 9, reshape([5, 6, 7, huge(0_int32)], [2, 2]))
    call fresh%keyed_normal(one, 9_int64, int(huge(0_int32), int64))
    call fresh%keyed_normal(single(4:1:-1), 9, [5, 6, 7, 8])
    call check(all(grid(:, 2, 2) == one) .and. single(3) == grid(1, 2, 1), "keyed rows")
  end subroutine

  subroutine check_state()
    type(gaussfill_generator) :: rng
    call rng%seed_from_os()
    call check(any(rng%key() /= fresh%key()), "a seed from the system")
    call rng%set_parallel(.false.)
    call rng%seed_from_key([42_int64, 0_int64, 0_int64, 0_int64])
    call check(all(rng%save() == fresh%save()), "a key")
    call rng%seek_uniform(5, real32)
    call rng%skip_ahead(2)
    call check(rng%uniform_position(real32) == 7 .and. rng%uniform_position() == 2, "positions")
  end subroutine

  subroutine check_refusals()
    type(gaussfill_generator) :: rng, unseeded
    real(real64) :: x(2, 3), turned(3, 2)
    integer(int8) :: damaged(gaussfill_checkpoint_len)
    character(99) :: why
    integer :: stat
    rng = fresh
    x = 7
    turned = 1
    damaged = fresh%save()
    damaged(9) = 0

    call rng%fill_normal(x(1, :), std_dev=-1.0_real64, stat=stat, errmsg=why)
    call check(stat == gaussfill_bad_std_dev .and. index(why, "std_dev") == 1, "a negative deviation")
    call rng%fill_normal(x, turned, stat=stat)
    call check(stat == gaussfill_length_mismatch, "a parameter of another shape")
    call rng%fill_gamma(x, -turned(1, 1), stat=stat)
    call check(stat == gaussfill_bad_parameter, "a negative shape")
    call rng%keyed_normal(x, 0, [1, 2], stat=stat)
    call check(stat == gaussfill_length_mismatch, "ids along the first dimension")
    call rng%keyed_uniform(x, 0, [1, -2, 3], stat=stat)
    call check(stat == gaussfill_bad_parameter, "a negative id")
    call rng%fill_multivariate_normal(x, turned(1, :), reshape([1, 2, 2, 1] * 1.0_real64, [2, 2]), stat=stat)
    call check(stat == gaussfill_bad_covariance, "an indefinite covariance")
    call rng%fill_multivariate_normal(turned, x(:, 1), x(:, :2), stat=stat)
    call check(stat == gaussfill_length_mismatch, "vectors along the last dimension")
    call unseeded%restore(damaged, stat)
    call check(stat == gaussfill_bad_checkpoint, "a damaged checkpoint")
    call unseeded%fill_normal(x, stat=stat, errmsg=why)
    call check(stat == gaussfill_not_seeded .and. index(why, "seeded") > 0, "no seed")
    call check(all(x == 7) .and. all(rng%save() == fresh%save()), "a refusal changed something")
    call rng%fill_normal(x, stat=stat)
    call check(stat == gaussfill_ok, "success")
  end subroutine
end program
