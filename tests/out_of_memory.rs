//! `MultivariateNormal` when the allocator fails. One test, since the allocator is the process's.

use gaussfill::{Error, Generator, MultivariateNormal};
use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

/// Smaller blocks, as for starting a thread, always succeed.
const LARGE: usize = 1000;
const N: usize = 130;

/// How many more large blocks there are.
static BLOCKS: AtomicIsize = AtomicIsize::new(isize::MAX);

struct Limited;

// SAFETY: each call either fails, or goes to the system allocator unchanged.
unsafe impl GlobalAlloc for Limited {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.size() >= LARGE && BLOCKS.fetch_sub(1, Relaxed) <= 0 {
            return std::ptr::null_mut();
        }
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }
    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Limited = Limited;

fn with_blocks<T>(blocks: isize, work: impl FnOnce() -> T) -> T {
    BLOCKS.store(blocks, Relaxed);
    let result = work();
    BLOCKS.store(isize::MAX, Relaxed);
    result
}

#[test]
fn each_failed_allocation_is_an_error_that_changes_nothing() {
    // Within rounding in f32 but not in f64, and far off: between them they take every path.
    for correlation in [1.0 + 1e-7, -0.9] {
        let entry = |at| if at % (N + 1) == 0 { 1.0 } else { correlation };
        let covariance: Vec<f64> = (0..N * N).map(entry).collect();
        let factor = || MultivariateNormal::repaired(&[0f32; N], &covariance, 0.0);
        let is_short = |&blocks: &isize| {
            matches!(with_blocks(blocks, factor), Err(Error::OutOfMemory { bytes: LARGE.. }))
        };
        let needed = (0..).take_while(is_short).count();
        assert!(needed > 10);
        assert_eq!(with_blocks(needed as isize, factor), Ok(factor().unwrap()));
    }

    // Long enough for threads, which must make do with the caller's tile.
    let pairs = MultivariateNormal::new(&[0.0; 2], &[1.0, 0.5, 0.5, 1.0]).unwrap();
    let (mut expected, mut found) = (vec![0.0; 1 << 20], vec![0.0; 1 << 20]);
    let (mut first, mut second) = (Generator::new(1), Generator::new(1));
    pairs.fill(&mut first, &mut expected).unwrap();
    let refusal = with_blocks(0, || pairs.fill(&mut second, &mut found));
    assert!(matches!(refusal, Err(Error::OutOfMemory { .. })));
    assert!(second == Generator::new(1) && found.iter().all(|&x| x == 0.0));
    with_blocks(1, || pairs.fill(&mut second, &mut found)).unwrap();
    assert!(found == expected && first == second);
}
