//! Stack and heap use. `scripts/test` also runs this unoptimised, where frames are largest.

use gaussfill::{
    Backend, Float, Generator, LogNormal, MultivariateNormal, Normal, Threads, Uniform,
};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static ALLOCATED: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call goes to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATED.set(ALLOCATED.get() + layout.size());
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }
    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn bytes_allocated_by(work: impl FnOnce()) -> usize {
    let before = ALLOCATED.get();
    work();
    ALLOCATED.get() - before
}

fn every_fill<F: Float + From<f32>>(backend: Backend, out: &mut [F]) {
    let (mut rng, zero, one) = (Generator::new(1).stream(2), F::from(0.0), F::from(1.0));
    rng.set_backend(backend);
    rng.set_threads(Threads::Single);
    rng.seek_normal::<F>(16_000);
    rng.fill_normal(out);
    Normal::new(zero, one).unwrap().fill(&mut rng, out);
    Normal::new(zero, one).unwrap().add_to(&mut rng, out);
    LogNormal::new(zero, one).unwrap().fill(&mut rng, out);
    Uniform::new(zero, one).unwrap().fill(&mut rng, out);
    backend.box_muller(&[one; 40], &[one; 40], &mut out[..40], &mut [one; 40]).unwrap();
    #[cfg(feature = "os")]
    gaussfill::fill_normal(&mut out[..1000]);
    assert!(out[0] != one);
}

#[test]
fn a_serial_fill_allocates_nothing() {
    let (mut double, mut single) = (vec![0f64; 540_000], vec![0f32; 20_000]);
    assert_eq!(bytes_allocated_by(|| every_fill(Backend::best(), &mut double)), 0);
    assert_eq!(bytes_allocated_by(|| every_fill(Backend::best(), &mut single)), 0);
    assert!(bytes_allocated_by(|| drop(std::hint::black_box(vec![0u8; 9]))) >= 9);
}

#[test]
fn a_threaded_fill_needs_a_few_kib_a_thread() {
    let (mut rng, mut out) = (Generator::new(1), vec![0f32; 1 << 21]);
    rng.fill_normal(&mut out);
    assert!(bytes_allocated_by(|| rng.fill_normal(&mut out)) < 4096);
    assert!(size_of::<Generator>() <= 6656);
}

#[test]
fn every_backend_fills_on_a_256_kib_stack() {
    for backend in Backend::available() {
        let work = move || {
            every_fill(backend, &mut vec![0f64; 1000]);
            every_fill(backend, &mut vec![0f32; 1000]);
            let mut rng = Generator::new(1);
            rng.set_backend(backend);
            MultivariateNormal::new(&[0.0], &[1.0])
                .unwrap()
                .fill(&mut rng, &mut [0.0; 99])
                .unwrap();
        };
        std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
    }
}
