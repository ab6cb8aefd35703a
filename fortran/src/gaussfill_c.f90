! The parts of gaussfill.h that the gaussfill module calls.
module gaussfill_c
  use, intrinsic :: iso_c_binding
  implicit none (type, external)

  integer(c_size_t), parameter :: generator_size = 8192, generator_alignment = 64

  ! The shapes of functions that come in families.
  abstract interface
    integer(c_int) function c_of_generator(rng) bind(c)
      import
      type(c_ptr), value :: rng
    end function
    integer(c_int) function c_with_word(rng, word) bind(c)
      import
      type(c_ptr), value :: rng
      integer(c_int64_t), value :: word
    end function
    integer(c_int) function c_with_key(rng, key) bind(c)
      import
      type(c_ptr), value :: rng, key
    end function
    integer(c_int) function c_with_bytes(rng, bytes, len) bind(c)
      import
      type(c_ptr), value :: rng, bytes
      integer(c_size_t), value :: len
    end function
    integer(c_int) function c_child(rng, parent, id) bind(c)
      import
      type(c_ptr), value :: rng, parent
      integer(c_int64_t), value :: id
    end function
    integer(c_int64_t) function c_position(rng) bind(c)
      import
      type(c_ptr), value :: rng
    end function
    real(c_double) function c_draw_f64(rng) bind(c)
      import
      type(c_ptr), value :: rng
    end function
    real(c_float) function c_draw_f32(rng) bind(c)
      import
      type(c_ptr), value :: rng
    end function
    integer(c_int) function c_fill_1(rng, out, len, a, a_len) bind(c)
      import
      type(c_ptr), value :: rng, out, a
      integer(c_size_t), value :: len, a_len
    end function
    integer(c_int) function c_fill_2(rng, out, len, a, a_len, b, b_len) bind(c)
      import
      type(c_ptr), value :: rng, out, a, b
      integer(c_size_t), value :: len, a_len, b_len
    end function
    integer(c_int) function c_fill_4(rng, out, len, a, a_len, b, b_len, c, c_len, d, d_len) bind(c)
      import
      type(c_ptr), value :: rng, out, a, b, c, d
      integer(c_size_t), value :: len, a_len, b_len, c_len, d_len
    end function
    integer(c_int) function c_keyed(rng, out, len, step, ids, ids_len) bind(c)
      import
      type(c_ptr), value :: rng, out, ids
      integer(c_size_t), value :: len, ids_len
      integer(c_int64_t), value :: step
    end function
    integer(c_int) function c_new_multivariate(mean, dimension, covariance, covariance_len, tolerance, out) bind(c)
      import
      type(c_ptr), value :: mean, covariance
      integer(c_size_t), value :: dimension, covariance_len
      real(c_double), value :: tolerance
      type(c_ptr), intent(inout) :: out
    end function
    integer(c_int) function c_fill_multivariate(rng, out, len, law) bind(c)
      import
      type(c_ptr), value :: rng, out, law
      integer(c_size_t), value :: len
    end function
    subroutine c_free(object) bind(c)
      import
      type(c_ptr), value :: object
    end subroutine
    integer(c_int) function c_inverse_cdf(p, z, len) bind(c)
      import
      type(c_ptr), value :: p, z
      integer(c_size_t), value :: len
    end function
  end interface

  procedure(c_of_generator), bind(c) :: gaussfill_set_key_from_os
  procedure(c_with_word), bind(c) :: gaussfill_set_seed, gaussfill_skip_ahead, gaussfill_seek_normal_f64, &
    gaussfill_seek_normal_f32, gaussfill_seek_uniform_f64, gaussfill_seek_uniform_f32
  procedure(c_with_key), bind(c) :: gaussfill_set_key, gaussfill_key
  procedure(c_with_bytes), bind(c) :: gaussfill_save, gaussfill_restore
  procedure(c_child), bind(c) :: gaussfill_set_stream, gaussfill_set_spawned
  procedure(c_position), bind(c) :: gaussfill_normal_position_f64, gaussfill_normal_position_f32, &
    gaussfill_uniform_position_f64, gaussfill_uniform_position_f32

  interface
    integer(c_int) function gaussfill_init(memory, len, seed) bind(c)
      import
      type(c_ptr), value :: memory
      integer(c_size_t), value :: len
      integer(c_int64_t), value :: seed
    end function
    integer(c_int) function gaussfill_set_parallel(rng, parallel) bind(c)
      import
      type(c_ptr), value :: rng
      logical(c_bool), value :: parallel
    end function
    subroutine c_set_thread_limit(limit) bind(c, name="gaussfill_set_thread_limit")
      import
      integer(c_size_t), value :: limit
    end subroutine
    integer(c_size_t) function c_thread_limit() bind(c, name="gaussfill_thread_limit")
      import
    end function
    type(c_ptr) function gaussfill_last_error() bind(c)
      import
    end function
    integer(c_size_t) function strlen(text) bind(c)
      import
      type(c_ptr), value :: text
    end function
    type(c_ptr) function memmove(to, from, len) bind(c)
      import
      type(c_ptr), value :: to, from
      integer(c_size_t), value :: len
    end function
  end interface
end module
