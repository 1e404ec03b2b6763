"""The scorer of Rowtula, Oota and Jawahar: a small network on counts of the keywords that an answer has."""

from collections.abc import Sequence

import numpy as np

from inkscore.arrays import Arrays, Floats
from inkscore.assessment.model import Item
from inkscore.scoring.expansion import expanded_keywords
from inkscore.scoring.features import Features, Tagged, names_of, tags_of
from inkscore.scoring.keywords import found_keywords
from inkscore.scoring.method import Examples, Fitted, Method, Predictor, folds
from inkscore.scoring.network import expected_score, fit_network

HIDDEN = 8
BASE_FEATURES = 3  # the first columns; the paper calls the rest semantic


def keyword_features(item: Item, keywords: Sequence[str], answers: Features) -> Floats:
    """Answers x the paper's eleven features, in its order."""
    reference = tags_of(max(item.reference_answers, key=len, default=""))
    names = set(names_of([token for text in item.reference_answers for token in tags_of(text)]))
    rows = []
    for answer, words, tags in zip(answers.answers, answers.words, answers.tags, strict=True):
        found = found_keywords(keywords, answer)
        unique, tokens = len(found), sum(len(one.written) or 1 for one in found)
        segmented, length = answer.page.words if answer.page else len(words), max(len(words), 1)
        rows.append(
            [
                unique,
                unique / max(len(keywords), 1),
                segmented,
                tokens,
                unique / max(tokens, 1),
                len(words),
                unique / length,
                tokens / length,
                _tagged(tags, "NN", "JJ") / max(_tagged(reference, "NN", "JJ"), 1),
                _tagged(tags, "VB", "RB") / max(_tagged(reference, "VB", "RB"), 1),
                len(found_keywords(names, answer)),
            ]
        )
    return np.array(rows, float)


def _tagged(tags: Sequence[Tagged], *kinds: str) -> int:
    return sum(token.tag.startswith(kinds) for token in tags)


def _fit(examples: Examples) -> Fitted:
    item, answers, scores = examples.item, examples.answers, examples.scores

    def learn(seen: Sequence[int]) -> tuple[Floats, Arrays]:
        # The expansion reads the scores, so a held-out answer must have no part in it.
        keywords = expanded_keywords(item, [answers.texts[row] for row in seen], scores[seen])
        rows = keyword_features(item, keywords, answers)
        return rows, fit_network(rows[seen], scores[seen], HIDDEN) | {"keywords": np.array(keywords, str)}

    held_out = np.full(len(scores), scores.mean())
    for seen, held in folds(scores):
        rows, arrays = learn(seen.tolist())
        held_out[held] = expected_score(rows[held], arrays)
    return Fitted(held_out, learn(list(range(len(scores))))[1])


def _load(examples: Examples, arrays: Arrays) -> Predictor:
    keywords = arrays["keywords"].tolist()
    return lambda answers: expected_score(keyword_features(examples.item, keywords, answers), arrays)


KEYWORD_NETWORK = Method(_fit, _load)
