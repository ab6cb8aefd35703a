//! Which threads start, and arrangements in which other samplers hang or repeat values. Each test
//! runs under a time-out.
#![cfg(all(unix, feature = "os", feature = "rayon"))]

use gaussfill::{Generator, Threads, fill_normal, set_thread_limit, thread_limit};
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

/// Runs the calling test again, alone in a new process with just these limits in its environment.
fn in_new_process(limits: &[(&str, &str)], test: impl FnOnce() + Send + 'static) {
    let case = format!("{limits:?}");
    match std::env::var("GAUSSFILL_TEST_CASE") {
        Ok(wanted) if wanted == case => with_time_limit(test),
        Ok(_) => {}
        Err(_) => {
            let output = std::process::Command::new(std::env::current_exe().unwrap())
                .args(["--exact", thread::current().name().unwrap()])
                .env_remove("RAYON_NUM_THREADS")
                .env_remove("OMP_NUM_THREADS")
                .envs(limits.iter().copied().chain([("GAUSSFILL_TEST_CASE", &*case)]))
                .output()
                .unwrap();
            let report = String::from_utf8_lossy(&output.stdout);
            assert!(report.contains("ok. 1 passed"), "{case}: {report}");
        }
    }
}

#[test]
fn the_limit_comes_from_a_call_or_the_environment() {
    let cores = thread::available_parallelism().unwrap().get();
    let (rayon, openmp) = ("RAYON_NUM_THREADS", "OMP_NUM_THREADS");
    for (limits, expected) in [
        (&[][..], cores),
        (&[(openmp, "1")], 1),
        (&[(openmp, " 77, 2")], 77),
        (&[(openmp, "0")], cores),
        (&[(openmp, "1"), (rayon, "55")], 55),
        (&[(openmp, "33"), (rayon, "")], 33),
    ] {
        in_new_process(limits, move || {
            assert_eq!(thread_limit(), expected);
            set_thread_limit(9);
            assert_eq!(thread_limit(), 9);
            set_thread_limit(0);
            assert_eq!(thread_limit(), expected);
        });
    }
}

#[test]
fn a_forked_worker_can_set_its_own_environment() {
    in_new_process(&[("OMP_NUM_THREADS", "5")], || {
        assert_eq!(thread_limit(), 5);
        let worker = || {
            // SAFETY: a forked child has one thread.
            unsafe { std::env::set_var("OMP_NUM_THREADS", "1") };
            thread_limit() as u64
        };
        assert_eq!(in_child(worker), 1);
    });
}

#[cfg(target_os = "linux")]
mod started_threads {
    use super::*;

    /// A thread that has been joined can stay in the list for a moment.
    #[track_caller]
    fn assert_helpers(expected: usize) {
        let count = || {
            let tasks = std::fs::read_dir("/proc/self/task").unwrap();
            let name = |task: std::fs::DirEntry| std::fs::read(task.path().join("comm")).ok();
            tasks.flatten().filter_map(name).filter(|name| name.starts_with(b"gaussfill-")).count()
        };
        for _ in 0..1000 {
            if count() > expected {
                thread::sleep(Duration::from_millis(1));
            }
        }
        assert_eq!(count(), expected);
    }

    fn fill_mebibytes(count: usize) {
        Generator::new(1).normal_vec::<f64>(count << 17);
    }

    #[test]
    fn are_only_those_that_fills_use() {
        in_new_process(&[("RAYON_NUM_THREADS", "64")], || {
            for (mebibytes, helpers) in [(3, 0), (4, 3), (9, 8), (4, 8)] {
                fill_mebibytes(mebibytes);
                assert_helpers(helpers);
            }
            gaussfill::stop_threads();
            assert_helpers(0);
            fill_mebibytes(5);
            assert_helpers(4);
            set_thread_limit(2);
            fill_mebibytes(5);
            assert_helpers(1);
        });
    }

    #[test]
    fn are_none_under_a_limit_of_one() {
        for name in ["RAYON_NUM_THREADS", "OMP_NUM_THREADS"] {
            in_new_process(&[(name, "1")], || {
                fill_mebibytes(8);
                assert_helpers(0);
            });
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod float_modes {
    use super::*;

    /// Bits of the control register.
    const MODES: [u32; 4] = [DOWNWARD, UPWARD, DOWNWARD | UPWARD, NO_SUBNORMALS];
    const DOWNWARD: u32 = 0x2000;
    const UPWARD: u32 = 0x4000;
    const NO_SUBNORMALS: u32 = 0x8040;

    fn in_mode(mode: u32, work: &dyn Fn() -> u64) -> u64 {
        const DEFAULT: u32 = 0x1F80;
        // SAFETY: as C's `fesetround` does. The work is opaque, so no arithmetic moves across this.
        let set = |bits: u32| unsafe { std::arch::asm!("ldmxcsr [{}]", in(reg) &bits) };
        set(DEFAULT | mode);
        let result = std::hint::black_box(work)();
        set(DEFAULT);
        result
    }

    /// One value in a thousand is subnormal.
    fn tiny_values(threads: Threads) -> u64 {
        let (mut rng, mut out) = (Generator::new(1), vec![0.0; LARGE]);
        rng.set_threads(threads);
        gaussfill::Normal::new(0.0, 1e3 * f64::MIN_POSITIVE).unwrap().fill(&mut rng, &mut out);
        digest(&out)
    }

    #[test]
    fn a_fill_follows_its_callers_mode_whichever_mode_started_the_threads() {
        in_new_process(&[("RAYON_NUM_THREADS", "4")], || {
            let usual = tiny_values(Threads::Single);
            for mode in MODES {
                let unusual = in_mode(mode, &|| tiny_values(Threads::Single));
                assert_ne!(unusual, usual);
                for threads in [Threads::Auto, Threads::CurrentPool] {
                    assert_eq!(in_mode(mode, &|| tiny_values(threads)), unusual);
                    assert!((0..4).all(|_| tiny_values(threads) == usual), "{mode:x} {threads:?}");
                }
            }
        });
    }
}
