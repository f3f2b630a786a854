"""A run's figures in TensorBoard, Weights & Biases, MLflow or any other of Accelerate's trackers."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict

from accelerate import Accelerator
from accelerate.tracking import LOGGER_TYPE_TO_CLASS, get_available_trackers

from kg2text.common.errors import InputError
from kg2text.models.config import Config

LOGS = "logs"  # In a model folder, for the trackers that write files.


def trackers_of(config: Config) -> list[str]:
    names, installed = config.trackers.lower().replace(",", " ").split(), list(map(str, get_available_trackers()))
    for name in names:
        if name not in LOGGER_TYPE_TO_CLASS:
            raise InputError(f"unknown tracker {name!r}; choose among {', '.join(LOGGER_TYPE_TO_CLASS)}")
        if name not in installed:
            raise InputError(f"the tracker {name} is not installed; install it, or leave it out of trackers")
    # One that cannot log in must fail before another has written in the model's folder.
    return sorted(names, key=lambda name: LOGGER_TYPE_TO_CLASS[name].requires_logging_directory)


@contextmanager
def tracking(accelerator: Accelerator, config: Config) -> Iterator[None]:
    """Within it, `accelerator.log` reaches the trackers."""
    try:
        accelerator.init_trackers("kg2text", asdict(config))
    except Exception as error:  # Each has its own, for a missing login or server.
        raise InputError(f"a tracker cannot start ({' '.join(str(error).split())[:200]})") from None
    try:
        yield
    finally:
        # Not `end_training`, which would also end the process group that a later run needs.
        for tracker in accelerator.trackers:
            tracker.finish()
