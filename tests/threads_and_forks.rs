//! Arrangements in which other samplers hang or repeat values. Each runs under a time-out.
#![cfg(all(unix, feature = "os", feature = "rayon"))]

use gaussfill::{Generator, Threads, fill_normal};
use rayon::prelude::*;
use std::collections::HashSet;
use std::io::{Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, mpsc};
use std::{thread, time::Duration};

const TIME_LIMIT_SECONDS: u32 = 60;
/// Enough for threads.
const LARGE: usize = 1 << 20;

fn with_time_limit(test: impl FnOnce() + Send + 'static) {
    let (done, finished) = mpsc::channel();
    thread::spawn(move || {
        test();
        done.send(()).unwrap();
    });
    finished
        .recv_timeout(Duration::from_secs(TIME_LIMIT_SECONDS.into()))
        .expect("hung or panicked");
}

fn in_child(work: impl FnOnce() -> u64) -> u64 {
    let (mut reader, mut writer) = std::io::pipe().unwrap();
    // SAFETY: the child runs only `work`, which is the code under test, and never returns.
    let child = unsafe { libc::fork() };
    assert!(child >= 0);
    if child == 0 {
        // SAFETY: no preconditions. The signal ends a child that hangs.
        unsafe { libc::alarm(TIME_LIMIT_SECONDS) };
        let result =
            catch_unwind(AssertUnwindSafe(|| writer.write_all(&work().to_le_bytes()).unwrap()));
        // SAFETY: no preconditions.
        unsafe { libc::_exit(result.is_err().into()) };
    }
    let (mut status, mut bytes) = (0, [0; 8]);
    // SAFETY: `status` is a live integer.
    unsafe { libc::waitpid(child, &mut status, 0) };
    assert_eq!(status, 0, "the child hung or panicked");
    reader.read_exact(&mut bytes).unwrap();
    u64::from_le_bytes(bytes)
}

fn digest(values: &[f64]) -> u64 {
    values.iter().fold(0, |digest, value| digest.rotate_left(1) ^ value.to_bits())
}

fn large_fill(rng: &mut Generator) -> u64 {
    digest(&rng.normal_vec(LARGE))
}

fn serial_fills(count: usize) -> Vec<u64> {
    let mut rng = Generator::new(1);
    rng.set_threads(Threads::Single);
    (0..count).map(|_| large_fill(&mut rng)).collect()
}

fn unseeded(len: usize) -> u64 {
    let mut values = vec![0.0; len];
    fill_normal(&mut values);
    digest(&values)
}

#[test]
fn large_fills_inside_rayon_tasks() {
    with_time_limit(|| {
        let expected = serial_fills(1)[0];
        assert!((0..16).into_par_iter().all(|_| large_fill(&mut Generator::new(1)) == expected));
        assert_eq!(
            (0..16).into_par_iter().map(|_| unseeded(LARGE)).collect::<HashSet<_>>().len(),
            16
        );
    });
}

#[test]
fn a_mutex_shared_by_tasks_and_an_outside_thread() {
    with_time_limit(|| {
        let rng = Mutex::new(Generator::new(1));
        let fill = |_| large_fill(&mut rng.lock().unwrap());
        let found: HashSet<u64> = thread::scope(|scope| {
            let outside = scope.spawn(|| (0..24).map(fill).collect::<Vec<_>>());
            let inside: Vec<u64> = (0..24).into_par_iter().map(fill).collect();
            inside.into_iter().chain(outside.join().unwrap()).collect()
        });
        assert_eq!(found, serial_fills(48).into_iter().collect());
    });
}

#[test]
fn a_fork_after_our_threads_and_the_users_have_run() {
    with_time_limit(|| {
        let expected = serial_fills(3);
        assert_eq!((0..1000).into_par_iter().sum::<i32>(), 499_500);
        let mut rng = Generator::new(1);
        assert_eq!(large_fill(&mut rng), expected[0]);
        let child = || large_fill(&mut rng) ^ in_child(|| large_fill(&mut rng));
        assert_eq!(in_child(child), expected[1] ^ expected[2]);
    });
}

#[test]
fn forks_while_other_threads_fill() {
    with_time_limit(|| {
        let expected = serial_fills(1)[0];
        thread::scope(|scope| {
            scope.spawn(|| {
                (0..50).for_each(|_| assert_eq!(large_fill(&mut Generator::new(1)), expected))
            });
            (0..10).for_each(|_| {
                assert_eq!(in_child(|| large_fill(&mut Generator::new(1))), expected)
            });
        });
    });
}

#[test]
fn unseeded_values_differ_in_each_thread_and_child_from_the_first() {
    with_time_limit(|| {
        let mut firsts = vec![unseeded(1)];
        firsts.extend((0..8).map(|_| thread::spawn(|| unseeded(1)).join().unwrap()));
        firsts.extend((0..8).map(|_| in_child(|| unseeded(1))));
        firsts.extend((0..8).map(|_| in_child(|| in_child(|| unseeded(1)))));
        firsts.push(unseeded(1));
        assert_eq!(firsts.iter().collect::<HashSet<_>>().len(), firsts.len());
    });
}

#[test]
#[cfg(target_os = "linux")]
fn a_process_that_cannot_start_threads() {
    with_time_limit(|| {
        let found = in_child(|| {
            const NOBODY: libc::uid_t = 65_534;
            // SAFETY: the limit is a live struct. Root is exempt from it, so stop being root.
            unsafe {
                libc::setuid(NOBODY);
                libc::setrlimit(libc::RLIMIT_NPROC, &libc::rlimit { rlim_cur: 0, rlim_max: 0 });
            }
            assert!(thread::Builder::new().spawn(|| ()).is_err());
            assert_ne!(unseeded(LARGE), unseeded(LARGE));
            large_fill(&mut Generator::new(1))
        });
        assert_eq!(found, serial_fills(1)[0]);
    });
}
