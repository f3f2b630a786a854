"""The trained networks as ONNX graphs, each for one sketch."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import onnx
import torch
from torch import Tensor, nn

from kg2text.content.sketches import Form, Link, Point, Sketch
from kg2text.general.features import Features, Graphs
from kg2text.general.folder import CHOOSER, PLAN_START, PLAN_STEP, SELECTOR
from kg2text.general.networks import Networks
from kg2text.general.tokens import Token

_SKETCH = Sketch((Point(Form.LABELLED),) * 4, tuple(Link(0, "part", end) for end in (1, 2, 3)))
_VARYING = {"x": [0], "edge_index": [1], "links": [0], "sentences": [0, 1], "entries": [0], "selected": [0]}  # Axes.


class _Part(nn.Module):
    def __init__(self, networks: Networks, run: Callable[..., Any]) -> None:
        super().__init__()
        self.networks, self.run = networks, run

    def forward(self, *inputs: Tensor) -> Any:
        return self.run(*inputs)


def export(networks: Networks, folder: Path) -> None:
    features, anchor = Features.read(folder), networks.eval().planner.anchor

    def start_plan(*graphs: Tensor) -> tuple[Tensor, Tensor]:
        """The anchor's entries, and its state before `[START]`: the controller's two parts, and the history."""
        links = networks.planner.encoder(Graphs(*graphs))[Graphs(*graphs).links]
        start, end = anchor.markers.weight.chunk(2)
        entries, _ = anchor.bilstm.lstm(torch.cat([start, links, end])[None])
        return entries[0], torch.zeros(3, 1, anchor.channels)

    def step_plan(entries: Tensor, selected: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        chosen = selected[None] @ entries  # Eq. 13
        hidden, cell = anchor.controller(chosen, (state[0], state[1]))  # Eq. 12
        history = state[2] + chosen  # Eq. 15
        query = anchor.from_controller(torch.cat([hidden, history], dim=1))
        return anchor.edge_update(anchor.from_entry(entries), query), torch.stack([hidden, cell, history])  # Eq. 14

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
        for value in (*model.graph.value_info, *model.graph.output):  # What follows an LSTM has the example's length.
            value.type.tensor_type.ClearField("shape")
        onnx.save(model, folder / name)

    graphs = features.graphs([_SKETCH])._asdict()
    entries, state = start_plan(*map(torch.as_tensor, graphs.values()))
    write(SELECTOR, lambda *own: networks.selector(Graphs(*own)), graphs)
    write(PLAN_START, start_plan, graphs)
    write(PLAN_STEP, step_plan, {"entries": entries.detach(), "selected": torch.ones(len(entries)), "state": state})
    write(CHOOSER, choose, {"sentences": features.sentences([(Token("is"),) * 4] * 2)} | graphs)
