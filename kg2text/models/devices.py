"""Where a model runs, in what precision, and how much memory it takes there."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from copy import copy
from itertools import accumulate

import torch
import torch.utils.deterministic
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch_geometric.data import Data

from kg2text.common.errors import InputError


def choose_device(name: str | None) -> torch.device:
    """The device that `--device` names; by default a GPU if there is one."""
    name = name or ("cuda" if torch.cuda.is_available() else "cpu")
    if name == "cuda" and "LOCAL_RANK" in os.environ:  # Or each of a launcher's processes would open the first GPU.
        name = f"cuda:{os.environ['LOCAL_RANK']}"
    try:
        return torch.zeros(1, device=name).cpu().to(name).device
    except (AssertionError, ImportError, RuntimeError):
        raise InputError(f"device {name!r} is not available here; try --device cpu") from None


def on_device(batch: Data, device: torch.device) -> Data:
    """A copy of `batch` on `device`, whose `on_host()` is the original. It goes beside the work that is queued."""
    if device.type == "cpu":
        return batch.to(device)
    moved = copy(batch)
    for name, value in batch.items():
        if isinstance(value, Data):
            moved[name] = on_device(value, device)
        elif isinstance(value, torch.Tensor):
            moved[name] = value.to(device, non_blocking=True)
    moved._host = batch
    return moved


@contextmanager
def repeatable(device: torch.device, wanted: bool) -> Iterator[None]:
    """Kernels that add in a fixed order, so that a run gives the same weights again. A CPU's always do."""
    if device.type != "cuda" or not wanted or torch.are_deterministic_algorithms_enabled():
        yield
        return
    os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")
    # A user's layer with no such kernel should train, with a warning. Fused attention would then only warn too.
    torch.use_deterministic_algorithms(True, warn_only=True)
    torch.utils.deterministic.fill_uninitialized_memory = False  # type: ignore[attr-defined]
    try:
        with sdpa_kernel(SDPBackend.MATH):
            yield
    finally:
        torch.use_deterministic_algorithms(False)
        torch.utils.deterministic.fill_uninitialized_memory = True  # type: ignore[attr-defined]


@contextmanager
def autocast(device: torch.device, precision: str) -> Iterator[None]:
    """`auto` is bfloat16 on a GPU that has it natively. Emulated, as on most CPUs, it is many times slower."""
    is_native = device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
    is_reduced = precision == "bfloat16" or (precision == "auto" and is_native)
    # On a CPU, the backward pass of fused attention takes ten times as long in bfloat16 as the plain one.
    attention = sdpa_kernel(SDPBackend.MATH) if is_reduced and device.type == "cpu" else nullcontext()
    with torch.autocast(device.type, torch.bfloat16, is_reduced), attention:
        yield


def peak_allocation(work: Callable[[], object], device: torch.device) -> int:
    """The most bytes that the tensors made by `work` hold at once."""
    if device.type == "cuda":
        torch.cuda.reset_peak_memory_stats(device)
        before = torch.cuda.memory_allocated(device)
        work()
        return torch.cuda.max_memory_allocated(device) - before
    os.environ.setdefault("KINETO_LOG_LEVEL", "6")  # Or the profiler announces its start and stop.
    with torch.autograd.profiler.profile(profile_memory=True) as profile:
        work()
    events = sorted(profile.kineto_results.events(), key=lambda event: event.start_ns())
    return max(accumulate((event.nbytes() for event in events if event.name() == "[memory]"), initial=0))


@contextmanager
def when_out_of_memory(advice: str) -> Iterator[None]:
    try:
        yield
    except (MemoryError, RuntimeError) as error:
        # The CPU's allocator has no exception class of its own.
        if isinstance(error, MemoryError | torch.OutOfMemoryError) or "DefaultCPUAllocator" in str(error):
            raise InputError(f"out of memory; {advice}") from None
        raise
