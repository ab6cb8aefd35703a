! Prices a European call under OpenMP. Each path has its own stream, so the threads change no bit.
program openmp_option_price
  use, intrinsic :: iso_fortran_env, only: int64, real64
  use gaussfill
  implicit none

  integer, parameter :: paths = 100000, days = 252
  real(real64), parameter :: spot = 100, strike = 100, rate = 0.05_real64, volatility = 0.2_real64
  real(real64), parameter :: drift = (rate - volatility**2 / 2) / days, spread = volatility / sqrt(real(days, real64))
  real(real64), parameter :: black_scholes = 10.4506_real64
  type(gaussfill_generator) :: root, rng
  real(real64) :: returns(days), price, error
  real(real64), allocatable :: payoffs(:)
  integer :: path

  allocate (payoffs(paths))
  call root%seed(42_int64)

  !$omp parallel do private(rng, returns)
  do path = 1, paths
    call rng%set_stream(root, path)
    call rng%fill_normal(returns, mean=drift, std_dev=spread)
    payoffs(path) = exp(-rate) * max(spot * exp(sum(returns)) - strike, 0.0_real64)
  end do

  price = sum(payoffs) / paths
  error = norm2(payoffs - price) / paths
  print "(a, g0, a, f5.3, a, f0.4)", "price ", price, " with a standard error of ", error, ", expected ", black_scholes
  if (abs(price - black_scholes) > 4 * error) error stop
end program
