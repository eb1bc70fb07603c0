"""Whole seasons played in memory, to see what a set of money rules does.

Shopping, loans and settlement are the site's own. Only the games are not played: a win is drawn by lot, with the
chance that `fit_gear_effect` finds in games that were.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations
from math import exp, log
from random import Random
from statistics import fmean
from typing import NamedTuple

from games.rules.basics import SIDES, Json, Level, other
from games.rules.gear import Armoury, GearTables, Weapon
from games.rules.rulebook import Lineup, Rulebook
from games.rules.simulation import play_game
from leagues.maths.berger import round_robin
from teams.models import Result
from teams.queries.loans import allowance
from teams.queries.settlement import transfers

# Weapon slugs, sorted, so that equal kits are equal keys.
Kit = tuple[str, ...]


class Outfitter:
    """Shops as the computer does, under the printed tables."""

    def __init__(self, book: Rulebook, armoury: Armoury) -> None:
        self.armoury = armoury
        self.tables = GearTables.of(book.printed_tables())
        self.roster = self.tables.rosters_on_offer[0]
        self._weapons = {weapon.slug: weapon for weapon in self.tables.weapons}
        self.spend = cache(self._spend)

    def _spend(self, kit: Kit, money: int) -> tuple[Kit, int]:
        """The kit that a team fields after spending, and the money that it has left."""
        bought = self.armoury.shopping_list(self.tables, self._listed(kit), money, "hard")
        fielded = [slug for gear in self.lineup((*kit, *bought)).loadout for slug in gear]
        return tuple(sorted(fielded)), money - self.value(bought)

    def lineup(self, kit: Kit) -> Lineup:
        return Lineup(self.roster.slug, self.armoury.share_out(self.roster, self._listed(kit)))

    def value(self, kit: Sequence[str]) -> int:
        return sum(weapon.price for weapon in self._listed(kit))

    def with_loan(self, kit: Kit, opposed: Kit, percent: int) -> Kit:
        return self.spend(kit, allowance(self.value(kit), self.value(opposed), percent))[0]

    def _listed(self, kit: Sequence[str]) -> list[Weapon]:
        return [self._weapons[slug] for slug in kit]


class Trial(NamedTuple):
    """Games between two kits of these values. A draw counts as half a win."""

    poorer: int
    richer: int
    games: int
    poorer_won: float


def win_chance(value: int, opposed: int, gear_effect: float) -> float:
    return 1 / (1 + exp(-gear_effect * log(max(value, 1) / max(opposed, 1))))


def play_trial(
    book: Rulebook, outfitter: Outfitter, kits: tuple[Kit, Kit], options: Json, level: Level, games: int, seed: str
) -> Trial:
    """Both sides have one roster, and they swap colours every game."""
    poorer, richer = map(outfitter.lineup, kits)
    layout, tables = book.boards[0].layout, book.printed_tables()
    setups = {side: book.compose(options, layout, tables, {side: poorer, other(side): richer}) for side in SIDES}
    won = 0.0
    for number in range(games):
        side = SIDES[number % 2]
        winner = play_game(book, setups[side], dict.fromkeys(SIDES, level), f"{seed} {number}").outcome.winner
        won += 0.5 if winner == "draw" else winner == side
    return Trial(outfitter.value(kits[0]), outfitter.value(kits[1]), games, won)


def kit_pairs(outfitter: Outfitter, budgets: Sequence[int]) -> Iterator[tuple[Kit, Kit]]:
    """Each two of the kits that a team has after spending up to each budget in turn, the poorer first."""
    kit: Kit = ()
    kits, left, spent = [], 0, 0
    for budget in budgets:
        kit, left = outfitter.spend(kit, left + budget - spent)
        kits.append(kit)
        spent = budget
    return combinations(kits, 2)


def fit_gear_effect(trials: Sequence[Trial]) -> float:
    """The `gear_effect` from 0 to 10, to two decimal places, under which these results are likeliest."""

    def likelihood(effect: float) -> float:
        chances = [win_chance(trial.poorer, trial.richer, effect) for trial in trials]
        return sum(
            trial.poorer_won * log(chance) + (trial.games - trial.poorer_won) * log(1 - chance)
            for trial, chance in zip(trials, chances, strict=True)
        )

    return max((hundredths / 100 for hundredths in range(1001)), key=likelihood)


class Findings(NamedTuple):
    leader_wins_title: float
    win_pays: float
    loss_pays: float
    # The share of games in which the winner gained more than the loser.
    win_pays_more: float
    # The mean chance of the side with the lesser kit.
    underdog_wins: float


class Seasons:
    """Single round robins between equally good teams, which spend all that they can before every game."""

    def __init__(self, outfitter: Outfitter, rules: Mapping[str, int], gear_effect: float, seed: int) -> None:
        self._outfitter = outfitter
        self._rules = rules
        self._gear_effect = gear_effect
        self._random = Random(seed)
        self._pay: list[tuple[int, int]] = []
        self._underdogs: list[float] = []
        self._kits: dict[int, Kit] = {}
        self._money: dict[int, int] = {}

    def play(self, seasons: int, teams: int, early: int) -> Findings:
        """The early leaders have the most wins after `early` rounds. Teams level at the end share the title."""
        titles = [self._season(teams, early) for _ in range(seasons)]
        wins, losses = zip(*self._pay, strict=True)
        pays_more = fmean(win > loss for win, loss in self._pay)
        return Findings(fmean(titles), fmean(wins), fmean(losses), pays_more, fmean(self._underdogs))

    def _season(self, size: int, early: int) -> float:
        """The share of the title that goes to early leaders."""
        teams = range(1, size + 1)
        self._kits = dict.fromkeys(teams, ())
        self._money = dict.fromkeys(teams, self._outfitter.armoury.starting_money)
        wins, leaders = dict.fromkeys(teams, 0), set(teams)
        for number, pairs in enumerate(round_robin(teams), start=1):
            for blue, red in pairs:
                if red is not None:
                    wins[self._game(blue, red)] += 1
            if number == early:
                leaders = _top(wins)
        champions = _top(wins)
        return len(leaders & champions) / len(champions)

    def _game(self, blue: int, red: int) -> int:
        """Shop, borrow, play and settle. Returns the winner."""
        outfitter, kits, money, rules = self._outfitter, self._kits, self._money, self._rules
        for team in (blue, red):
            kits[team], money[team] = outfitter.spend(kits[team], money[team])
        blues = outfitter.value(outfitter.with_loan(kits[blue], kits[red], rules["gear_loan"]))
        reds = outfitter.value(outfitter.with_loan(kits[red], kits[blue], rules["gear_loan"]))
        chance = win_chance(blues, reds, self._gear_effect)
        self._underdogs.append(min(chance, 1 - chance))
        side, winner, loser = ("blue", blue, red) if self._random.random() < chance else ("red", red, blue)
        result = Result(blue_id=blue, red_id=red, winner=side, purse=rules["purse"], losers_grant=rules["losers_grant"])
        before = dict(money)
        for transfer in transfers(result, before):
            money[transfer.team] += transfer.amount
        self._pay.append((money[winner] - before[winner], money[loser] - before[loser]))
        return winner


def _top(wins: Mapping[int, int]) -> set[int]:
    most = max(wins.values())
    return {team for team, count in wins.items() if count == most}
