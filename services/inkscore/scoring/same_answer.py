"""When two texts are the same answer."""

import re
import unicodedata

from inkscore.scoring.numerals import plain_signs

_OPERAND = r"[- ]{0,3}(?:[$£€(√]|\.?\d|[b-hj-z]\b)"  # "a" and "I" are more often words
_TERM = re.compile(
    rf"""(?P<term>
        (?:(?<![\w.])\.(?=\d))?[^\W_]+(?:(?<=\d)[.,:](?=\d)[^\W_]+)*
      | [-*/](?={_OPERAND}) | (?<=[\d)])[-*/](?=\w) | !(?==) | %
      | \((?=[^()+-]{{0,20}}(?:\+|-{_OPERAND}))  # a bracket around a sum changes its value
    ) | \S""",
    re.VERBOSE,
)


def answer_key(text: str) -> tuple[str, ...]:
    """Its words, numbers as written, signs and operators, without case, spacing or punctuation."""
    found = _TERM.finditer(plain_signs(text).replace("'", "").replace("\u2010", "-"))
    return tuple(one[0] for one in found if one["term"] or unicodedata.category(one[0]).startswith("S"))


def figures_of(text: str) -> list[str]:
    """The parts of its key that are not words."""
    return [term for term in answer_key(text) if not term[0].isalpha()]
