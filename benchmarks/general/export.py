"""The trained networks as ONNX graphs, each for one sketch."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import onnx
import torch
from torch import Tensor, nn

from kg2text.describing.profile.general.features import Features, Graphs
from kg2text.describing.profile.general.folder import CHOOSER, SELECTOR
from kg2text.describing.profile.general.networks import Networks
from kg2text.describing.profile.sketches import Form, Link, Point, Sketch, Token

_SKETCH = Sketch((Point(Form.LABELLED),) * 4, tuple(Link(0, "part", end) for end in (1, 2, 3)))
_VARYING = {"x": [0], "edge_index": [1], "links": [0], "sentences": [0, 1]}  # Axes.


class _Part(nn.Module):
    def __init__(self, networks: Networks, run: Callable[..., Any]) -> None:
        super().__init__()
        self.networks, self.run = networks, run

    def forward(self, *inputs: Tensor) -> Any:
        return self.run(*inputs)


def export(networks: Networks, folder: Path) -> None:
    features, networks = Features.read(folder), networks.eval()

    def choose(sentences: Tensor, *graphs: Tensor) -> Tensor:
        return networks.chooser(Graphs(*graphs), sentences, [0])

    def write(name: str, run: Callable[..., Any], inputs: Mapping[str, Any]) -> None:
        examples = tuple(map(torch.as_tensor, inputs.values()))
        varying = tuple(dict.fromkeys(_VARYING.get(name, ()), torch.export.Dim.DYNAMIC) for name in inputs)
        part = _Part(networks, run).eval()
        model = torch.onnx.export(part, examples, input_names=list(inputs), dynamic_shapes=(varying,)).model_proto
        onnx.helper.strip_doc_string(model)
        for node in model.graph.node:  # Stack traces, with the exporter's own paths.
            node.ClearField("metadata_props")
        onnx.save(model, folder / name)

    graphs = features.graphs([_SKETCH])._asdict()
    write(SELECTOR, lambda *own: networks.selector(Graphs(*own)), graphs)
    write(CHOOSER, choose, {"sentences": features.sentences([(Token("is"),) * 4] * 2)} | graphs)
