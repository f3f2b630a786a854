"""Two measures of faithfulness that share no code with `describe`."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher

from kg2text.graphs import Example

JUDGE = "google/flan-t5-base"
_ANSWERS: dict[str, str] = {}  # Two systems often write the same short text.


def _words(text: str) -> list[str]:
    letters = (letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    return re.findall(r"\w+", "".join(letters).lower())


def dropped_and_invented(text: str, example: Example) -> tuple[list[str], list[str]]:
    """The entities that `text` does not name in full, and its numbers and names that the graph lacks."""
    names = [entity.name for entity in example.graph.entities]
    dropped = [name for name in names if name.lower() not in text.lower()]
    given = set(_words(" ".join(example.graph.phrases())))
    marked = re.findall(r"(?<![\w'’])(?<!^)(?<![.”] )[A-Z]\w*|\b\d\w*", text)
    return dropped, [word for word in marked if not given.issuperset(_words(word))]


def read_back(texts: Sequence[str], examples: Sequence[Example]) -> float:
    """The percentage of facts that a question-answering model finds in the texts.

    Its answer is matched to the graph's nearest entity, which must be an object of that subject and predicate.
    """
    import torch
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(JUDGE), AutoModelForSeq2SeqLM.from_pretrained(JUDGE).eval()
    questions = [
        (f"{text}\n\nAccording to the text, what is the {predicate} of {subject}?", example, subject, predicate)
        for text, example in zip(texts, examples, strict=True)
        for subject, predicate, _ in example.graph.named_triples()
    ]
    new = sorted({question[0] for question in questions} - _ANSWERS.keys(), key=lambda text: (len(text), text))
    for start in range(0, len(new), 24):
        batch = new[start : start + 24]
        with torch.inference_mode():
            written = model.generate(**tokenizer(batch, return_tensors="pt", padding=True), max_new_tokens=12)
        _ANSWERS.update(zip(batch, tokenizer.batch_decode(written, skip_special_tokens=True), strict=True))
    right = 0
    for question, example, subject, predicate in questions:
        likeness = {
            each.name: _likeness(_ANSWERS[question], (each.name, *each.aliases)) for each in example.graph.entities
        }
        right += (subject, predicate, max(likeness, key=likeness.__getitem__)) in example.graph.named_triples()
    return 100 * right / len(questions)


def _likeness(answer: str, spellings: Sequence[str]) -> float:
    """Words are sorted, so that a date matches in any order."""
    return max(
        SequenceMatcher(None, *(" ".join(sorted(_words(each))) for each in (answer, name))).ratio()
        for name in spellings
    )
