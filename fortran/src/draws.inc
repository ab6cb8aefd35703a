! The draws of one kind, WP. gaussfill.F90 includes this once for each, and TYPED adds its suffix to a name.

subroutine TYPED(normal)(rng, x)
  class(gaussfill_generator), intent(inout), target :: rng
  real(WP), intent(out) :: x
  procedure(TYPED(c_draw)), bind(c) :: TYPED(gaussfill_normal)
  if (rng%start == unseeded) call report(gaussfill_not_seeded)
  x = TYPED(gaussfill_normal)(handle(rng))
end subroutine

subroutine TYPED(uniform)(rng, x)
  class(gaussfill_generator), intent(inout), target :: rng
  real(WP), intent(out) :: x
  procedure(TYPED(c_draw)), bind(c) :: TYPED(gaussfill_uniform)
  if (rng%start == unseeded) call report(gaussfill_not_seeded)
  x = TYPED(gaussfill_uniform)(handle(rng))
end subroutine

subroutine TYPED(fill_normal)(rng, x, mean, std_dev, stat, errmsg)
#include "fill_arguments.inc"
  real(WP), intent(in), contiguous, target, optional :: mean(..), std_dev(..)
  procedure(c_fill_2), bind(c) :: TYPED(gaussfill_fill_each_normal)
  call fill_2(TYPED(gaussfill_fill_each_normal), handle(rng), x, &
    for(x, mean, TYPED(zero)), for(x, std_dev, TYPED(one)), stat, errmsg)
end subroutine

subroutine TYPED(add_normal)(rng, x, mean, std_dev, stat, errmsg)
#include "fill_arguments.inc"
  real(WP), intent(in), contiguous, target, optional :: mean(..), std_dev(..)
  procedure(c_fill_2), bind(c) :: TYPED(gaussfill_add_each_normal)
  call fill_2(TYPED(gaussfill_add_each_normal), handle(rng), x, &
    for(x, mean, TYPED(zero)), for(x, std_dev, TYPED(one)), stat, errmsg)
end subroutine

subroutine TYPED(fill_uniform)(rng, x, low, high, stat, errmsg)
#include "fill_arguments.inc"
  real(WP), intent(in), contiguous, target, optional :: low(..), high(..)
  procedure(c_fill_2), bind(c) :: TYPED(gaussfill_fill_each_uniform)
  call fill_2(TYPED(gaussfill_fill_each_uniform), handle(rng), x, &
    for(x, low, TYPED(zero)), for(x, high, TYPED(one)), stat, errmsg)
end subroutine

subroutine TYPED(fill_log_normal)(rng, x, mean, std_dev, stat, errmsg)
#include "fill_arguments.inc"
  real(WP), intent(in), contiguous, target :: mean(..), std_dev(..)
  procedure(c_fill_2), bind(c) :: TYPED(gaussfill_fill_each_log_normal)
  call fill_2(TYPED(gaussfill_fill_each_log_normal), handle(rng), x, for(x, mean), for(x, std_dev), stat, errmsg)
end subroutine

subroutine TYPED(fill_truncated_normal)(rng, x, mean, std_dev, low, high, stat, errmsg)
#include "fill_arguments.inc"
  real(WP), intent(in), contiguous, target :: mean(..), std_dev(..), low(..), high(..)
  procedure(c_fill_4), bind(c) :: TYPED(gaussfill_fill_each_truncated_normal)
  call fill_4(TYPED(gaussfill_fill_each_truncated_normal), handle(rng), x, &
    for(x, mean), for(x, std_dev), for(x, low), for(x, high), stat, errmsg)
end subroutine

subroutine TYPED(fill_exponential)(rng, x, rate, stat, errmsg)
#include "fill_arguments.inc"
  real(WP), intent(in), contiguous, target, optional :: rate(..)
  procedure(c_fill_1), bind(c) :: TYPED(gaussfill_fill_each_exponential)
  call fill_1(TYPED(gaussfill_fill_each_exponential), handle(rng), x, for(x, rate, TYPED(one)), stat, errmsg)
end subroutine

subroutine TYPED(fill_gamma)(rng, x, shape, scale, stat, errmsg)
#include "fill_arguments.inc"
  real(WP), intent(in), contiguous, target :: shape(..)
  real(WP), intent(in), contiguous, target, optional :: scale(..)
  procedure(c_fill_2), bind(c) :: TYPED(gaussfill_fill_each_gamma)
  call fill_2(TYPED(gaussfill_fill_each_gamma), handle(rng), x, &
    for(x, shape), for(x, scale, TYPED(one)), stat, errmsg)
end subroutine

