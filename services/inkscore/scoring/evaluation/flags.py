"""The figures that should give pause before an item's machine scores are signed off."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from inkscore.scoring.evaluation.figures import Agreement, Estimate
from inkscore.scoring.evaluation.groups import Grouping

# Those that are customary for automated scoring. The last two hold to either side of zero.
LIMITS = {"qwk": 0.70, "qwk_against_humans": -0.10, "smd": 0.15, "group_difference": 0.10}


@dataclass(frozen=True)
class Flag:
    kind: str
    message: str
    beyond_doubt: bool
    """Its whole interval is past the limit. If not, more scored answers could clear it."""


def flags_of(
    machine: Agreement,
    against_humans: Estimate,
    groupings: Sequence[Grouping],
    final: Estimate,
    promised: float,
) -> list[Flag]:
    """`against_humans` is the machine's QWK less a second person's; `final`, how final scores agree."""
    smd, most = LIMITS["smd"], LIMITS["group_difference"]
    flags = [
        *_outside("qwk", "QWK", machine.qwk, LIMITS["qwk"]),
        *_outside(
            "qwk_against_humans",
            "The machine's QWK less a second person's",
            against_humans,
            LIMITS["qwk_against_humans"],
        ),
        *_outside("smd", "The standardised mean difference", machine.smd, -smd, smd),
        *_outside("final_agreement", "The agreement of final scores", final, promised),
    ]
    for grouping in groupings:
        for group in grouping.groups:
            subject = f"The difference for {grouping.name} “{group.name}”"
            flags += _outside("group_difference", subject, group.difference, -most, most)
    return flags


def _outside(
    kind: str, subject: str, found: Estimate, least: float, most: float = float("inf")
) -> Iterator[Flag]:
    if found.value is not None and found.value < least:
        sure = found.high is not None and found.high < least
        yield Flag(kind, f"{subject} is {found.value:.3f}, under {least:.2f}.", sure)
    if found.value is not None and found.value > most:
        sure = found.low is not None and found.low > most
        yield Flag(kind, f"{subject} is {found.value:.3f}, over {most:.2f}.", sure)
