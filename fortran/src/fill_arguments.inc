  ! The arguments that every fill has. `x` is inout, so that a refusal leaves a section as it was.
  class(gaussfill_generator), intent(inout), target :: rng
  real(WP), intent(inout), contiguous, target :: x(..)
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
