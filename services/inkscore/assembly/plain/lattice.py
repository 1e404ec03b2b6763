"""Weighs all the ways to split a script: the forward-backward algorithm, over a beam of states."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from heapq import nlargest

from inkscore.assembly.plain.moves import SKIPPED, Move, Moves, State, ending_chance

BEAM = 60  # states
FLOOR = 1e-7  # of the likeliest state: a later line can repay no more


@dataclass(frozen=True)
class Weighed:
    """One line."""

    move: Move
    """In the likeliest split."""
    items: dict[int, float]
    """The chance that it belongs to each, over all splits."""


def weigh(lines: Sequence[Moves]) -> list[Weighed]:
    forward = [{State(): 1.0}]
    arcs: list[list[tuple[State, Move]]] = []
    for line in lines:
        reached: dict[State, float] = defaultdict(float)
        moves = [(state, move) for state in forward[-1] for move in line.after(state)]
        for state, move in moves:
            reached[move.state] += forward[-1][state] * move.chance
        forward.append(_pruned(reached))
        arcs.append([(state, move) for state, move in moves if move.state in forward[-1]])

    # From the end: the sum over all ways on from each state, and the best of them.
    most = max(len(state.begun) for state in forward[-1])
    total = _scaled({state: ending_chance(state, most) for state in forward[-1]})
    best, chances, choices = total, [], []
    for line_arcs, before in zip(reversed(arcs), reversed(forward[:-1]), strict=True):
        sums: dict[State, float] = defaultdict(float)
        by_item: dict[int, float] = defaultdict(float)
        chosen: dict[State, tuple[float, Move]] = {}
        for state, move in line_arcs:
            if move.state in total:
                sums[state] += move.chance * total[move.state]
                by_item[move.state.item] += before[state] * move.chance * total[move.state]
                if (chance := move.chance * best[move.state]) >= chosen.get(state, (0,))[0]:
                    chosen[state] = chance, move
        total, best = _scaled(sums), _scaled({state: chance for state, (chance, _) in chosen.items()})
        chances.append({item: chance / sum(by_item.values()) for item, chance in by_item.items()})
        choices.append(chosen)

    weighed, state = [], State()
    for chosen, shares in zip(reversed(choices), reversed(chances), strict=True):
        weighed.append(Weighed(move := chosen[state][1], shares))
        state = move.state
    return weighed


def _pruned(reached: dict[State, float]) -> dict[State, float]:
    # A state that has begun more items will pay less at the end.
    fewest = min(len(state.begun) for state in reached)
    promise = {state: chance / SKIPPED ** (len(state.begun) - fewest) for state, chance in reached.items()}
    least = FLOOR * max(promise.values())
    return _scaled(
        {s: reached[s] for s in nlargest(BEAM, promise, key=promise.__getitem__) if promise[s] >= least}
    )


def _scaled(chances: dict[State, float]) -> dict[State, float]:
    most = max(chances.values())
    return {state: chance / most for state, chance in chances.items()}
