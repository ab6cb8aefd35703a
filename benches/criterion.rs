//! Each feature beside the same job written with `rand_distr` on xoshiro256++.
//!
//! `cargo bench -p gaussfill-benches -- normal_loop` runs the cases whose names match.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use gaussfill_benches::cases;
use std::time::Duration;

fn all(criterion: &mut Criterion) {
    for case in cases::all().into_iter().filter(|case| !case.pause) {
        let mut group =
            criterion.benchmark_group(format!("{}/{}/{}", case.job, case.float, case.size));
        group.throughput(Throughput::Elements(case.values as u64));
        let mut run = None;
        group.bench_function(&case.sampler, |bencher| {
            bencher.iter(run.get_or_insert_with(&case.prepare))
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(800));
    targets = all
}
criterion_main!(benches);
