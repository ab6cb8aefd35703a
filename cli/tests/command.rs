//! The command as a user runs it. `python/tests` also loads its files with NumPy.
#![cfg(target_os = "linux")]

use gaussfill::{Generator, Normal};
use std::fs;
use std::io::Read;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::process::{Command, Output, Stdio};
use std::time::Duration;
use tempfile::{TempDir, tempdir};

const PROGRAM: &str = env!("CARGO_BIN_EXE_gaussfill");

fn command(dir: &TempDir, arguments: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(arguments.split(' ')).current_dir(dir);
    command
}

fn shell(dir: &TempDir, script: &str) -> Output {
    Command::new("sh")
        .args(["-c", script, PROGRAM])
        .env("PROGRAM", PROGRAM)
        .current_dir(dir)
        .output()
        .unwrap()
}

/// A script for a user whom limits and permissions bind, with a copy of the program that it can reach.
fn unprivileged(dir: &TempDir, script: &str) -> Output {
    const NOBODY: u32 = 65_534;
    assert!(
        shell(dir, "cp \"$0\" gaussfill && chmod 755 gaussfill && chmod 1777 .").status.success()
    );
    let mut command = Command::new("bash");
    if is_root(dir) {
        command.uid(NOBODY).gid(NOBODY);
    }
    command.args(["-c", script]).current_dir(dir).output().unwrap()
}

fn is_root(dir: &TempDir) -> bool {
    dir.path().metadata().unwrap().uid() == 0
}

