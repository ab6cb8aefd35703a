"""NumPy's algorithms and our draws read one state."""

import copy
import gc
import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import gaussfill
import numpy as np
import pytest
from gaussfill import BitGenerator, Generator, default_rng

CLONES = [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]


class Mine(Generator):
    pass


def use(rng):
    """Touch every part of the state."""
    draws = [draw(3, dtype) for draw in (rng.standard_normal, rng.random) for dtype in "df"]
    draws += [rng.integers(9, size=99), rng.poisson(3.0, 99), rng.spawn(2)[1].random(1)]
    draws += [rng.bit_generator.seed_seq.spawn(1)[0].generate_state(1)]
    return [draw.tolist() for draw in draws], rng.parallel, rng.backend


def test_the_classes_are_numpys():
    rng = default_rng(1)
    assert isinstance(rng, np.random.Generator) and np.random.default_rng(rng) is rng
    assert isinstance(rng.bit_generator, np.random.BitGenerator)
    assert type(rng.bit_generator) is BitGenerator


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_both_kinds_of_method_take_turns_on_one_sequence(dtype):
    rng = default_rng(1)
    plain = np.random.Generator(rng.bit_generator)
    lengths = [1, 1, 31, 2, 32, 1, 33, 1, 34, 5, 289, 1, 290, 40_000, 40_000, 3, 1000]
    parts = [(rng if turn % 2 else plain).random(n, dtype) for turn, n in enumerate(lengths)]
    assert np.array_equal(np.concatenate(parts), default_rng(1).random(sum(lengths), dtype))
    assert rng.uniform_position(dtype) == sum(lengths)


def test_numpys_methods_never_shift_the_normals():
    rng = default_rng(1)
    rng.poisson(3.0, 100), rng.integers(9, size=100), rng.beta(2, 3, 100)
    assert rng.normal() == default_rng(1).normal()


def test_a_seek_overrides_words_that_were_lent():
    rng = default_rng(1)
    first = rng.bit_generator.random_raw(100)
    rng.seek_uniform(7)
    assert rng.bit_generator.random_raw() == first[7]


@pytest.mark.parametrize("interface", ["ctypes", "cffi"])
def test_which_sequence_each_c_function_reads(interface):
    rng, twin = default_rng(1), default_rng(1)
    c = getattr(rng.bit_generator, interface)
    assert c.next_double(c.state) == twin.random()
    assert (c.next_uint64(c.state) >> 11) / 2**53 == twin.random()
    assert (rng.bit_generator.random_raw() >> 11) / 2**53 == twin.random()
    assert (c.next_uint32(c.state) >> 8) / 2**24 == twin.random(dtype="f")
    assert rng.to_bytes() == twin.to_bytes()


def test_the_state_restores_everything_in_place():
    rng = Generator(1, parallel=False, backend=gaussfill.backends()[-1])
    use(rng)
    saved, expected = json.dumps(rng.bit_generator.state), use(rng)
    other = default_rng(2)
    plain = np.random.Generator(other.bit_generator)
    use(other)
    other.bit_generator.state = json.loads(saved)
    assert use(other) == expected
    assert plain.random() == rng.random()


def test_numpys_other_ways_to_a_state():
    rng, bits = default_rng(2), BitGenerator(3)
    rng.__setstate__(BitGenerator(1).state)
    bits.__setstate__(rng.bit_generator.__getstate__())
    legacy = np.random.RandomState(BitGenerator(4))
    legacy.set_state(np.random.RandomState(bits).get_state(legacy=False))
    assert rng.random() == legacy.random_sample() == default_rng(1).random()


def test_a_bad_state_changes_nothing():
    bits = BitGenerator(1)
    good, other = bits.state, BitGenerator(2).state
    for bad, exception in [
        (None, TypeError),
        (np.random.PCG64(1).state, ValueError),
        ({**other, "state": {**other["state"], "checkpoint": "00"}}, ValueError),
        ({**other, "state": {**other["state"], "spawned": -1}}, ValueError),
    ]:
        with pytest.raises(exception):
            bits.state = bad
    with pytest.raises(TypeError, match="only once"):
        bits.__init__(2)
    assert bits.state == good


