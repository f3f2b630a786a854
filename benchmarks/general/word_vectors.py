"""A vector for each English word that SmolLM2 has as one token: words that it holds alike get like ones."""

from pathlib import Path

import safetensors.numpy
import torch
from torch_geometric.nn.conv.gcn_conv import gcn_norm
from torch_geometric.utils import to_undirected
from transformers import AutoModelForCausalLM, AutoTokenizer

from kg2text.common.files import write_atomically
from kg2text.describing.profile.general.features import WORD_WIDTH
from kg2text.describing.profile.general.folder import VECTORS, WORDS

_MODEL, _REVISION = "HuggingFaceTB/SmolLM2-135M-Instruct", "12fd25f77366fa6b3b4b768ec3050bf629380bac"  # Apache-2.0
_SPACE = "Ġ"  # How a byte-level tokenizer spells it.
_SENSE_WIDTH, _NEIGHBOURS, _STEPS = 56, 24, 6


def _smoothed(table: torch.Tensor) -> torch.Tensor:
    """Random vectors, smoothed over the graph of nearest words. PCA alone keeps how common a word is, not its sense."""
    nearest = torch.cat([(rows @ table.T).topk(_NEIGHBOURS).indices for rows in table.split(1024)])
    edges = torch.stack([torch.arange(len(table)).repeat_interleave(_NEIGHBOURS), nearest.flatten()])
    edges, weights = gcn_norm(to_undirected(edges))
    graph = torch.sparse_coo_tensor(edges, weights, check_invariants=True).coalesce().to_sparse_csr()
    vectors = torch.randn(len(table), _SENSE_WIDTH, generator=torch.Generator().manual_seed(0))
    for _ in range(_STEPS):
        vectors = torch.linalg.qr(graph @ vectors).Q
    return vectors


def write_word_vectors(folder: Path) -> None:
    tokens = AutoTokenizer.from_pretrained(_MODEL, revision=_REVISION).get_vocab()
    model = AutoModelForCausalLM.from_pretrained(_MODEL, revision=_REVISION)
    starting = {token[1:]: number for token, number in tokens.items() if token.startswith(_SPACE)}
    words = sorted(word for word in starting if word.isascii() and word.isalpha() and word.islower())
    table = model.get_input_embeddings().weight.detach().float()[[starting[word] for word in words]]
    table = torch.nn.functional.normalize(table - table.mean(0))
    # The main axes tell near words apart.
    axes = torch.linalg.eigh(table.T @ table).eigenvectors[:, _SENSE_WIDTH - WORD_WIDTH :]
    parts = _smoothed(table), table @ axes
    vectors = torch.cat([torch.nn.functional.normalize(each) * each.size(1) ** 0.5 / 2 for each in parts], dim=1)
    write_atomically(folder / WORDS, "\n".join(words) + "\n")
    write_atomically(folder / VECTORS, safetensors.numpy.save({"vectors": vectors.half().contiguous().numpy()}))