fn run(dir: &TempDir, arguments: &str) -> String {
    let output = command(dir, arguments).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn assert_one_error_line(output: &Output, cause: &str) {
    let text = String::from_utf8_lossy(&output.stderr);
    assert!(
        !output.status.success() && text.lines().count() == 1 && text.contains(cause),
        "{output:?}"
    );
}

fn names(dir: &TempDir) -> Vec<String> {
    fs::read_dir(dir)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect()
}

#[test]
fn text_reads_back_as_the_librarys_values() {
    let text = run(
        &tempdir().unwrap(),
        "sample -n 1e3 --seed 5 --mean -2e-1 --std 3 --dtype f32 --stream 7 --skip 1_001",
    );
    let (mut rng, mut expected) = (Generator::new(5).stream(7), [0f32; 1000]);
    rng.seek_normal::<f32>(1001);
    Normal::new(-0.2, 3.0).unwrap().fill(&mut rng, &mut expected);
    assert!(text.lines().map(|line| line.parse::<f32>().unwrap()).eq(expected));
    assert!(
        text.lines()
            .zip(expected)
            .all(|(line, value)| line.len() <= format!("{value:?}").len() + 2)
    );
}

#[test]
fn the_extension_or_the_option_picks_the_format() {
    let dir = tempdir().unwrap();
    let raw: Vec<u8> =
        Generator::new(1).normals::<f64>().take(2_500_001).flat_map(f64::to_le_bytes).collect();
    for (name, option, header) in
        [("a.bin", "", 0), ("b.NPY", "", 128), ("c.npy", " --format raw", 0)]
    {
        run(&dir, &format!("sample -n 2500001 --seed 1 -o {name}{option}"));
        assert!(fs::read(dir.path().join(name)).unwrap()[header..] == raw, "{name}");
    }
    assert_eq!(run(&dir, "sample -n 0 --seed 1"), "");
}

#[test]
fn a_chosen_seed_is_reported_and_repeats_the_values() {
    let dir = tempdir().unwrap();
    let output = command(&dir, "sample -n 3").output().unwrap();
    let seed = String::from_utf8(output.stderr).unwrap();
    assert_eq!(run(&dir, &format!("sample -n 3 --{}", seed.trim())).as_bytes(), output.stdout);
}

#[test]
fn check_reports_the_samples_own_statistics_at_any_thread_count() {
    let (dir, arguments) =
        (tempdir().unwrap(), "check -n 1000003 --seed 1 --mean -4 --std 2 --json");
    let report: serde_json::Value = serde_json::from_str(&run(&dir, arguments)).unwrap();
    let values: Vec<f64> =
        Generator::new(1).normals().take(1_000_003).map(|z: f64| -4.0 + 2.0 * z).collect();
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    let central = |k| values.iter().map(|x| (x - mean).powi(k)).sum::<f64>() / values.len() as f64;
    let count = |test: &dyn Fn(f64) -> bool| values.iter().filter(|&&x| test(x)).count() as f64;
    let beyond = count(&|x| (x + 4.0).abs() > 6.0);
    let expected = [
        mean,
        central(2),
        central(3) / central(2).powf(1.5),
        central(4) / central(2).powi(2),
        beyond,
    ];
    for (index, expected) in expected.into_iter().enumerate() {
        assert!(
            (report["statistics"][index]["found"].as_f64().unwrap() - expected).abs() < 1e-9,
            "{index}"
        );
    }
    assert_eq!(report["statistics"][4]["expected"].as_f64().unwrap().round(), 2700.0);
    assert_eq!(
        report["histogram"][9]["found"].as_f64(),
        Some(count(&|x| (-3.0..-2.0).contains(&x)))
    );
    assert_eq!(report["reference_agrees"], true);

    let other = command(&dir, arguments).env("RAYON_NUM_THREADS", "5").output().unwrap();
    assert_eq!(
        serde_json::from_slice::<serde_json::Value>(&other.stdout).unwrap()["statistics"],
        report["statistics"]
    );
    let text = run(&dir, "check -n 100 --seed 1 --std 0");
    assert!(["backend", "throughput", "█", "kurtosis"].iter().all(|part| text.contains(part)));
}

#[test]
fn one_value_has_no_skewness_or_kurtosis() {
    let dir = tempdir().unwrap();
    for seed in 0..8 {
        let text = run(&dir, &format!("check -n 1 --seed {seed}"));
        assert!(text.matches("undefined").count() == 2 && !text.contains("inf"), "{text}");
    }
    let two: serde_json::Value =
        serde_json::from_str(&run(&dir, "check -n 2 --seed 1 --json")).unwrap();
    assert!((two["statistics"][3]["found"].as_f64().unwrap() - 1.0).abs() < 1e-6);
}

#[test]
fn check_uses_no_more_threads_than_it_may_or_needs() {
    let dir = tempdir().unwrap();
    for (count, limit, expected) in [("1e6", "1", 1), ("1e6", "3", 3), ("1000", "3", 1)] {
        let mut command = command(&dir, &format!("check -n {count} --seed 1 --json"));
        command.env_remove("RAYON_NUM_THREADS").env("OMP_NUM_THREADS", limit);
        let report: serde_json::Value =
            serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
        assert_eq!(report["threads"], expected);
    }
}

#[test]
fn every_command_works_where_threads_cannot_start() {
    let dir = tempdir().unwrap();
    for (arguments, expected) in
        [("check", "on 1 thread)"), ("plot -o a.svg", ""), ("sample -o /dev/null --format raw", "")]
    {
        let script = format!(
            "ulimit -u 1; RAYON_NUM_THREADS=4 exec ./gaussfill {arguments} -n 1e6 --seed 1"
        );
        let output = unprivileged(&dir, &script);
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        assert!(String::from_utf8(output.stdout).unwrap().contains(expected));
    }
}

#[test]
fn plot_titles_each_half_with_its_own_moments() {
    let dir = tempdir().unwrap();
    run(&dir, "plot -n 20000 --mean 0 --std 5 --seed 1 --skip 3 -o a.svg");
    let svg = fs::read_to_string(dir.path().join("a.svg")).unwrap();
    let values = Generator::new(1).normal_vec::<f64>(20_003);
    for (half, name) in ["cosine", "sine"].into_iter().enumerate() {
        let own: Vec<f64> =
            (3..values.len()).filter(|i| i / 8 % 2 == half).map(|i| 5.0 * values[i]).collect();
        let mean: f64 =
            format!("{:.3e}", own.iter().sum::<f64>() / own.len() as f64).parse().unwrap();
        assert!(svg.contains(&format!("\n{name}: mean {mean}, variance 2")), "{name} {mean}");
    }
    run(&dir, "plot -n 32 --dtype f32 --seed 1 -o a.png");
    assert!(fs::read(dir.path().join("a.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_bad_option_gives_one_line_and_no_file() {
    let dir = tempdir().unwrap();
    for (arguments, cause) in [
        ("sample -o a.txt", "--count"),
        ("sample -n -5", "whole number"),
        ("sample -n 1.5", "whole number"),
        ("sample -n 5 --std -1 -o a.txt", "--std must not be negative, but is -1"),
        ("sample -n 5 --mean nan", "finite"),
        ("sample -n 5 --mean 1e300 --dtype f32", "finite f32"),
        ("sample -n 5 --dtype f16", "f32, f64"),
        ("sample -n 5 --sed 1", "--seed"),
        ("sample -n 5 --backend z80", "choices"),
        ("sample -n 5 -o a.xlsx", "--format"),
        ("sample -n 5 -o missing/a.txt", "No such file"),
        ("sample -n 5 -o .", "directory"),
        ("sample -n 5 -o new/", "directory"),
        ("sample -n 5 --seed 1 -o /dev/full", "No space"),
        ("check -n 0", "nothing to check"),
        ("plot -o a.gif", ".svg or .png"),
        ("plot --seed 1 --std 0 -o a.png", "standard deviation"),
    ] {
        assert_one_error_line(&command(&dir, arguments).output().unwrap(), cause);
    }
    assert_eq!(names(&dir), [""; 0]);
}

#[test]
fn a_failed_or_killed_run_leaves_the_old_file() {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("a.txt"), "old").unwrap();
    let too_large =
        shell(&dir, "trap '' XFSZ; ulimit -f 100; exec \"$0\" sample -n 1e6 --seed 1 -o a.txt");
    assert_one_error_line(&too_large, "too large");
    let mut child = command(&dir, "sample -n 1e12 --seed 1 -o a.txt").spawn().unwrap();
    std::thread::sleep(Duration::from_millis(200));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(fs::read_to_string(dir.path().join("a.txt")).unwrap(), "old");
}

#[test]
fn the_longest_name_is_written_and_a_longer_one_is_refused_at_once() {
    let (dir, name) = (tempdir().unwrap(), "n".repeat(255));
    for count in [1, 2] {
        run(&dir, &format!("sample -n {count} --seed 1 -o {name}"));
        assert_eq!(fs::read_to_string(dir.path().join(&name)).unwrap().lines().count(), count);
    }
    let endless = command(&dir, &format!("sample -n 1e18 --seed 1 -o {name}n")).output();
    assert_one_error_line(&endless.unwrap(), "too long");
    assert_eq!(names(&dir), [name]);
}

#[test]
fn another_users_file_in_a_sticky_directory_is_refused_at_once() {
    let dir = tempdir().unwrap();
    if !is_root(&dir) {
        return eprintln!("skipped: only root can act as two users");
    }
    shell(&dir, "echo old >a.txt; chmod 666 a.txt");
    let output = unprivileged(&dir, "ulimit -f 100; ./gaussfill sample -n 1e18 --seed 1 -o a.txt");
    assert_one_error_line(&output, "you may not replace this file");
    assert_eq!(fs::read_to_string(dir.path().join("a.txt")).unwrap(), "old\n");
    assert_eq!(names(&dir).len(), 2);
}

#[test]
fn replacing_a_file_keeps_its_links_and_mode() {
    let dir = tempdir().unwrap();
    let (file, link) = (dir.path().join("file"), dir.path().join("link.txt"));
    symlink("file", &link).unwrap();
    run(&dir, "sample -n 1 --seed 1 -o link.txt");
    fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
    run(&dir, "sample -n 2 --seed 1 -o link.txt");
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&file).unwrap().lines().count(), 2);
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_file_that_the_shell_appends_to_is_kept() {
    let script = "echo old >log; ln -s /dev/stdout link
        for name in - /dev/stdout /dev/stderr /dev/fd/1 /proc/self/fd/1 link; do
            \"$0\" sample -n 1 --seed 1 -o $name >>log 2>>log
        done; cat log";
    let value = Generator::new(1).normal::<f64>();
    let expected = format!("old\n{}", format!("{value}\n").repeat(6));
    assert_eq!(shell(&tempdir().unwrap(), script).stdout, expected.as_bytes());
}

#[test]
fn an_endless_run_stays_small_and_ends_quietly_on_a_closed_pipe() {
    let dir = tempdir().unwrap();
    let mut child = command(&dir, "sample -n 1e18 --seed 1 --format raw")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut pipe = child.stdout.take().unwrap().take(300 << 20);
    std::io::copy(&mut pipe, &mut std::io::sink()).unwrap();
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let peak_kib = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1).unwrap();
    assert!(peak_kib.parse::<u32>().unwrap() < 64 << 10);
    drop(pipe);
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn binary_never_goes_to_a_terminal() {
    // util-linux's `script` gives the command a terminal.
    let output =
        shell(&tempdir().unwrap(), "script -qec '\"$PROGRAM\" sample -n 9 --format raw' /dev/null");
    assert!(
        !output.status.success() && String::from_utf8(output.stdout).unwrap().contains("garble")
    );
}
