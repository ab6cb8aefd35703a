"""What `help()` and a type checker show."""

import doctest
import inspect
import re
from pathlib import Path

import gaussfill
import numpy as np
import pytest

CLASSES = [gaussfill.Generator, gaussfill._native.Draws, gaussfill.BitGenerator]
PUBLIC = {"gaussfill": gaussfill} | {
    name: getattr(gaussfill, name) for name in gaussfill.__all__ if name != "__version__"
}
PUBLIC |= {
    f"{owner.__name__}.{name}": member
    for owner in CLASSES
    for name, member in vars(owner).items()
    if not name.startswith("_") and name != "lock"
}


@pytest.mark.parametrize("name", PUBLIC)
def test_each_docstring_has_an_example_that_works(name):
    names = {"gaussfill": gaussfill, "np": np}
    test = doctest.DocTestParser().get_doctest(inspect.getdoc(PUBLIC[name]), names, name, None, 0)
    assert test.examples and not doctest.DocTestRunner().run(test).failed


@pytest.mark.parametrize("name", [name for name in PUBLIC if callable(PUBLIC[name])])
def test_signatures_show_their_defaults(name):
    assert "Ellipsis" not in str(inspect.signature(PUBLIC[name]))


def test_the_signature_of_normal():
    expected = "(loc=0.0, scale=1.0, size=None, *, dtype=None, out=None)"
    assert str(inspect.signature(gaussfill.default_rng().normal)) == expected


def test_the_manuals_examples_run():
    manual = (Path(__file__).parents[2] / "docs" / "python.md").read_text()
    examples = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    assert examples
    exec("\n".join(examples), {})  # noqa: S102
