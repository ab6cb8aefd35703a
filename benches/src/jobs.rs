//! The scaffolding that the cases share.

use std::{hint::black_box, marker::PhantomData};

/// Short calls are repeated up to about this many values, to hide the cost of the harness.
const VALUES_PER_RUN: usize = 16_384;

pub type Run = Box<dyn FnMut()>;

/// One sampler doing one job.
pub struct Case {
    pub job: String,
    pub float: &'static str,
    /// Values in one call.
    pub size: usize,
    pub sampler: String,
    /// Values in one run.
    pub values: usize,
    /// Whether to leave time before each run for idle threads to fall asleep.
    pub pause: bool,
    /// Allocates only when the case's turn comes.
    pub prepare: Box<dyn Fn() -> Run>,
}

/// Calls that each fill a slice of `size` values.
pub struct Job<'a, F> {
    cases: &'a mut Vec<Case>,
    name: String,
    size: usize,
    /// Cells for each thing that `size` counts.
    row_len: usize,
    /// Cells between a cache line's start and the slice's.
    misalignment: usize,
    pause: bool,
    float: PhantomData<F>,
}

impl<'a, F: Copy + Default + 'static> Job<'a, F> {
    pub fn new(cases: &'a mut Vec<Case>, name: &str, size: usize) -> Self {
        Self {
            cases,
            name: name.into(),
            size,
            row_len: 1,
            misalignment: 0,
            pause: false,
            float: PhantomData,
        }
    }

    pub fn misaligned(self, misalignment: usize) -> Self {
        Self { misalignment, ..self }
    }

    pub fn rows_of(self, row_len: usize) -> Self {
        Self { row_len, ..self }
    }

    pub fn after_pause(self) -> Self {
        Self { pause: true, ..self }
    }

    pub fn by<State: Clone + 'static>(
        self,
        sampler: &str,
        state: State,
        fill: impl Fn(&mut State, &mut [F]) + Clone + 'static,
    ) -> Self {
        let (len, misalignment) = (self.size * self.row_len, self.misalignment);
        let calls = VALUES_PER_RUN.div_ceil(len);
        let prepare = move || -> Run {
            let (mut state, fill) = (Box::new(state.clone()), fill.clone());
            let mut storage = vec![F::default(); len + 32];
            let start = storage.as_ptr().align_offset(64) + misalignment;
            Box::new(move || repeat(calls, &mut *state, &mut storage[start..][..len], &fill))
        };
        self.cases.push(Case {
            job: self.name.clone(),
            float: if size_of::<F>() == 4 { "f32" } else { "f64" },
            size: self.size,
            sampler: sampler.into(),
            values: calls * self.size,
            pause: self.pause,
            prepare: Box::new(prepare),
        });
        self
    }
}

#[inline(never)]
fn repeat<State, F>(
    calls: usize,
    state: &mut State,
    out: &mut [F],
    fill: impl Fn(&mut State, &mut [F]),
) {
    for _ in 0..calls {
        fill(state, black_box(&mut *out));
    }
}
