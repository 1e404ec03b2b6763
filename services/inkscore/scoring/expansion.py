"""Query expansion: more keywords for an item, from its passage, its notes and its high-scoring answers."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from sklearn.decomposition import LatentDirichletAllocation
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer

from inkscore.arrays import Floats
from inkscore.assessment.model import Item
from inkscore.scoring.features import STOP_WORDS, content_stems, sentences_of, stem
from inkscore.scoring.keywords import keywords_of
from inkscore.text import words_of

HIGH = 0.75  # of the score range: answers from here up are searched
RETRIEVED = 500  # documents, and
ADDED = 15  # words taken from them, both as in the paper
TOPICS = 5  # one item's text has few


def expanded_keywords(item: Item, texts: Sequence[str], scores: Floats) -> list[str]:
    """With `expand_from: question` the reference answers are not used; the teacher's keywords always are."""
    if item.query_expansion == "none":
        return list(keywords_of(item))
    own = list(item.keywords if item.expand_from == "question" else keywords_of(item))
    high = scores >= item.min_score + HIGH * (item.max_score - item.min_score)
    documents = [*sentences_of(item.passage), *sentences_of(item.notes)]
    documents += [text for text, good in zip(texts, high, strict=True) if good]
    others = [text for text, good in zip(texts, high, strict=True) if not good]
    ranked = _ranked_stems(" ".join([item.prompt, *own]), documents, others, item.query_expansion)

    words = Counter(word for text in documents for word in words_of(text) if word not in STOP_WORDS)
    commonest_form = {stem(word): word for word, _ in reversed(words.most_common())}
    known = set(content_stems(" ".join(own)))
    return own + [commonest_form[one] for one in ranked if one not in known and len(one) > 1][:ADDED]


def _ranked_stems(query: str, documents: list[str], others: list[str], weighting: str) -> list[str]:
    """`others` are not searched. They show which words every answer uses, good or not."""
    if not any(map(content_stems, documents)):
        return []
    counter = CountVectorizer(analyzer=content_stems)
    counts = counter.fit_transform([query, *documents, *others])
    weighted = TfidfTransformer().fit_transform(counts)
    likeness = (weighted[1 : len(documents) + 1] @ weighted[0].T).toarray().ravel()
    hits = 1 + np.argsort(-likeness, kind="stable")[: min(RETRIEVED, np.count_nonzero(likeness))]
    if not len(hits):
        return []
    weights = frequency = np.ravel(counts[hits].sum(axis=0))
    if weighting == "tfidf":
        weights = np.ravel(weighted[hits].sum(axis=0))
    elif weighting == "lda":
        model = LatentDirichletAllocation(TOPICS, random_state=0).fit(counts[hits])
        topics = model.components_ / model.components_.sum(axis=1, keepdims=True)
        weights = model.transform(counts[0])[0] @ topics
    stems = counter.get_feature_names_out()
    return [stems[column] for column in np.argsort(-weights, kind="stable") if frequency[column]]
