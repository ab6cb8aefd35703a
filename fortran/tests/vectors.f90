! Checks every line of the vector file, named by the first argument, that the module has a draw for.
program vectors
  use, intrinsic :: iso_fortran_env
  use gaussfill
  implicit none (type, external)

  ! Wide enough for unsigned 64-bit numbers and their products with an index.
  integer, parameter :: big = selected_int_kind(30)
  integer(big), parameter :: modulus = 2_big**64
  character(9999) :: line
  character(:), allocatable :: kind, answer
  type(gaussfill_generator) :: rng
  real(real64), allocatable :: parameters(:)
  integer(int64) :: start
  integer :: unit, status, values, checked = 0

  call get_command_argument(1, line)
  open (newunit=unit, file=trim(line), status="old", action="read")
  do
    read (unit, "(a)", iostat=status) line
    if (status /= 0) exit
    kind = part(line, " ", 1)
    if (line(1:1) == "#" .or. kind == "words" .or. kind == "box_muller") cycle
    call prepare()
    if (kind == "checkpoint") then
      call check_checkpoint()
    else if (part(line, " ", 2) == "f64") then
      call check_f64()
    else
      call check_f32()
    end if
    checked = checked + 1
  end do
  if (checked < 65) error stop "too few vectors"
  print "(a, i0, a)", "Fortran: ", checked, " vectors hold"

contains

  ! The text between two separators, or none if there are too few.
  recursive function part(text, separator, number) result(found)
    character(*), intent(in) :: text, separator
    integer, intent(in) :: number
    character(:), allocatable :: found
    integer :: at
    at = index(text // separator, separator)
    found = text(:at - 1)
    if (number > 1) found = part(text(at + 1:), separator, number - 1)
  end function

  elemental integer(int64) function signed(number)
    integer(big), intent(in) :: number
    signed = int(modulo(number + modulus / 2, modulus) - modulus / 2, int64)
  end function

  integer(int64) function word(text)
    character(*), intent(in) :: text
    integer(big) :: number
    read (text, *) number
    word = signed(number)
  end function

  subroutine prepare()
    character(:), allocatable :: text
    integer :: i, step
    call rng%seed(word(part(line, " ", 3)))
    do i = 1, 4
      text = part(part(line, " ", 4), "/", i)
      if (part(text, ":", 1) == "stream") rng = rng%stream(word(part(text, ":", 2)))
      if (part(text, ":", 1) == "spawn") rng = rng%spawned(word(part(text, ":", 2)))
    end do
    start = word(part(line, " ", 5))
    values = int(word(part(line, " ", 6)))
    answer = part(line, " ", 8)
    step = merge(1, 0, kind == "checkpoint")
    call rng%seek_normal(start)
    call rng%seek_normal(start + step, real32)
    call rng%seek_uniform(start + 2 * step, real64)
    call rng%seek_uniform(start + 3 * step, real32)
    text = part(line, " ", 7)
    parameters = spread(0.0_real64, 1, 1 + count([(text(i:i) == ",", i = 1, len(text))]))
    if (text /= "-") read (text, *) parameters
  end subroutine

  subroutine check_checkpoint()
    integer(int8) :: expected(gaussfill_checkpoint_len)
    type(gaussfill_generator) :: restored
    read (answer, "(*(z2))") expected
    call restored%restore(expected)
    if (any(rng%save() /= expected) .or. any(restored%save() /= expected)) error stop "wrong checkpoint"
  end subroutine

  subroutine check_bits(bits)
    integer(big), intent(in) :: bits(:)
    integer(big) :: expected
    integer :: i
    read (answer, "(z16)") expected
    if (modulo(sum([((2 * i - 1) * bits(i), i = 1, size(bits))]), modulus) /= expected) error stop trim(line)
  end subroutine

  subroutine check_f64()
    integer, parameter :: wp = real64, bits = int64
    include "check_line.inc"
  end subroutine

  subroutine check_f32()
    integer, parameter :: wp = real32, bits = int32
    include "check_line.inc"
  end subroutine
end program
