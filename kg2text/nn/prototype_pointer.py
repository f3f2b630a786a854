"""Attention to the words of retrieved sentences, as a second opinion on the next action."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import torch
from torch import Tensor, nn

from kg2text.nn.layer import Layer
from kg2text.nn.rows import Rows, shared

NO_NAME, OTHER_NAME = -1, -2  # In place of a copy action: there is no name, or it is not one of this graph's.
_LONGEST_MATCH = 4
_OUTLOOKS = 4  # A word's next name is absent, foreign, still owed, or said already.


class PrototypeWords(NamedTuple):
    """Retrieved sentences, end to end, in the actions of the graph that they guide. Each is `[graphs, words]`.

    Attributes:
        action: What the word writes.
        kind: How well its sentence fits the graph, from 1. A word of kind 0 is never pointed at.
        name_before, name_ahead: The copy action of the sentence's last name before the word, and of the
            next one, which may be the word itself. Or `NO_NAME`, or `OTHER_NAME`.
    """

    action: Tensor
    kind: Tensor
    name_before: Tensor
    name_ahead: Tensor


@dataclass(frozen=True)
class Following(Rows):
    recent: Tensor  # [texts, _LONGEST_MATCH - 1], the actions before the next input.
    last_copy: Tensor  # [texts]
    said: Tensor  # [texts, words]: whether the text has copied the word's `name_ahead`.
    words: tuple[Tensor, ...] = shared()


class PrototypePointer(Layer):
    r"""Mixes a decoder's distribution P with a pointer into retrieved sentences, whose words are :math:`a_m`.

    .. math::
        s_m = (W f + b)_{c(m)} + \sigma(w^\top f) \log P(a_m), \qquad
        P'(a) = \frac{P(a) + \sum_{m : a_m = a} e^{s_m}}{1 + \sum_m e^{s_m}}

    A word's case c(m) is its kind, how many of the words before it match the end of the text, whether the name
    before it is the one last copied, and whether the name ahead is still owed. Cases hold no words, so what is
    learned of them carries over to any sentence, in a few hundred steps.

    Shapes:
        - `start`: `PrototypeWords` → a state, with a row for each graph
        - input: `log_probs` `[batch, steps, actions]`, the decoder's `features` f `[batch, steps, channels]`,
          the `actions` that it was given `[batch, steps]`, and a state from `start` or from an earlier call
        - output: `[batch, steps, actions]`, and the next state
    """

    def __init__(self, channels: int, vocabulary_size: int, kinds: int) -> None:
        super().__init__()
        self.vocabulary_size, self.kinds = vocabulary_size, kinds
        self.cases = nn.Linear(channels, (_LONGEST_MATCH + 1) * kinds * _OUTLOOKS * 2)
        self.trust = nn.Linear(channels, 1)
        self.reset_parameters()

    def reset_parameters(self) -> None:
        super().reset_parameters()
        with torch.no_grad():  # At the start, a word counts for little, and for more the longer its match.
            for matched, bias in enumerate(self.cases.bias.view(_LONGEST_MATCH + 1, -1)):
                bias.fill_(matched - 4.0)

    def start(self, words: PrototypeWords) -> Following:
        nothing = words.action.new_full((len(words.action), _LONGEST_MATCH - 1), NO_NAME)
        return Following(nothing, nothing[:, 0], torch.zeros_like(words.action, dtype=torch.bool), tuple(words))

    def forward(
        self, log_probs: Tensor, features: Tensor, actions: Tensor, state: Following
    ) -> tuple[Tensor, Following]:
        texts_of_a_graph = len(actions) // len(state.words[0])
        words = PrototypeWords(*(each.repeat_interleave(texts_of_a_graph, 0)[:, None] for each in state.words))
        case, state = self._cases(words, actions, state)
        pointed = words.action.expand_as(case)
        own = log_probs.gather(2, pointed).clamp(min=-30)
        scores = self.cases(features).gather(2, case) + self.trust(features).sigmoid() * own
        weights = nn.functional.pad(scores.masked_fill(words.kind == 0, -torch.inf), (1, 0)).softmax(-1)
        mixed = (weights[..., :1] * log_probs.exp()).scatter_add(2, pointed, weights[..., 1:])
        mixed = mixed.clamp(min=torch.finfo(mixed.dtype).tiny).log()
        return mixed.masked_fill(log_probs == -torch.inf, -torch.inf), state

    def _cases(self, words: PrototypeWords, actions: Tensor, state: Following) -> tuple[Tensor, Following]:
        """`[texts, steps, words]`"""
        steps, count = actions.size(1), words.action.size(2)
        history = torch.cat([state.recent, actions], dim=1)
        # Shifted, so that column m + _LONGEST_MATCH is word m.
        same = nn.functional.pad(history[..., None] == words.action, (_LONGEST_MATCH, 0))
        unbroken = torch.ones_like(same[:, :steps, :count])
        matched = torch.zeros_like(unbroken, dtype=torch.int16)
        for shift in reversed(range(_LONGEST_MATCH)):
            unbroken = unbroken & same[:, shift : shift + steps, shift : shift + count]
            matched = matched + unbroken

        copies = torch.cat([state.last_copy[:, None], actions], dim=1)
        latest = (torch.arange(steps + 1, device=actions.device) * (copies >= self.vocabulary_size)).cummax(1).values
        last_copy = copies.gather(1, latest)[:, 1:]
        said = state.said[:, None] | ((actions[..., None] == words.name_ahead).cumsum(1, dtype=torch.int16) > 0)
        outlook = (words.name_ahead.clamp(max=0) - OTHER_NAME).short() + said

        case = (matched * self.kinds + (words.kind - 1).clamp(min=0).short()) * _OUTLOOKS + outlook
        case = 2 * case + (last_copy[..., None] == words.name_before)
        return case.long(), replace(state, recent=history[:, steps:], last_copy=last_copy[:, -1], said=said[:, -1])
