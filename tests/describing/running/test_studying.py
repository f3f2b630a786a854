"""A class is studied once, and alike from any source."""

import pickle

import pytest
from support import PREFIXES

from kg2text.describing.profile import peers
from kg2text.describing.running.job import Job
from kg2text.describing.selection.request import Request
from kg2text.graphs.readers.document import ReadOptions

MILLS = PREFIXES + "".join(f":Mill_{n} a :Mill ; :wheelWeightKg {n + 100} ; :keeper :Ana . " for n in range(20))


@pytest.mark.parametrize(("is_studied_first", "studies"), [(True, 0), (False, 1)])
def test_a_worker_is_sent_what_was_studied(write, monkeypatch, is_studied_first, studies):
    job = Job.of(write("mills.ttl", MILLS), Request(every_topic=True), ReadOptions())
    batch = next(job.tasks()).batch
    if is_studied_first:
        job.study(batch)
    sent, study, calls = pickle.loads(pickle.dumps(job)), peers.study, []
    monkeypatch.setattr(peers, "study", lambda *given, **more: calls.append(given) or study(*given, **more))
    facts = next(sent.select(batch)).selection.facts
    assert len(calls) == studies and "kilogram" in [getattr(fact.value, "unit", "") for fact in facts]
