"""The trained network as an ONNX graph."""

from pathlib import Path

import onnx
import torch

from kg2text.describing.profile.general.features import Graph
from kg2text.describing.profile.general.networks import Committee


def export(network: Committee, example: Graph, path: Path) -> None:
    any_size = torch.export.Dim.DYNAMIC
    inputs, shapes = tuple(map(torch.as_tensor, example)), ({0: any_size}, {0: any_size}, {1: any_size})
    model = torch.onnx.export(
        network.eval(), inputs, input_names=list(Graph._fields), dynamic_shapes=shapes
    ).model_proto
    onnx.helper.strip_doc_string(model)
    for node in model.graph.node:  # Stack traces, with the exporter's own paths.
        node.ClearField("metadata_props")
    onnx.save(model, path)
