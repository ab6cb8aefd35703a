! gaussfill for Fortran 2018: a thin layer over gaussfill.h. See docs/fortran.md.
!
! A refused call changes nothing. It sets `stat` and `errmsg`, and without `stat` it stops the program.
module gaussfill
  use, intrinsic :: iso_fortran_env, only: int8, int32, int64
  use gaussfill_c
  use gaussfill_arguments
  implicit none (type, external)
  private

  public :: gaussfill_generator, gaussfill_checkpoint_len
  public :: gaussfill_inverse_cdf, gaussfill_set_thread_limit, gaussfill_thread_limit
  public :: gaussfill_ok, gaussfill_not_seeded, gaussfill_bad_buffer, gaussfill_not_finite, &
    gaussfill_bad_std_dev, gaussfill_empty_range, gaussfill_bad_checkpoint, gaussfill_newer_checkpoint, &
    gaussfill_no_entropy, gaussfill_internal_error, gaussfill_out_of_memory, gaussfill_length_mismatch, &
    gaussfill_overlap, gaussfill_bad_parameter, gaussfill_bad_covariance

  integer, parameter :: gaussfill_checkpoint_len = 80
  integer(c_size_t), parameter :: room_len = generator_size + generator_alignment, unseeded = 0

  ! The type holds the whole state, with no pointer and no finaliser, so that assignment and `firstprivate` copy it.
  ! The state must start on a cache line, which Fortran cannot ask for. So it lies at `start` in a little more
  ! room, and the first use of a copy moves it to where the copy needs it.
  type :: gaussfill_generator
    private
    integer(c_size_t) :: start = unseeded
    integer(int8) :: room(room_len)
  contains
    procedure :: seed, seed_from_key, seed_from_os, restore, set_stream, stream, spawned, save, key
    procedure :: seek_normal, seek_uniform, normal_position, uniform_position, skip_ahead, set_parallel
    procedure, private :: normal_f64, normal_f32
    generic :: normal => normal_f64, normal_f32
    procedure, private :: uniform_f64, uniform_f32
    generic :: uniform => uniform_f64, uniform_f32
    procedure, private :: fill_normal_f64, fill_normal_f32
    generic :: fill_normal => fill_normal_f64, fill_normal_f32
    procedure, private :: add_normal_f64, add_normal_f32
    generic :: add_normal => add_normal_f64, add_normal_f32
    procedure, private :: fill_uniform_f64, fill_uniform_f32
    generic :: fill_uniform => fill_uniform_f64, fill_uniform_f32
    procedure, private :: fill_log_normal_f64, fill_log_normal_f32
    generic :: fill_log_normal => fill_log_normal_f64, fill_log_normal_f32
    procedure, private :: fill_truncated_normal_f64, fill_truncated_normal_f32
    generic :: fill_truncated_normal => fill_truncated_normal_f64, fill_truncated_normal_f32
    procedure, private :: fill_exponential_f64, fill_exponential_f32
    generic :: fill_exponential => fill_exponential_f64, fill_exponential_f32
    procedure, private :: fill_gamma_f64, fill_gamma_f32
    generic :: fill_gamma => fill_gamma_f64, fill_gamma_f32
    procedure, private :: fill_chi_squared_f64, fill_chi_squared_f32
    generic :: fill_chi_squared => fill_chi_squared_f64, fill_chi_squared_f32
    procedure, private :: fill_student_t_f64, fill_student_t_f32
    generic :: fill_student_t => fill_student_t_f64, fill_student_t_f32
    procedure, private :: fill_multivariate_normal_f64, fill_multivariate_normal_f32
    generic :: fill_multivariate_normal => fill_multivariate_normal_f64, fill_multivariate_normal_f32
    procedure, private :: keyed_normal_f64, keyed_normal_f32, keyed_normal_ids32_f64, keyed_normal_ids32_f32
    generic :: keyed_normal => keyed_normal_f64, keyed_normal_f32, keyed_normal_ids32_f64, keyed_normal_ids32_f32
    procedure, private :: keyed_uniform_f64, keyed_uniform_f32, keyed_uniform_ids32_f64, keyed_uniform_ids32_f32
    generic :: keyed_uniform => keyed_uniform_f64, keyed_uniform_f32, keyed_uniform_ids32_f64, keyed_uniform_ids32_f32
  end type

  interface gaussfill_inverse_cdf
    module procedure inverse_cdf_f64, inverse_cdf_f32
  end interface

  ! The defaults of parameters.
  real(c_double), target :: zero_f64 = 0, one_f64 = 1
  real(c_float), target :: zero_f32 = 0, one_f32 = 1

