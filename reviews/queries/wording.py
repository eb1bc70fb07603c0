"""A review in sentences, for someone who has never seen one."""

from collections.abc import Mapping

from games.rules.basics import Side, other
from reviews.maths.analysis import CLEARLY_BETTER, gain_for
from reviews.maths.findings import Swing

Names = Mapping[Side, str]

# A smaller total than this is called even.
EVEN = 0.05


def percent(chance: float) -> str:
    """Only a finished game is said to be 0% or 100%."""
    return f"{chance if chance in (0, 1) else min(max(chance, 0.01), 0.99):.0%}"


def chance_for(side: Side, blues_chance: float) -> str:
    return percent(blues_chance if side == "blue" else 1 - blues_chance)


def favoured(blues_gain: float) -> Side:
    return "blue" if blues_gain > 0 else "red"


def verdict(names: Names, dice: float, decisions: float) -> str:
    lucky, skilful = names[favoured(dice)], names[favoured(decisions)]
    if abs(dice) < EVEN and abs(decisions) < EVEN:
        return "Neither the dice nor the decisions favoured either side by much."
    if abs(dice) < EVEN:
        return f"The dice were about even, and the decisions favoured {skilful}."
    if abs(decisions) < EVEN:
        return f"The decisions were about even, and the dice favoured {lucky}."
    if favoured(dice) != favoured(decisions):
        return f"The decisions favoured {skilful}, but the dice favoured {lucky}."
    more = "dice" if abs(dice) > abs(decisions) else "decisions"
    return f"Both the dice and the decisions favoured {skilful}. The {more} counted for more."


def cause_of(swing: Swing, cost: float) -> str:
    if cost >= CLEARLY_BETTER and cost >= abs(swing.dice) / 2:
        return "mistake"
    return "dice" if abs(swing.dice) > abs(swing.decision) else "decision"


def heading(swing: Swing, cost: float) -> str:
    side, cause = swing.side.title(), cause_of(swing, cost)
    if cause == "mistake":
        return f"{side} had a better move"
    if cause == "dice":
        return f"The dice favour {favoured(swing.dice).title()}"
    if swing.chance in (0, 1) and favoured(swing.chance - 0.5) == swing.side:
        return f"{side} wins"
    # It fell although the expert could do no better, so the harm was done before.
    return (
        f"A strong move by {side}"
        if gain_for(swing.side, swing.decision) > 0
        else f"{other(swing.side).title()} gets on top"
    )


def story(names: Names, swing: Swing, before: float) -> str:
    side, expected = swing.side, swing.chance - swing.dice
    start, chosen, end = (chance_for(side, chance) for chance in (before, round(expected, 4), swing.chance))
    opening = f"{names[side]} had a chance of {start}."
    if chosen == end:
        return f"{opening} After this decision it was {'still ' * (start == end)}{end}."
    turn = "took it up" if gain_for(side, swing.dice) > 0 else "brought it down"
    return (
        f"{opening} The decision {'left' if chosen == start else 'put'} it at {chosen}, and the dice {turn} to {end}."
    )


def advice(swing: Swing, experts_chance: float, cost: float, same: bool) -> str:
    if same:
        return "The expert would have done just the same."
    theirs, ours = (chance_for(swing.side, chance) for chance in (experts_chance, round(swing.chance - swing.dice, 4)))
    if cost >= CLEARLY_BETTER:
        return f"The expert's move is better. Before any dice it gives {theirs}, where the move played gave {ours}."
    if cost <= -CLEARLY_BETTER:
        return f"The move played beats the expert's choice, which gives {theirs} before any dice."
    return "The expert would have played it another way, which is about as good."
