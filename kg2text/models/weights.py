"""Which of a network's weights a file holds. The rest are borrowed: building the network brings them again."""

import hashlib
from collections.abc import Callable, Collection, Mapping

import torch
from torch import Tensor, nn

from kg2text.common.errors import InputError

_BORROWED = "borrowed"  # In a file, a digest of the weights that it leaves out.
_VALUES_DIGESTED = 4096  # Of each weight, evenly spread. A base model may have billions.


def borrowed_names(network: nn.Module, rebuild: Callable[[], nn.Module] | None = None) -> frozenset[str]:
    """The frozen weights; with `rebuild`, those that it makes the same, as it does not a frozen random projection."""
    frozen = {name: w for name, w in network.named_parameters(remove_duplicate=False) if not w.requires_grad}
    if not frozen or rebuild is None:
        return frozenset(frozen)
    with torch.random.fork_rng(devices=[]):
        torch.default_generator.seed()
        again = rebuild().state_dict()
    return frozenset(name for name, w in frozen.items() if name in again and torch.equal(w.cpu(), again[name].cpu()))


def weights_of(network: nn.Module, borrowed: Collection[str] = ()) -> dict[str, Tensor]:
    """A copy of the weights on the CPU, with each shared one once, and a digest in place of those `borrowed`."""
    state = _distinct(network)
    own = {name: value.to("cpu", copy=True).contiguous() for name, value in state.items() if name not in borrowed}
    return own | ({_BORROWED: _digest(state, state.keys() - own.keys())} if borrowed else {})


def restore(network: nn.Module, weights: Mapping[str, Tensor]) -> None:
    """Load what `weights_of` gave. Raises a `RuntimeError`, as torch does, if it is of another network."""
    own = {name: value for name, value in weights.items() if name != _BORROWED}
    state = _distinct(network)
    if unknown := network.load_state_dict(own, strict=False).unexpected_keys:
        raise RuntimeError(f"the model has no weight {unknown[0]}")
    lacking = state.keys() - own.keys()
    if lacking and _BORROWED not in weights:
        raise RuntimeError(f"the weight {min(lacking)} is missing")
    if _BORROWED in weights and not torch.equal(_digest(state, lacking), weights[_BORROWED]):
        raise InputError("its pretrained weights are not those that it was trained with; restore that base model")


def _distinct(network: nn.Module) -> dict[str, Tensor]:
    """`state_dict`, without a weight's second names."""
    every_name = dict(network.named_parameters(remove_duplicate=False)).keys()
    aliases = every_name - dict(network.named_parameters()).keys()
    return {name: value for name, value in network.state_dict().items() if name not in aliases}


def _digest(state: Mapping[str, Tensor], names: Collection[str]) -> Tensor:
    digest = hashlib.sha256()
    for name in sorted(names):
        values = state[name].flatten()
        some = values[:: len(values) // _VALUES_DIGESTED + 1].cpu()
        digest.update(some.bfloat16().float().numpy().tobytes())  # The same in either precision.
    return torch.tensor(list(digest.digest()), dtype=torch.uint8)
