"""Settings for a process that is ours alone."""

import atexit
import gc
import os
import sys

from lenient_core.models.threads import BLAS_VARIABLES

_INPUTS_PER_LOOK = 300
# A full collection walks all the libraries' symbols, so it waits until the heap has grown by this factor.
_GROWTH = 1.25
_blocks_kept = 0


def tune_process() -> None:
    # BLAS would start a thread for each core, in each worker, and a window is too small to share among them.
    os.environ.update(dict.fromkeys(BLAS_VARIABLES, "1"))
    # A collection in the middle of an input would walk its trees again and again, and free nothing.
    gc.set_threshold(1_000_000)
    # Python would walk and free them all once more as it ends.
    atexit.register(gc.freeze)


def collect_garbage() -> None:
    """Call it between inputs, so that each one's cycles are walked once. Now and then it walks all."""
    global _blocks_kept
    gc.collect(0)
    if gc.get_count()[1] % _INPUTS_PER_LOOK == 0 and sys.getallocatedblocks() > _GROWTH * _blocks_kept:
        gc.collect()
        _blocks_kept = sys.getallocatedblocks()
