"""The trained network, in ONNX Runtime, since importing torch takes seconds."""

from collections.abc import Sequence
from functools import cache

import onnxruntime

from kg2text.describing.profile.evidence import Evidence, Opinion, Role, Verdict
from kg2text.describing.profile.general.features import THING_KINDS, Features, Floats
from kg2text.describing.profile.general.folder import FOLDER, NETWORK


@cache
def _loaded() -> tuple[Features, onnxruntime.InferenceSession]:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # A run is too short to share.
    return Features.read(FOLDER), onnxruntime.InferenceSession(
        FOLDER / NETWORK, options, providers=["CPUExecutionProvider"]
    )


def verdict_on(evidence: Evidence) -> Verdict:
    features, session = _loaded()
    return verdict_of(session.run(None, features.graph(evidence)._asdict()))


def verdict_of(answers: Sequence[Floats]) -> Verdict:
    """From what `Committee` gives. They are rounded, so that no choice hangs on the order of a sum."""
    roles, ranks, cases, kinds = (each.round(3).tolist() for each in answers)
    paths = [
        Opinion(dict(zip(Role, own, strict=True)), rank, case)
        for own, rank, case in zip(roles, ranks, cases, strict=True)
    ]
    return Verdict(paths[1:], dict(zip(THING_KINDS, kinds[0], strict=True)))
