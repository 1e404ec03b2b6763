"""The feature network of Srihari et al. (2007): counts from the transcript, or from the image alone."""

from collections import Counter
from collections.abc import Callable
from statistics import median

import numpy as np

from inkscore.arrays import Floats
from inkscore.assessment.model import Item, PageFacts
from inkscore.scoring.features import STOP_WORDS, Features, phrases_of, stem
from inkscore.scoring.method import Examples
from inkscore.scoring.network import network_method
from inkscore.text import words_of

HIDDEN = 4  # nodes, as in the paper
CONNECTIVES = frozenset(
    "and or if when because but so therefore however although while since then also unlike whereas".split()  # noqa: SIM905
)
SPOTTED_PHRASES = 2  # from the prompt, and as many from the passage
LETTERS_A_LINE = 40  # of handwriting, where no scored answer is a scan


def text_counts(examples: Examples) -> Callable[[Features], Floats]:
    """Words, sentences, their length, letters, distinct words, connectives; phrases from the prompt and from
    the passage; verbs, nouns, adjectives, noun phrases; distinct names, and mentions of them."""
    given = [_stemmed_phrases(words_of(text)) for text in (examples.item.prompt, examples.item.passage)]

    def describe(answers: Features) -> Floats:
        rows = []
        for words, sentences, tags, names in zip(
            answers.words, answers.sentences, answers.tags, answers.names, strict=True
        ):
            parts, phrases = Counter(token.tag[:2] for token in tags), _stemmed_phrases(words)
            row = [len(words), len(sentences), len(words) / max(len(sentences), 1), sum(map(len, words))]
            row += [len(set(words)), sum(word in CONNECTIVES for word in words)]
            row += [len(phrases & source) for source in given]
            row += [parts["VB"], parts["NN"], parts["JJ"], sum(token.chunk == "B-NP" for token in tags)]
            rows.append([*row, len(names), names.total()])
        return np.log1p(rows)

    return describe


def image_counts(examples: Examples) -> Callable[[Features], Floats]:
    """Words, lines, letters, letters a line, and which of a few phrases can be spotted."""
    phrases, scored = spotted_phrases(examples.item), examples.answers.answers
    widths = [one.page.letters / one.page.lines for one in scored if one.page and one.page.lines]
    width = max(median(widths or [LETTERS_A_LINE]), 1)

    def describe(answers: Features) -> Floats:
        rows = []
        for answer, words in zip(answers.answers, answers.words, strict=True):
            letters, text = sum(map(len, words)), f" {' '.join(words)} "
            page = answer.page or PageFacts(int(np.ceil(letters / width)), len(words), letters, 1)
            row = [page.words, page.lines, page.letters, page.letters / max(page.lines, 1)]
            rows.append(row + [phrase in answer.spotted or f" {phrase} " in text for phrase in phrases])
        return np.log1p(rows)

    return describe


def spotted_phrases(item: Item) -> list[str]:
    """One connective, and the word pairs of the prompt and the passage that the scored answers use most."""
    used = Counter(pair for one in item.scored_answers for pair in set(phrases_of(words_of(one.text), 2)))
    phrases = ["and"]
    for text in (item.prompt, item.passage):
        pairs = {pair for pair in phrases_of(words_of(text), 2) if STOP_WORDS.isdisjoint(pair.split())}
        phrases += sorted(pairs - set(phrases), key=lambda pair: (-used[pair], pair))[:SPOTTED_PHRASES]
    return phrases


def _stemmed_phrases(words: list[str]) -> set[str]:
    stems = [stem(word) for word in words]
    return {*phrases_of(stems, 2), *phrases_of(stems, 3)}


FEATURE_NETWORK = network_method(text_counts, HIDDEN)
IMAGE_FEATURES = network_method(image_counts, HIDDEN)
