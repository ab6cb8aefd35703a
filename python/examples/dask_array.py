"""Builds one array of normals on Dask worker processes, bit for bit the single-process one.

Each chunk seeks to its own place in the sequence, so the chunking does not matter. To go beyond
one machine, connect the client to your own cluster.
"""

from typing import Any

import dask.array as da
import gaussfill
import numpy as np
from dask.distributed import Client, LocalCluster
from numpy.typing import NDArray

SEED = 42
ROWS, COLUMNS = 4001, 1003


def rows_of_normals(block_info: dict[None, dict[str, Any]]) -> NDArray[np.float64]:
    first_row, end_row = map(int, block_info[None]["array-location"][0])
    # Dask already keeps every core busy.
    rng = gaussfill.Generator(SEED, parallel=False)
    rng.seek_normal(first_row * COLUMNS)
    return rng.standard_normal((end_row - first_row, COLUMNS))


def main() -> None:
    expected = gaussfill.default_rng(SEED).standard_normal((ROWS, COLUMNS))
    cluster = LocalCluster(n_workers=2, processes=True, dashboard_address=None)
    with cluster, Client(cluster):
        for rows_per_chunk in (137, 1000, ROWS):
            chunks = da.empty((ROWS, COLUMNS), chunks=(rows_per_chunk, COLUMNS)).chunks
            array = da.map_blocks(rows_of_normals, chunks=chunks, meta=np.empty((0, 0)))
            assert np.array_equal(array.compute(), expected)
            print(f"{array.npartitions} chunks: the same bits as one process")


if __name__ == "__main__":
    main()
