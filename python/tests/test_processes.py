"""Exits, forks and short memory, each in an interpreter of its own."""

import os
import subprocess
import sys
import textwrap

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses fork and /proc")

PRELUDE = """
import os, signal, threading, time, warnings
import gaussfill, numpy as np
rng = gaussfill.default_rng(1)

def loop(job, threads):
    def forever():
        while True:
            job()
    for _ in range(threads):
        threading.Thread(target=forever, daemon=True).start()
"""


def run(program, **environment):
    command = [sys.executable, "-c", PRELUDE + textwrap.dedent(program)]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"} | environment
    result = subprocess.run(
        command, check=False, env=environment, capture_output=True, text=True, timeout=100
    )
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout.split()


@pytest.mark.parametrize(
    "call",
    [
        "rng.normal(np.zeros(100_000, 'f4'), 1)",
        "rng.normal(np.zeros(100_000, 'i4'), 1)",
        "rng.normal(x, 1, out=x)",
        "rng.normal(Slow())",
        "rng.normal(size=Slow())",
        "rng.normal(out=Slow())",
        "rng.stream(Slow())",
        "rng.add_normal(np.ma.masked_less(x, 0))",
        "rng.multivariate_normal(x[:300], np.eye(300, dtype='f4'), 100)",
        "rng.keyed_normal(np.arange(100_000, dtype='i2') & 255, Slow())",
        "gaussfill.inverse_cdf(x[::2])",
        "(rng.poisson(3, 100_000), rng.random())",
    ],
)
def test_daemon_threads_do_not_abort_the_exit(call):
    run(f"""
        x = np.ones(100_000)
        class Slow:
            def __array__(self, *_, **__):
                return time.sleep(0.001) or x
            def __index__(self):
                return time.sleep(0.001) or 1
        class Lingering:
            # The threads wake while the interpreter is finalising.
            def __del__(self, sleep=time.sleep):
                sleep(0.05)
        import sys
        sys.modules["lingering"] = Lingering()
        {call}
        loop(lambda: {call}, 3)
        time.sleep(0.02)
    """)


@pytest.mark.parametrize(
    "call",
    [
        "rng.multivariate_normal(np.zeros(4000), np.eye(4000))",
        "rng.multivariate_normal(np.zeros(4000), np.eye(4000), dtype='f4', check_valid='ignore')",
        "rng.spawn(10**6)",
        "rng.bit_generator.spawn(10**6)",
        "rng.normal(size=10**8)",
    ],
)
def test_short_memory_is_a_memory_error(call):
    printed = run(f"""
        import resource
        before = rng.bit_generator.state
        used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + (200 << 20),) * 2)
        try:
            {call}
        except MemoryError:
            print(rng.bit_generator.state == before)
    """)
    assert printed == ["True"]


def test_a_child_draws_though_other_threads_were_drawing():
    run("""
        warnings.simplefilter("ignore", DeprecationWarning)
        loop(lambda: rng.bit_generator.random_raw(100_000), 1)
        loop(lambda: (rng.integers(9, size=100_000), rng.random(), rng.normal(size=10**6)), 1)
        for _ in range(40):
            time.sleep(0.001)
            if not (child := os.fork()):
                signal.alarm(20)
                rng.poisson(3, 100), rng.normal(), rng.spawn(1)
                twin = gaussfill.Generator.from_bytes(rng.to_bytes())
                os._exit(not np.array_equal(rng.random(999), twin.random(999)))
            assert os.waitpid(child, 0)[1] == 0
    """)


THREADS = "len(os.listdir('/proc/self/task'))"


def test_the_thread_limit():
    printed = run(
        f"""
        for limit in (1, 3, None):
            gaussfill.set_thread_limit(limit)
            # Parameters that broadcast are shared between threads too.
            rng.uniform(0, np.ones(4), (2**20, 4))
            print(gaussfill.thread_limit(), {THREADS})
        """,
        RAYON_NUM_THREADS="5",
    )
    assert printed == ["1", "1", "3", "3", "5", "5"]


def test_a_fork_after_a_large_fill_finds_one_thread():
    """From 3.12 on, Python warns otherwise."""
    printed = run(
        f"""
        warnings.simplefilter("always")
        for _ in range(20):
            rng.standard_normal(2**21)
            during = {THREADS}
            if not os.fork():
                os._exit(0)
            print(during, {THREADS})
            os.wait()
        """,
        RAYON_NUM_THREADS="3",
    )
    assert printed == ["3", "1"] * 20
