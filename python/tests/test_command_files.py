"""NumPy loads what the command writes."""

import subprocess
from pathlib import Path

import gaussfill
import numpy as np
import pytest


@pytest.mark.parametrize("count", [0, 1001])
@pytest.mark.parametrize("bits", [32, 64])
def test_npy(tmp_path, bits, count):
    path = tmp_path / "values.npy"
    options = f"sample -n {count} --seed 3 --mean -1 --std 2 --dtype f{bits}".split()
    command = ["cargo", "run", "--quiet", "--release", "-p", "gaussfill-cli", "--"]
    subprocess.run([*command, *options, "-o", path], cwd=Path(__file__).parent, check=True)
    expected = gaussfill.default_rng(3).normal(-1, 2, count, dtype=f"float{bits}")
    np.testing.assert_array_equal(np.load(path), expected, strict=True)
