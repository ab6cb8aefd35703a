//! The sequence of normals: each group is a vector of cosines and then a vector of sines.

use super::engine::{Cache, Engine, Kind, Loop, Source};
use super::pipeline::{DEPTH, InFlight, Pipeline};
use super::sequence::Map;
use crate::cells::{Blank, Cells, Signal};
use crate::float::Float;
use crate::kernel::bits::split_words;
use crate::kernel::bits::xoshiro::{Strip, Xoshiro};
use crate::kernel::compiled;
use crate::kernel::math::real::{Floats, Real};
use core::marker::PhantomData;
use core::ops::{Add, Mul};
use fearless_simd::prelude::*;

#[derive(Clone)]
pub struct Normals<F>(PhantomData<F>);

type Run<F, Shape> = fn(&mut Engine<Normals<F>>, &Source, Shape, Blank<'_, F>, &mut [F]);
type RunAdding<F> = fn(&mut Engine<Normals<F>>, &Source, Scaling<F>, Signal<'_, F>, &mut [F]);

impl<F: Float> Kind for Normals<F> {
    type Value = F;
    type Batch = [F; 128];
    type InFlight = InFlight;
    const GROUPS_IN_FLIGHT: usize = DEPTH;
    const ID: u64 = F::INDEX;

    #[inline(always)]
    fn start(slot: &mut Option<Cache<Self>>, source: &Source, entry: u64) {
        fn start<F: Real>(slot: &mut Option<Cache<Normals<F>>>, source: &Source, entry: u64) {
            Engine::start(slot, source, entry, Prime);
        }
        compiled!(F, start as fn(&mut Option<Cache<Normals<F>>>, &Source, u64))(
            slot, source, entry,
        );
    }

    #[inline(always)]
    fn generate(engine: &mut Engine<Self>, source: &Source, out: Blank<F>, for_buffer: &mut [F]) {
        compiled!(F, run as Run<F, Standard>)(engine, source, Standard, out, for_buffer);
    }
}

fn run<F: Real, T: Shape<F>>(
    engine: &mut Engine<Normals<F>>,
    source: &Source,
    shape: T,
    out: Blank<'_, F>,
    for_buffer: &mut [F],
) {
    engine.run(source, Pipelined(shape), out, for_buffer);
}

fn run_adding<F: Real>(
    engine: &mut Engine<Normals<F>>,
    source: &Source,
    scaling: Scaling<F>,
    signal: Signal<'_, F>,
    for_buffer: &mut [F],
) {
    // Adding a mean of zero changes only a product of -0, and no normal is small enough for that at
    // these scales.
    if scaling.mean == F::default() && scaling.std_dev > F::rounded_from(1e-20) {
        engine.run(source, Pipelined(Centred(scaling.std_dev)), signal, for_buffer);
    } else {
        engine.run(source, Pipelined(scaling), signal, for_buffer);
    }
}

/// What the loop does to a normal, or to a register of them. Each operation is rounded.
trait Shape<F>: Copy {
    fn apply<T: Add<F, Output = T> + Mul<F, Output = T>>(self, z: T) -> T;
}

#[derive(Clone, Copy)]
struct Standard;

#[derive(Clone, Copy)]
struct Centred<F>(F);

#[derive(Clone, Copy)]
pub struct Scaling<F> {
    pub mean: F,
    pub std_dev: F,
}

impl<F> Shape<F> for Standard {
    #[cfg_attr(optimised, inline(always))]
    fn apply<T>(self, z: T) -> T {
        z
    }
}

impl<F: Copy> Shape<F> for Centred<F> {
    #[cfg_attr(optimised, inline(always))]
    fn apply<T: Mul<F, Output = T>>(self, z: T) -> T {
        z * self.0
    }
}

impl<F: Copy> Shape<F> for Scaling<F> {
    #[cfg_attr(optimised, inline(always))]
    fn apply<T: Add<F, Output = T> + Mul<F, Output = T>>(self, z: T) -> T {
        z * self.std_dev + self.mean
    }
}

impl<'a, F: Float> Map<Normals<F>, Blank<'a, F>> for Scaling<F> {
    #[inline(always)]
    fn write_buffered(self, values: &[F], out: Blank<'a, F>) {
        out.put_each(values.iter().map(|&z| self.apply(z)));
    }

    #[inline(always)]
    fn write_groups(
        self,
        engine: &mut Engine<Normals<F>>,
        source: &Source,
        out: Blank<F>,
        for_buffer: &mut [F],
    ) {
        compiled!(F, run as Run<F, Scaling<F>>)(engine, source, self, out, for_buffer);
    }
}

impl<'a, F: Float> Map<Normals<F>, Signal<'a, F>> for Scaling<F> {
    #[inline(always)]
    fn write_buffered(self, values: &[F], signal: Signal<'a, F>) {
        signal.put_each(values.iter().map(|&z| self.apply(z)));
    }

    #[inline(always)]
    fn write_groups(
        self,
        engine: &mut Engine<Normals<F>>,
        source: &Source,
        signal: Signal<F>,
        for_buffer: &mut [F],
    ) {
        compiled!(F, run_adding as RunAdding<F>)(engine, source, self, signal, for_buffer);
    }
}

/// Fills an empty pipeline, and writes its first group for the buffer.
#[derive(Clone, Copy)]
struct Prime;

impl<F: Real> Loop<Normals<F>> for Prime {
    type Out = F;

    #[cfg_attr(optimised, inline(always))]
    fn run<S: Simd>(
        self,
        strip: Strip<S>,
        xoshiro: &mut Xoshiro<S>,
        in_flight: &mut InFlight,
        _: impl Cells<Value = F>,
        for_buffer: &mut [F],
    ) {
        let mut pipeline = Pipeline::<F, S>::load(strip, &[[0; _]; _]);
        // Written out, so that the compiler drops the work on the zeros that these steps replace.
        const { assert!(DEPTH == 4) };
        step(&mut pipeline, xoshiro, || ());
        step(&mut pipeline, xoshiro, || ());
        step(&mut pipeline, xoshiro, || ());
        step(&mut pipeline, xoshiro, || ());
        let normals = step(&mut pipeline, xoshiro, || ());
        pipeline.store(strip, in_flight);
        put(strip, Standard, normals, Blank::from(for_buffer));
    }
}

#[derive(Clone, Copy)]
struct Pipelined<T>(T);

impl<F: Real, T: Shape<F>> Loop<Normals<F>> for Pipelined<T> {
    type Out = F;

    /// Each group is written during the step after its own. Otherwise its scaling would crowd the
    /// processor's queues while it waits for the square root.
    #[cfg_attr(optimised, inline(always))]
    fn run<S: Simd>(
        self,
        strip: Strip<S>,
        xoshiro: &mut Xoshiro<S>,
        in_flight: &mut InFlight,
        mut out: impl Cells<Value = F>,
        for_buffer: &mut [F],
    ) {
        let len = Normals::<F>::GROUP;
        let Some(before_last) = (out.count() + for_buffer.len()).checked_sub(len) else { return };
        let mut groups = out.take(before_last);

        let mut pipeline = Pipeline::<F, S>::load(strip, in_flight);
        let mut normals = step(&mut pipeline, xoshiro, || ());
        while groups.count() >= len {
            let group = groups.take(len);
            normals = step(
                &mut pipeline,
                xoshiro,
                #[cfg_attr(optimised, inline(always))]
                || put(strip, self.0, normals, group),
            );
        }
        pipeline.store(strip, in_flight);
        if for_buffer.is_empty() {
            put(strip, self.0, normals, out);
        } else {
            put(strip, Standard, normals, Blank::from(for_buffer));
        }
    }
}

#[cfg_attr(optimised, inline(always))]
fn step<F: Real, S: Simd>(
    pipeline: &mut Pipeline<F, S>,
    xoshiro: &mut Xoshiro<S>,
    meanwhile: impl FnOnce(),
) -> [Floats<F, S>; 2] {
    pipeline.step(
        #[cfg_attr(optimised, inline(always))]
        || split_words::<F, S>(xoshiro.next()),
        meanwhile,
    )
}

#[cfg_attr(optimised, inline(always))]
fn put<F: Real, S: Simd>(
    strip: Strip<S>,
    shape: impl Shape<F>,
    [cosines, sines]: [Floats<F, S>; 2],
    mut group: impl Cells<Value = F>,
) {
    let half = Normals::<F>::GROUP / 2;
    strip.put(shape.apply(cosines), group.take(half));
    strip.put(shape.apply(sines), group.take(half));
}
