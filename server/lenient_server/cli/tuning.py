"""Settings for a process that is ours alone."""

import gc
import os

from lenient_core.models.threads import BLAS_VARIABLES


def tune_process() -> None:
    # BLAS would start a thread for each core, in each worker, and a window is too small to share among them.
    os.environ.update(dict.fromkeys(BLAS_VARIABLES, "1"))
    # Parsing makes many objects and hardly any cycles, so frequent collections would find nothing.
    gc.set_threshold(20_000)
