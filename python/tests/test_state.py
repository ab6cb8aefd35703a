"""Seeds, children, pickles, threads and processes."""

import copy
import multiprocessing
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import gaussfill
import numpy as np
import pytest
from gaussfill import Generator, default_rng

LARGE = 1 << 20
# Generator(42, parallel=False), after standard_normal(3) and spawn(2). It must always open.
STORED_PICKLE = bytes.fromhex(
    "8004957c000000000000008c09676175737366696c6c948c0947656e657261746f729493944b00859452942843"
    "506761757373666c012a0000000000000000000000000000000000000000000000000000000000000003000000"
    "00000000000000000000000000000000000000000000000000000000b4db26d23ac623ec944b02894e7494622e"
)


def test_every_seed_bit_counts():
    seeds = [0, *(1 << bit for bit in range(600)), *(2**600 + (1 << bit) for bit in range(600))]
    seeds += [np.random.SeedSequence(1), *np.random.SeedSequence(1).spawn(3), None, None]
    assert len({default_rng(seed).to_bytes() for seed in seeds}) == len(seeds)


def test_a_generator_passes_through():
    rng = default_rng()
    assert default_rng(rng) is rng


def test_spawned_children_are_new_and_never_streams():
    rng = default_rng(1)
    family = [rng, *rng.spawn(50), *rng.spawn(50), *map(rng.stream, range(100))]
    assert len({child.random() for child in family}) == len(family)


def test_an_impossible_spawn_raises_at_once():
    with pytest.raises(MemoryError):
        default_rng(1).spawn(10**13)


def test_a_stored_pickle_opens():
    stored, rng = pickle.loads(STORED_PICKLE), default_rng(42)
    assert stored.standard_normal() == rng.standard_normal(4)[3]
    assert stored.spawn(1)[0].random() == rng.spawn(3)[2].random()
    assert not stored.parallel


def test_the_first_releases_pickle_file_opens():
    # Written by commit b7f8570, with the values that the generator went on to give there.
    stored = pickle.loads(Path(__file__).with_name("b7f8570.pickle").read_bytes())
    rng = stored["rng"]
    assert type(rng) is Generator and stored["again"] is rng and not rng.parallel
    assert rng.backend == ("sse2" if "sse2" in gaussfill.backends() else gaussfill.backends()[0])
    draws = [draw(None, dtype) for draw in (rng.standard_normal, rng.random) for dtype in "df"]
    assert [*draws, rng.spawn(1)[0].random()] == stored["next"]
    assert stored["plain"].bit_generator.state == default_rng(42).bit_generator.state


def test_a_checkpoint_may_be_any_bytes_like_object():
    saved = default_rng(1).to_bytes()
    assert Generator.from_bytes(memoryview(bytearray(saved))).to_bytes() == saved


@pytest.mark.parametrize("number", [-1, 2**64])
@pytest.mark.parametrize("method", ["stream", "seek_normal", "seek_uniform"])
def test_ids_and_indices_out_of_range(method, number):
    with pytest.raises(ValueError, match=str(number)):
        getattr(default_rng(1), method)(number)


def test_damaged_checkpoints_raise():
    with pytest.raises(ValueError, match="damaged"):
        Generator.from_bytes(default_rng(1).to_bytes()[:-8] + bytes(8))


def test_threads_that_share_a_generator_get_each_value_once():
    rng, sizes = default_rng(1), [1, 100, 40_000, 200_000] * 20
    with ThreadPoolExecutor(4) as pool:
        found = np.concatenate(list(pool.map(rng.standard_normal, sizes)))
    assert np.array_equal(np.sort(found), np.sort(default_rng(1).standard_normal(sum(sizes))))


def test_a_large_fill_releases_the_gil():
    rng, out = Generator(1, parallel=False), np.empty(1 << 24)
    go, ran = threading.Event(), threading.Event()
    interval = sys.getswitchinterval()
    # With no forced switches, the other thread runs only if a fill lets it.
    sys.setswitchinterval(1000)
    try:
        threading.Thread(target=lambda: go.wait() and ran.set()).start()
        go.set()
        assert any(rng.standard_normal(out=out) is out and ran.is_set() for _ in range(500))
    finally:
        sys.setswitchinterval(interval)


def in_worker(rng):
    unseeded = np.empty(LARGE)
    gaussfill.fill_normal(unseeded)
    return rng.standard_normal(LARGE)[-1], unseeded[0]


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_multiprocessing(method):
    children = default_rng(1).spawn(4)
    here = [in_worker(copy.copy(child)) for child in children]
    with multiprocessing.get_context(method).Pool(2, maxtasksperchild=1) as pool:
        there = pool.map(in_worker, children, chunksize=1)
    assert [seeded for seeded, _ in there] == [seeded for seeded, _ in here]
    assert len({unseeded for _, unseeded in here + there}) == 8
