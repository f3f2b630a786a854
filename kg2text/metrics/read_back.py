"""The facts read back: whether a question-answering model finds each triple in a text. It needs no reference."""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher

from kg2text.common.pretrained import loading
from kg2text.common.words import folded_words
from kg2text.graphs.graph import Entity, Example

JUDGE = "google/flan-t5-base"
_QUESTION = "{text}\n\nAccording to the text, what is the {predicate} of {subject}?"
_AT_ONCE, _LONGEST_ANSWER = 24, 12  # Questions; tokens.
_LEAST_LIKENESS = 0.5

Judge = Callable[[Sequence[str]], list[str]]


def facts_read_back(outputs: Sequence[str], examples: Sequence[Example], judge: Judge) -> float | None:
    """The percentage of triples for which `judge` answers with an object of that subject and predicate."""
    asked = [
        (_QUESTION.format(text=text, predicate=predicate, subject=subject), example.graph, subject, predicate)
        for text, example in zip(outputs, examples, strict=True)
        for subject, predicate, _ in example.graph.named_triples()
    ]
    questions = sorted({question for question, *_ in asked}, key=lambda question: (len(question), question))
    answers = dict(zip(questions, judge(questions), strict=True))
    right = sum(
        (subject, predicate, _meant(answers[question], graph.entities)) in graph.named_triples()
        for question, graph, subject, predicate in asked
    )
    return 100 * right / len(asked) if asked else None


def load_judge(name: str = JUDGE) -> Judge:
    """An encoder-decoder model that follows instructions, by its Hugging Face name or its folder."""
    with loading(name, "lm") as transformers:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        model = transformers.AutoModelForSeq2SeqLM.from_pretrained(name, trust_remote_code=False, use_safetensors=True)

    def judge(questions: Sequence[str]) -> list[str]:
        answers = []
        for start in range(0, len(questions), _AT_ONCE):
            batch = tokenizer(list(questions[start : start + _AT_ONCE]), return_tensors="pt", padding=True)
            written = model.generate(**batch, max_new_tokens=_LONGEST_ANSWER, do_sample=False)
            answers += tokenizer.batch_decode(written, skip_special_tokens=True)
        return answers

    return judge


def _meant(answer: str, entities: Sequence[Entity]) -> str | None:
    """The name of the entity that is most like the answer, if any is like it."""

    def likeness(entity: Entity) -> float:
        spellings = (entity.name, *entity.aliases)
        return max(SequenceMatcher(None, _in_any_order(answer), _in_any_order(each)).ratio() for each in spellings)

    nearest = max(entities, key=likeness)
    return nearest.name if likeness(nearest) >= _LEAST_LIKENESS else None


def _in_any_order(text: str) -> str:
    """So that a date matches however it is written."""
    return " ".join(sorted(folded_words(text)))
