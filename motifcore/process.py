"""Settings for a process that motifcore itself starts. The library changes none of its host's."""

import atexit
import gc
import os
import signal
import sys

# Our matrices are too small for BLAS threads, which would slow start-up and escape --threads.
BLAS_THREADS = ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
OBJECTS_BETWEEN_COLLECTIONS = 20_000


def prepare_process() -> None:
    """Call it before NumPy is imported."""
    os.environ.update(dict.fromkeys(BLAS_THREADS, "1"))
    # A scheduler's polite kill unwinds like Ctrl-C, so that temporary files are removed.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    # Searching the imported modules for garbage, as they load and at exit, is much of a short job.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