subroutine TYPED(fill_chi_squared)(rng, x, degrees, stat, errmsg)
#include "fill_arguments.inc"
  real(WP), intent(in), contiguous, target :: degrees(..)
  procedure(c_fill_1), bind(c) :: TYPED(gaussfill_fill_each_chi_squared)
  call fill_1(TYPED(gaussfill_fill_each_chi_squared), handle(rng), x, for(x, degrees), stat, errmsg)
end subroutine

subroutine TYPED(fill_student_t)(rng, x, degrees, stat, errmsg)
#include "fill_arguments.inc"
  real(WP), intent(in), contiguous, target :: degrees(..)
  procedure(c_fill_1), bind(c) :: TYPED(gaussfill_fill_each_student_t)
  call fill_1(TYPED(gaussfill_fill_each_student_t), handle(rng), x, for(x, degrees), stat, errmsg)
end subroutine

subroutine TYPED(fill_multivariate_normal)(rng, x, mean, covariance, tolerance, stat, errmsg)
#include "fill_arguments.inc"
  real(WP), intent(in), contiguous, target :: mean(:), covariance(:, :)
  real(WP), intent(in), optional :: tolerance
  procedure(c_new_multivariate), bind(c) :: TYPED(gaussfill_new_multivariate)
  procedure(c_fill_multivariate), bind(c) :: TYPED(gaussfill_fill_multivariate)
  procedure(c_free), bind(c) :: TYPED(gaussfill_free_multivariate)
  type(c_ptr) :: law
  real(c_double) :: allowed
  integer(c_int) :: status
  logical :: fits
  fits = rank(x) > 0 .and. all(shape(covariance) == size(mean))
  if (fits) fits = size(x, 1) == size(mean)
  if (.not. fits) then
    call refuse(gaussfill_length_mismatch, "x's first dimension and both of covariance must be mean's", stat, errmsg)
    return
  end if
  law = c_null_ptr
  allowed = 0
  if (present(tolerance)) allowed = tolerance
  status = TYPED(gaussfill_new_multivariate)(address(mean), cells(mean), &
    address(covariance), cells(covariance), allowed, law)
  if (status == gaussfill_ok) status = TYPED(gaussfill_fill_multivariate)(handle(rng), address(x), cells(x), law)
  call TYPED(gaussfill_free_multivariate)(law)
  call report(status, stat, errmsg)
end subroutine

subroutine TYPED(keyed_normal)(rng, x, step, ids, stat, errmsg)
#include "keyed_arguments.inc"
  integer(int64), intent(in), contiguous, target :: ids(..)
  procedure(c_keyed), bind(c) :: TYPED(gaussfill_keyed_normal)
  call fill_keyed(TYPED(gaussfill_keyed_normal), shared_handle(rng, spare), x, step, ids, stat, errmsg)
end subroutine

subroutine TYPED(keyed_normal_ids32)(rng, x, step, ids, stat, errmsg)
#include "keyed_arguments.inc"
  integer(int32), intent(in), contiguous, target :: ids(..)
  procedure(c_keyed), bind(c) :: TYPED(gaussfill_keyed_normal_ids32)
  if (.not. none_negative(ids, stat, errmsg)) return
  call fill_keyed(TYPED(gaussfill_keyed_normal_ids32), shared_handle(rng, spare), x, step, ids, stat, errmsg)
end subroutine

subroutine TYPED(keyed_uniform)(rng, x, step, ids, stat, errmsg)
#include "keyed_arguments.inc"
  integer(int64), intent(in), contiguous, target :: ids(..)
  procedure(c_keyed), bind(c) :: TYPED(gaussfill_keyed_uniform)
  call fill_keyed(TYPED(gaussfill_keyed_uniform), shared_handle(rng, spare), x, step, ids, stat, errmsg)
end subroutine

subroutine TYPED(keyed_uniform_ids32)(rng, x, step, ids, stat, errmsg)
#include "keyed_arguments.inc"
  integer(int32), intent(in), contiguous, target :: ids(..)
  procedure(c_keyed), bind(c) :: TYPED(gaussfill_keyed_uniform_ids32)
  if (.not. none_negative(ids, stat, errmsg)) return
  call fill_keyed(TYPED(gaussfill_keyed_uniform_ids32), shared_handle(rng, spare), x, step, ids, stat, errmsg)
end subroutine

subroutine TYPED(inverse_cdf)(x, stat, errmsg)
  real(WP), intent(inout), contiguous, target :: x(..)
  integer, intent(out), optional :: stat
  character(*), intent(inout), optional :: errmsg
  procedure(c_inverse_cdf), bind(c) :: TYPED(gaussfill_inverse_cdf)
  call report(TYPED(gaussfill_inverse_cdf)(address(x), address(x), cells(x)), stat, errmsg)
end subroutine
