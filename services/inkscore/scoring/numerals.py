"""The numbers in an answer, as pupils write them."""

import re
import unicodedata
from dataclasses import dataclass

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_WORDS = {word: n for n, word in enumerate(f"{_SMALL} sixteen seventeen eighteen nineteen".split())}
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_WORDS |= {word: 10 * n for n, word in enumerate(_TENS, 2)}
_SCALES = {"hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9}
_PARTS = {"half": 2, "halves": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6}
_PARTS |= {"seventh": 7, "eighth": 8, "ninth": 9, "tenth": 10}

_SCALE, _PART = "|".join(_SCALES), f"(?:{'|'.join(_PARTS)})s?"
_DIGIT = "|".join(list(_WORDS)[:10])
_TO_99 = rf"(?:(?:{'|'.join(_TENS)})[ -](?:{_DIGIT})|{'|'.join(_WORDS)})\b"
_SCALED = rf"(?:\s(?:{_SCALE})\b){{1,2}}(?:(?:\sand)?\s{_TO_99})?"
_SPELT = rf"(?:{_TO_99}|a(?=\s(?:{_SCALE})))(?:{_SCALED}){{0,6}}"
_NUMBER = re.compile(
    rf"""(?<![\w^])(?<!\^-)(?P<sign>(?<![)%])-[ ]?|minus[ ]|negative[ ])?[$£€]?(?:
        (?:(?P<whole>\d{{1,15}})(?:[ ]and)?[ ])?
        (?P<over>\d{{1,15}})[ ]?/[ ]?(?P<under>[1-9]\d{{0,14}})(?![.,]?\d)
      | (?P<digits>\d{{1,3}}(?:[ ']\d{{3}})+(?:[.,]\d+)?(?!\d)|\d+(?:[.,]\d+)*|(?<!\.)\.\d+)
        (?:(?:e|[ ]?[x×*][ ]?10[ ]?\^)(?P<power>[-+]?\d{{1,2}})|[ ](?P<scale>{_SCALE})\b)?
      | (?:(?P<units>{_SPELT})[ ]and[ ])?
        (?:(?P<count>an?|{_DIGIT})[ -]|(?=half))(?P<part>{_PART})\b
      | (?P<spelt>{_SPELT})(?:[ ]point(?P<decimals>(?:[ ](?:{_DIGIT})\b)+))?
    )(?P<percent>[ ]?(?:%|per[ ]?cent\b))?""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Number:
    start: int
    end: int
    values: tuple[float, ...]
    """What it most likely means, then what else it could: 1,500 may be one and a half."""


def plain_signs(text: str) -> str:
    return cased_signs(text).lower()


def cased_signs(text: str) -> str:
    """With one form of each sign, and fractions and powers in ordinary characters.

    Each character keeps its place in lower case, which İ would not.
    """
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", re.sub("[⁻⁰¹²³⁴-⁹]+", r"^\g<0>", text))
    text = unicodedata.normalize("NFKC", text).translate(str.maketrans("−–—⁄·’İ", "---/.'I"))
    return " ".join(text.split())


def numbers_in(text: str) -> list[Number]:
    """The text must be as `plain_signs` gives it. Digits inside a word or a power, as in H2O, are none."""
    found: list[Number] = []
    for match in _NUMBER.finditer(text):
        values, start = _values(match), match.start()
        if match["percent"]:
            values += [value / 100 for value in values]
        if match["sign"] and found and not text[found[-1].end : start].strip():
            start = match.end("sign")  # a range or a subtraction
        elif match["sign"]:
            values = [-value for value in values] + (values if match["sign"] == "- " else [])  # or a dash
        if values:
            end = match.start("percent") if match["percent"] else match.end()
            found.append(Number(start, end, tuple(values)))
        else:  # such as 3,4,5
            pieces = re.compile(r"\d+").finditer(text, *match.span())
            found += [Number(*piece.span(), (float(piece[0]),)) for piece in pieces]
    return found


def _values(match: re.Match[str]) -> list[float]:
    if match["under"]:
        return [int(match["whole"] or 0) + int(match["over"]) / int(match["under"])]
    if match["digits"]:
        factor = 10.0 ** int(match["power"] or 0) * _SCALES.get(match["scale"], 1)
        return [value * factor for value in _readings(re.sub("[ ']", "", match["digits"]))]
    if match["part"]:
        parts = _PARTS.get(match["part"]) or _PARTS[match["part"][:-1]]
        return [_spelt(match["units"] or "zero") + _WORDS.get(match["count"], 1) / parts]
    decimals = "".join(str(_WORDS[word]) for word in (match["decimals"] or "").split())
    return [_spelt(match["spelt"]) + float(f"0.{decimals}0")]


def _readings(digits: str) -> list[float]:
    """With a decimal point, then with a decimal comma."""
    return [
        float(digits.replace(group, "").replace(point, "."))
        for group, point in (",.", ".,")
        if re.fullmatch(rf"(?:[1-9]\d{{0,2}}(?:[{group}]\d{{3}})+|\d*)(?:[{point}]\d+)?", digits)
    ]


def _spelt(words: str) -> float:
    total = group = 0.0
    for word in re.split("[ -]", words):
        if word == "hundred":
            group *= 100
        elif word in _SCALES:
            total, group = total + group * _SCALES[word], 0
        elif word != "and":
            group += _WORDS.get(word, 1)
    return total + group
