! Turns Fortran's arguments into C's, and C's statuses into `stat` and `errmsg`.
module gaussfill_arguments
  use, intrinsic :: iso_fortran_env, only: int32, int64
  use gaussfill_c
  implicit none (type, external)

  ! The values of `stat`: those of gaussfill.h. Only a generator that is not seeded gives C a null pointer.
  enum, bind(c)
    enumerator :: gaussfill_ok, gaussfill_not_seeded, gaussfill_bad_buffer, gaussfill_not_finite, &
      gaussfill_bad_std_dev, gaussfill_empty_range, gaussfill_bad_checkpoint, gaussfill_newer_checkpoint, &
      gaussfill_unavailable_backend, gaussfill_no_entropy, gaussfill_internal_error, gaussfill_out_of_memory, &
      gaussfill_length_mismatch, gaussfill_overlap, gaussfill_bad_parameter, gaussfill_bad_covariance
  end enum

  ! A parameter: one value for all the cells of the output, or one for each.
  type :: column
    type(c_ptr) :: values
    integer(c_size_t) :: len
    logical :: conforms
  end type

contains

  ! The first cell of a contiguous array.
  type(c_ptr) function address(x)
    type(*), intent(in), target :: x(..)
    address = c_null_ptr
    if (cells(x) /= 0) address = c_loc(x)
  end function

  integer(c_size_t) function cells(x)
    type(*), intent(in) :: x(..)
    cells = size(x, kind=c_size_t)
  end function

  ! Whether the shape of `x` ends with that of `part`.
  logical function ends_with(x, part)
    type(*), intent(in) :: x(..), part(..)
    integer :: axis
    ends_with = rank(part) <= rank(x)
    do axis = 1, rank(part)
      if (ends_with) ends_with = size(part, axis, c_size_t) == size(x, rank(x) - rank(part) + axis, c_size_t)
    end do
  end function

  logical function same_shape(x, other)
    type(*), intent(in) :: x(..), other(..)
    same_shape = ends_with(x, other)
    if (rank(x) /= rank(other)) same_shape = .false.
  end function

  ! A parameter for the output `x`. If it is absent, `default` stands in.
  type(column) function for(x, given, default)
    type(*), intent(in) :: x(..)
    type(*), intent(in), optional, target :: given(..), default
    if (.not. present(given)) then
      for = column(c_loc(default), 1, .true.)
    else if (rank(given) == 0) then
      for = column(c_loc(given), 1, .true.)
    else
      for = column(address(given), cells(given), same_shape(x, given))
    end if
  end function

  ! A seed, id, step or index of either usual kind. C reads the same 64 bits as unsigned.
  integer(c_int64_t) function word(number)
    class(*), intent(in) :: number
    select type (number)
    type is (integer(int64))
      word = number
    type is (integer(int32))
      word = number
    class default
      error stop "gaussfill: a seed, id, step or index must be an integer of 32 or 64 bits"
    end select
  end function

  subroutine report(status, stat, errmsg)
    integer(c_int), intent(in) :: status
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    if (status == gaussfill_ok) then
      if (present(stat)) stat = gaussfill_ok
    else if (status == gaussfill_not_seeded) then
      call refuse(status, "the generator has not been seeded", stat, errmsg)
    else
      call refuse_as_c_did(status, stat, errmsg)
    end if
  end subroutine

  subroutine refuse_as_c_did(status, stat, errmsg)
    integer(c_int), intent(in) :: status
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    character(kind=c_char), pointer :: letters(:)
    character(256) :: why
    call c_f_pointer(gaussfill_last_error(), letters, [strlen(gaussfill_last_error())])
    write (why, "(*(a))") letters
    call refuse(status, why(:size(letters)), stat, errmsg)
  end subroutine

  subroutine refuse(status, why, stat, errmsg)
    integer(c_int), intent(in) :: status
    character(*), intent(in) :: why
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    if (.not. present(stat)) error stop "gaussfill: " // why
    stat = status
    if (present(errmsg)) errmsg = why
  end subroutine

  logical function conform(columns, stat, errmsg)
    type(column), intent(in) :: columns(:)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    conform = all(columns%conforms)
    if (.not. conform) call refuse(gaussfill_length_mismatch, "a parameter's shape is not the output's", stat, errmsg)
  end function

  subroutine fill_1(c_fill, rng, x, a, stat, errmsg)
    procedure(c_fill_1) :: c_fill
    type(c_ptr), intent(in) :: rng
    type(*), intent(inout), target :: x(..)
    type(column), intent(in) :: a
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    if (conform([a], stat, errmsg)) call report(c_fill(rng, address(x), cells(x), a%values, a%len), stat, errmsg)
  end subroutine

  subroutine fill_2(c_fill, rng, x, a, b, stat, errmsg)
    procedure(c_fill_2) :: c_fill
    type(c_ptr), intent(in) :: rng
    type(*), intent(inout), target :: x(..)
    type(column), intent(in) :: a, b
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    if (conform([a, b], stat, errmsg)) &
      call report(c_fill(rng, address(x), cells(x), a%values, a%len, b%values, b%len), stat, errmsg)
  end subroutine

  subroutine fill_4(c_fill, rng, x, a, b, c, d, stat, errmsg)
    procedure(c_fill_4) :: c_fill
    type(c_ptr), intent(in) :: rng
    type(*), intent(inout), target :: x(..)
    type(column), intent(in) :: a, b, c, d
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    if (conform([a, b, c, d], stat, errmsg)) call report(c_fill(rng, address(x), cells(x), &
      a%values, a%len, b%values, b%len, c%values, c%len, d%values, d%len), stat, errmsg)
  end subroutine

  subroutine fill_keyed(c_fill, rng, x, step, ids, stat, errmsg)
    procedure(c_keyed) :: c_fill
    type(c_ptr), intent(in) :: rng
    type(*), intent(inout), target :: x(..)
    class(*), intent(in) :: step
    type(*), intent(in), target :: ids(..)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    if (ends_with(x, ids)) then
      call report(c_fill(rng, address(x), cells(x), word(step), address(ids), cells(ids)), stat, errmsg)
    else
      call refuse(gaussfill_length_mismatch, "the output's last dimensions are not those of ids", stat, errmsg)
    end if
  end subroutine

  ! C would read a negative id of 32 bits as another id than the same number in 64.
  logical function none_negative(ids, stat, errmsg)
    integer(int32), intent(in), contiguous, target :: ids(..)
    integer, intent(out), optional :: stat
    character(*), intent(inout), optional :: errmsg
    integer(int32), pointer, contiguous :: flat(:)
    none_negative = .true.
    if (cells(ids) == 0) return
    call c_f_pointer(address(ids), flat, [cells(ids)])
    none_negative = iany(flat) >= 0
    if (.not. none_negative) call refuse(gaussfill_bad_parameter, "an id is negative", stat, errmsg)
  end function
end module