contains

  ! The index of the room's first aligned byte.
  integer(c_size_t) function aligned_start(room)
    integer(int8), intent(in), target :: room(room_len)
    aligned_start = 1 + iand(-transfer(c_loc(room), 0_c_intptr_t), int(generator_alignment - 1, c_intptr_t))
  end function

  ! The state, for C to change. It is null if the generator has not been seeded.
  type(c_ptr) function handle(rng)
    type(gaussfill_generator), intent(inout), target :: rng
    integer(c_size_t) :: start
    start = aligned_start(rng%room)
    handle = c_loc(rng%room(start))
    if (rng%start == start) return
    if (rng%start == unseeded) then
      handle = c_null_ptr
    else
      handle = memmove(handle, c_loc(rng%room(rng%start)), generator_size)
      rng%start = start
    end if
  end function

  ! The state, for C to read. Threads may share `rng`, so one that must move is copied to `spare`.
  type(c_ptr) function shared_handle(rng, spare) result(state)
    type(gaussfill_generator), intent(in), target :: rng
    integer(int8), intent(out), target :: spare(room_len)
    state = c_null_ptr
    if (rng%start == unseeded) return
    state = c_loc(rng%room(rng%start))
    if (rng%start /= aligned_start(rng%room)) state = memmove(c_loc(spare(aligned_start(spare))), state, generator_size)
  end function

  ! The state, for C to replace. A generator that has not been seeded stays so until `replaced` sees success.
  type(c_ptr) function handle_to_replace(rng) result(state)
    type(gaussfill_generator), intent(inout), target :: rng
    state = handle(rng)
    if (c_associated(state)) return
    state = c_loc(rng%room(aligned_start(rng%room)))
    call report(gaussfill_init(state, generator_size, 0_c_int64_t))
  end function

  subroutine replaced(rng, status, stat, errmsg)
    type(gaussfill_generator), intent(inout), target :: rng
    integer(c_int), intent(in) :: status
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    if (status == gaussfill_ok) rng%start = aligned_start(rng%room)
    call report(status, stat, errmsg)
  end subroutine

  subroutine seed(rng, value)
    class(gaussfill_generator), intent(inout), target :: rng
    class(*), intent(in) :: value
    call replaced(rng, gaussfill_set_seed(handle_to_replace(rng), word(value)))
  end subroutine

  subroutine seed_from_key(rng, key)
    class(gaussfill_generator), intent(inout), target :: rng
    integer(int64), intent(in), target :: key(4)
    call replaced(rng, gaussfill_set_key(handle_to_replace(rng), c_loc(key)))
  end subroutine

  subroutine seed_from_os(rng, stat, errmsg)
    class(gaussfill_generator), intent(inout), target :: rng
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    call replaced(rng, gaussfill_set_key_from_os(handle_to_replace(rng)), stat, errmsg)
  end subroutine

  subroutine restore(rng, checkpoint, stat, errmsg)
    class(gaussfill_generator), intent(inout), target :: rng
    integer(int8), intent(in), contiguous, target :: checkpoint(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    call replaced(rng, gaussfill_restore(handle_to_replace(rng), address(checkpoint), cells(checkpoint)), stat, errmsg)
  end subroutine

  ! `rng = parent%stream(id)`, without the copy.
  subroutine set_stream(rng, parent, id)
    class(gaussfill_generator), intent(inout), target :: rng
    class(gaussfill_generator), intent(in), target :: parent
    class(*), intent(in) :: id
    call set_child(rng, gaussfill_set_stream, parent, id)
  end subroutine

  type(gaussfill_generator) function stream(parent, id)
    class(gaussfill_generator), intent(in), target :: parent
    class(*), intent(in) :: id
    call set_child(stream, gaussfill_set_stream, parent, id)
  end function

  type(gaussfill_generator) function spawned(parent, index)
    class(gaussfill_generator), intent(in), target :: parent
    class(*), intent(in) :: index
    call set_child(spawned, gaussfill_set_spawned, parent, index)
  end function

  subroutine set_child(rng, c_set, parent, id)
    type(gaussfill_generator), intent(inout), target :: rng
    procedure(c_child) :: c_set
    type(gaussfill_generator), intent(in), target :: parent
    class(*), intent(in) :: id
    integer(int8), target :: spare(room_len)
    type(c_ptr) :: child
    child = handle_to_replace(rng)
    call replaced(rng, c_set(child, shared_handle(parent, spare), word(id)))
  end subroutine

  function save(rng) result(checkpoint)
    class(gaussfill_generator), intent(in), target :: rng
    integer(int8), target :: checkpoint(gaussfill_checkpoint_len), spare(room_len)
    call report(gaussfill_save(shared_handle(rng, spare), c_loc(checkpoint), cells(checkpoint)))
  end function

  function key(rng)
    class(gaussfill_generator), intent(in), target :: rng
    integer(int64), target :: key(4)
    integer(int8), target :: spare(room_len)
    call report(gaussfill_key(shared_handle(rng, spare), c_loc(key)))
  end function

  ! Whether an optional `kind` names single precision. Double is the default.
  logical function is_single(kind)
    integer, intent(in), optional :: kind
    is_single = .false.
    if (.not. present(kind)) return
    if (kind /= c_float .and. kind /= c_double) error stop "gaussfill: kind must be real32 or real64"
    is_single = kind == c_float
  end function

  subroutine seek_normal(rng, index, kind)
    class(gaussfill_generator), intent(inout), target :: rng
    class(*), intent(in) :: index
    integer, intent(in), optional :: kind
    procedure(c_with_word), pointer :: seek
    seek => gaussfill_seek_normal_f64
    if (is_single(kind)) seek => gaussfill_seek_normal_f32
    call report(seek(handle(rng), word(index)))
  end subroutine

  subroutine seek_uniform(rng, index, kind)
    class(gaussfill_generator), intent(inout), target :: rng
    class(*), intent(in) :: index
    integer, intent(in), optional :: kind
    procedure(c_with_word), pointer :: seek
    seek => gaussfill_seek_uniform_f64
    if (is_single(kind)) seek => gaussfill_seek_uniform_f32
    call report(seek(handle(rng), word(index)))
  end subroutine

  integer(int64) function normal_position(rng, kind)
    class(gaussfill_generator), intent(in), target :: rng
    integer, intent(in), optional :: kind
    normal_position = position(rng, gaussfill_normal_position_f64, gaussfill_normal_position_f32, kind)
  end function

  integer(int64) function uniform_position(rng, kind)
    class(gaussfill_generator), intent(in), target :: rng
    integer, intent(in), optional :: kind
    uniform_position = position(rng, gaussfill_uniform_position_f64, gaussfill_uniform_position_f32, kind)
  end function

  integer(int64) function position(rng, of_double, of_single, kind)
    type(gaussfill_generator), intent(in), target :: rng
    procedure(c_position) :: of_double, of_single
    integer, intent(in), optional :: kind
    integer(int8), target :: spare(room_len)
    if (rng%start == unseeded) call report(gaussfill_not_seeded)
    if (is_single(kind)) then
      position = of_single(shared_handle(rng, spare))
    else
      position = of_double(shared_handle(rng, spare))
    end if
  end function

  subroutine skip_ahead(rng, count)
    class(gaussfill_generator), intent(inout), target :: rng
    class(*), intent(in) :: count
    call report(gaussfill_skip_ahead(handle(rng), word(count)))
  end subroutine

  subroutine set_parallel(rng, parallel)
    class(gaussfill_generator), intent(inout), target :: rng
    logical, intent(in) :: parallel
    call report(gaussfill_set_parallel(handle(rng), logical(parallel, c_bool)))
  end subroutine

  subroutine gaussfill_set_thread_limit(limit)
    integer, intent(in) :: limit
    if (limit < 0) error stop "gaussfill: the thread limit is negative"
    call c_set_thread_limit(int(limit, c_size_t))
  end subroutine

  integer function gaussfill_thread_limit()
    gaussfill_thread_limit = int(c_thread_limit())
  end function

! gfortran's preprocessor has no ##, and joins what an empty comment parts.
#ifdef __GFORTRAN__
#define JOIN(name, suffix) name/**/suffix
#else
#define JOIN(name, suffix) name##suffix
#endif

#define WP c_double
#define TYPED(name) JOIN(name,_f64)
#include "draws.inc"
#undef WP
#undef TYPED

#define WP c_float
#define TYPED(name) JOIN(name,_f32)
#include "draws.inc"
end module
