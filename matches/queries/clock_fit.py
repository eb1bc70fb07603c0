"""Whether a game on some clock is sure to end within a league's round."""

from math import ceil

from matches.clocks import MOST_BANK_DAYS, TimeControl, hours_in_words

# Both players' turns together.
FEWEST_TURNS, MOST_TURNS = 30, 120


def clock_warning(control: TimeControl, round_days: int) -> str:
    """Why this clock cannot fit a round of so many days, and which would. It is empty if there is nothing to say.

    A live game lasts 12 hours at most, and a game with no clock makes no promise that the round could break.
    """
    if not control.over_days or round_days < 1:
        return ""
    a_round = hours_in_words(round_days * 24)
    running_hours_a_day = 24 - control.quiet_hours_a_day
    fitting_hours = min(running_hours_a_day * round_days // 2, MOST_BANK_DAYS * 24)
    # The form offers a bank with quiet hours, and with them this one would be too long.
    proviso = "" if control.quiet_hours else ", with no quiet hours"
    advice = f"A time bank of {hours_in_words(fitting_hours)} each would fit{proviso}."
    if control.kind == "correspondence":
        fewest, most = FEWEST_TURNS * control.days, MOST_TURNS * control.days
        if most <= round_days:
            return ""
        return (
            f"A game takes {FEWEST_TURNS} to {MOST_TURNS} turns, so at {control} it can last {fewest} to {most} days, "
            f"but a round lasts {a_round}. {advice}"
        )
    longest = ceil(2 * control.bank_hours / running_hours_a_day)
    if longest <= round_days:
        return ""
    banks = f"two banks of {hours_in_words(control.bank_hours)}{' and the quiet hours' if control.time_zone else ''}"
    return f"With {banks}, a game can last {longest} days, but a round lasts {a_round}. {advice}"
