  ! What every keyed draw has.
  class(gaussfill_generator), intent(in), target :: rng
  real(WP), intent(inout), contiguous, target :: x(..)
  class(*), intent(in) :: step
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  integer(int8), target :: spare(room_len)