def test_a_plain_numpy_generator_keeps_the_state_alive():
    plain = np.random.Generator(default_rng(1).bit_generator)
    gc.collect()
    others = default_rng(2).spawn(100)
    assert np.array_equal(plain.random(999), default_rng(1).random(999)) and others


@pytest.mark.parametrize("clone", CLONES)
def test_a_copy_keeps_everything(clone):
    rng = Mine(1, parallel=False, backend=gaussfill.backends()[-1])
    rng.note = "kept"
    use(rng)
    twin = clone(rng)
    assert (type(twin), twin.note, use(twin)) == (Mine, "kept", use(rng))
    assert use(Generator(clone(rng.bit_generator))) == use(rng)


def test_children_keep_the_class():
    rng = Mine(1)
    assert {type(x) for x in (rng.stream(1), *rng.spawn(1), Mine.from_bytes(rng.to_bytes()))} == {
        Mine
    }


def test_generators_that_share_a_state_still_do_after_pickling():
    rng = default_rng(1)
    first, second = pickle.loads(pickle.dumps([rng, Generator(rng)]))
    assert [first.normal(), second.normal()] == rng.normal(size=2).tolist()


def test_a_bit_generator_spawns_the_generators_children():
    rng = default_rng(1)
    children = [*rng.spawn(1), Generator(rng.bit_generator.spawn(1)[0]), *rng.spawn(1)]
    assert [x.to_bytes() for x in children] == [x.to_bytes() for x in default_rng(1).spawn(3)]


@pytest.mark.parametrize("kind", [np.random.PCG64, np.random.MT19937])
@pytest.mark.parametrize("wrap", [lambda bits: bits, np.random.Generator, np.random.RandomState])
def test_numpys_generators_give_up_four_words(kind, wrap):
    source, twin = wrap(kind(1)), kind(1)
    for _ in range(2):
        key = sum(twin.ctypes.next_uint64(twin.ctypes.state) << 64 * i for i in range(4))
        assert default_rng(source).to_bytes() == default_rng(key).to_bytes()


def test_our_own_are_shared():
    rng = Generator(1, parallel=False)
    for seed in (rng, rng.bit_generator, np.random.Generator(rng.bit_generator)):
        assert default_rng(seed).bit_generator is Generator(seed).bit_generator is rng.bit_generator
    assert rng.to_bytes() == default_rng(1).to_bytes() and not rng.parallel


def test_the_seed_sequence_comes_from_the_key():
    def child(rng):
        return tuple(rng.bit_generator.seed_seq.spawn(1)[0].generate_state(4))

    rng = default_rng()
    family = [rng, rng.stream(0), rng.stream(1), *rng.spawn(2), default_rng()]
    restored = [Generator.from_bytes(member.to_bytes()) for member in family]
    children = list(map(child, family))
    assert len(set(children)) == len(family) and children == list(map(child, restored))
    assert child(rng) != children[0]
    assert default_rng(rng.bit_generator.seed_seq.entropy).to_bytes() == rng.to_bytes()


def test_repr_tells_generators_apart():
    rng = default_rng(42)
    family = [rng, default_rng(42), rng.stream(1), rng.bit_generator]
    assert len(set(map(repr, family))) == 4 and "seed 42" in repr(rng)


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_threads_that_mix_both_kinds_of_method_get_each_value_once(dtype):
    rng, sizes = default_rng(1), [1, 100, 7, 40_000, 200_000, 1, 3000] * 40
    draws = [rng.random, np.random.Generator(rng.bit_generator).random] * 140
    with ThreadPoolExecutor(4) as pool:
        found = np.concatenate(list(pool.map(lambda draw, n: draw(n, dtype), draws, sizes)))
    assert np.array_equal(np.sort(found), np.sort(default_rng(1).random(sum(sizes), dtype)))
