"""The installed NumPy's own tests of its Generator, run on ours.

Many of them pin the values of MT19937. A line counts as such only if it fails too when
NumPy's own Generator is given another of NumPy's bit generators.
"""

import functools
import inspect
import traceback
from unittest import mock

import gaussfill
import numpy as np
import pytest
from numpy.random.tests import test_generator_mt19937 as main
from numpy.random.tests import test_smoke as smoke

# Each is a row of the table in docs/python.md.
DIFFERENCES = {
    "test_output_fill_error": "a strided out is filled",
    "test_seed_array": "the seeds 1 and [1] differ",
    "test_noninstantized_bitgen": "Generator takes any seed, so a class is a TypeError",
    "test_c_contig_req_out": "a Fortran-order out is filled by index",
    "test_multivariate_normal": "an indefinite covariance raises, and does not only warn",
    **{
        f"test_{name}_0": "a parameter of -0.0 counts as 0"
        for name in ("normal", "lognormal", "exponential", "gamma", "standard_gamma")
    },
}
INTERNALS = {
    "test_legacy_pickle": "opens a pickle of PCG64",
    "test_typical_cases": "allows 2.4 standard errors, which suits the values of MT19937",
}
COMPARISONS = ["assert_allclose", "assert_array_almost_equal", "assert_array_equal", "assert_equal"]


def failures(test, generator, bit_generator):
    """Run a test on these classes, past any unequal values. Return its exceptions, by line."""
    found = {}

    def noting(function, caught):
        def call(*arguments, **keywords):
            try:
                function(*arguments, **keywords)
            except caught as error:
                frames = traceback.extract_stack() + traceback.extract_tb(error.__traceback__)
                lines = [x.lineno for x in frames if x.filename in (main.__file__, smoke.__file__)]
                found[(type(error), *lines)] = error

        return call

    classes = {"Generator": generator, "MT19937": bit_generator}
    lenient = {name: noting(getattr(main, name), AssertionError) for name in COMPARISONS}
    with (
        mock.patch.multiple(main, random=generator(bit_generator(1)), **classes, **lenient),
        mock.patch.multiple(smoke, **classes),
    ):
        noting(test, (Exception, pytest.fail.Exception))()
    return found


def adapt(test):
    @functools.wraps(test)
    def adapted(*arguments, **keywords):
        bound = functools.partial(test, *arguments, **keywords)
        ours = failures(bound, gaussfill.Generator, gaussfill.BitGenerator)
        if not ours:
            return
        if reason := (DIFFERENCES | INTERNALS).get(test.__name__):
            pytest.xfail(reason)
        # Several, since one may hit a pinned small integer by chance.
        for control in (np.random.SFC64, np.random.PCG64, np.random.Philox):
            for place in failures(bound, np.random.Generator, control):
                ours.pop(place, None)
            if not ours:
                pytest.xfail("pins the values or internals of MT19937")
        raise next(iter(ours.values()))

    return adapted


def adapt_class(original):
    tests = inspect.getmembers(original, inspect.isfunction)
    adapted = {name: adapt(test) for name, test in tests if name.startswith("test")}
    return type(original.__name__, (original,), adapted)


endpoint = main.endpoint
TestSmoke = adapt_class(smoke.TestMT19937)
for name, member in vars(main).items():
    if name.startswith(("Test", "test_")):
        globals()[name] = adapt_class(member) if inspect.isclass(member) else adapt(member)
