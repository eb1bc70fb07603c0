"""What a season should do, as the organiser's manual tells it. It imports no product code.

It is told only who was paired with whom in the table's rounds, and checks that those pairings are lawful.
It works out everything else, including which acts must be refused.
"""

from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import combinations

from tests.leagues.whole_seasons.arithmetic import Game, Payment, Table, balances, can_pair

# The seeds down a bracket of each size.
BRACKETS = {2: [1, 2], 4: [1, 4, 2, 3], 8: [1, 8, 4, 5, 2, 7, 3, 6]}
UNDECIDED = "undecided"


class RefusedError(Exception):
    """Its argument is the code that the site should answer with."""


def refuse_if(condition, code):
    if condition:
        raise RefusedError(code)


@dataclass
class Pairing:
    """Two places that meet in a round of the table, or one with a bye."""

    pair: set[int]
    off: bool = False
    game: Game | None = None

    @property
    def to_play(self):
        return len(self.pair) == 2 and not self.off and not self.game


@dataclass
class Bracket:
    # The places from the top down, with None opposite a bye.
    seats: list[int | None]
    # The games of each tie, by its depth and slot.
    legs: dict[tuple[int, int], list[Game]] = field(default_factory=dict)

    @property
    def ties(self):
        depths = range(len(self.seats).bit_length() - 1)
        return [(depth, slot) for depth in depths for slot in range(len(self.seats) >> depth + 1)]

    def standing(self, tie):
        return [game for game in self.legs.get(tie, []) if not game.void]

    @property
    def begun(self):
        return any(map(self.standing, self.ties))


class Model:
    def __init__(self, names, rules, published):
        """`published(number)` gives the site's pairings of that round."""
        self.rules, self.format, self.published = rules, rules["format"], published
        self.names, self.leavers = list(names), []
        self.status = ["active"] * len(names)
        self.story, self.adjustments, self.rounds = [], [], []
        self.planned_rounds = rules.get("swiss_rounds", 0)
        self.bracket, self.stage, self.closed = None, "table", False
        self.games_entered = 0
        if self.format == "knockout":
            self._draw_bracket(self.active)
        elif self.format.endswith("round_robin"):
            self._take_round_robin(2 if self.format.startswith("double") else 1)
        self._move_on()

    def copy(self):
        return deepcopy(self, {id(self.published): self.published})

    # How things stand.

    @property
    def active(self):
        return [place for place, status in enumerate(self.status) if status == "active"]

    @property
    def games(self):
        return [event for event in self.story if isinstance(event, Game) and not event.void]

    def money(self):
        return balances(self.names + self.leavers, self.story, self.rules["purse"])

    def table(self):
        places = [place for place, status in enumerate(self.status) if status != "annulled"]
        games = [game for game in self.games if game.pair <= set(places)]
        games = [game for game in games if self.format == "knockout" or not game.in_bracket]
        held = [round for round in self.rounds if any(len(each.pair) == 2 and not each.off for each in round)]
        byes = [min(each.pair) for round in held for each in round if len(each.pair) == 1 and self.format == "swiss"]
        return Table(places, games, byes, self.adjustments, self.rules["points"], self.rules["tiebreaks"])

    def to_play(self):
        """Each game's round and pair, earliest first."""
        games = [(number, each.pair) for number, round in enumerate(self.rounds, 1) for each in round if each.to_play]
        return games + [(len(self.rounds) + tie[0] + 1, set(self._sides(tie))) for tie in self._open_ties()]

    def champions(self):
        if self.stage != "finished":
            return []
        if self.bracket:
            winner = self._through(self.bracket.ties[-1])
            return [] if winner in (None, UNDECIDED) else [winner]
        table = self.table()
        ranks = {place: rank for place, rank in table.ranks().items() if place in self.active}
        return [place for place, rank in ranks.items() if rank == min(ranks.values()) and table.games]

    # The organiser's acts.

    def result(self, blue, red, winner, kills):
        self._require_running()
        refuse_if(not {blue, red} <= set(self.active), "not_playing")
        unscheduled = self.format == "open" and self.stage == "table"
        refuse_if(not unscheduled and all(pair != {blue, red} for _, pair in self.to_play()), "no_fixture")
        self._record(blue, red, winner, kills=kills)
        self._move_on()

    def forfeit(self, round, blue, red, absent, waive):
        self._require_running()
        winner = {"blue": "red", "red": "blue", "both": "neither"}[absent]
        self._record(blue, red, winner, round, forfeit=True, moves_money=not waive)
        self._move_on()

    def call_off(self, round, pair):
        self._require_running()
        refuse_if(self.bracket, "needs_winner")
        next(each for each in self.rounds[round - 1] if each.to_play and each.pair == pair).off = True
        self._move_on()

    def pay(self, place, amount):
        self._require_running()
        refuse_if(place not in self.active, "not_playing")
        self.story.append(Payment(self.names[place], amount))

    def adjust_points(self, place, points):
        refuse_if(self.format == "knockout", "no_table")
        refuse_if(self.status[place] == "annulled", "not_playing")
        self.adjustments.append((place, points))
        self._draw_play_offs_again()
        self._move_on()

    def withdraw(self, place, annul, waive):
        self._require_running()
        refuse_if(self.status[place] == "annulled" or not (annul or place in self.active), "already_withdrawn")
        if annul:
            for each in self._pairings():
                each.off |= each.to_play and place in each.pair
        else:
            for round, pair in self.to_play():
                if place in pair:
                    self._record(place, min(pair - {place}), "red", round, forfeit=True, moves_money=not waive)
        self.status[place] = "annulled" if annul else "withdrawn"
        self._move_on()

    def replace(self, place, name):
        self._require_running()
        refuse_if(place not in self.active, "not_playing")
        self.leavers.append(self.names[place])
        self.names[place] = name

    def end(self):
        self._require_running()
        if self.stage == "knockout":
            self.stage = "finished"
            return
        for each in self._pairings():
            each.off |= each.to_play
        self.closed = True
        self._move_on()

    def correct(self, game, **changes):
        played_out, victor = not self.to_play(), game.winner
        vars(game).update(changes)
        own = next((each for each in self._pairings() if each.game is game), None)
        in_latest_round = self.rounds and any(each is own for each in self.rounds[-1])
        if own and game.void:
            own.game = None
            own.off = self.closed or bool(self.bracket and self.bracket.legs) or not own.pair <= set(self.active)
        if self.stage == "finished" and played_out and self.to_play():
            self.stage = "knockout" if self.bracket else "table"
        elif not game.in_bracket:
            pair_again = self.format == "swiss" and self.stage == "table" and (game.void or game.winner != victor)
            if pair_again and not in_latest_round and not any(each.game for each in self.rounds[-1]):
                self.rounds.pop()
                self._move_on(may_be_kept=True)
            self._draw_play_offs_again()
        self._move_on()

    def take_back_earlier(self, before, after):
        """Undo the act that led from `before` to `after`, though games have been played since."""
        later = self.rounds[len(before.rounds) :]
        refuse_if(any(each.game for round in later for each in round), "too_late")
        refuse_if(self.bracket and not before.bracket and self.bracket.begun, "too_late")
        for tie in self.bracket.ties if self.bracket else []:
            replayed = self.bracket.standing(tie)[:-1]
            refuse_if(any(before.games_entered < game.number <= after.games_entered for game in replayed), "too_late")
        undone = self.copy()
        undone._undo(before, after)
        refuse_if(undone._unearned_ties() - self._unearned_ties(), "too_late")
        self._undo(before, after)
        self._move_on()

    def take_back_payment(self, before, after):
        payment = after.story[-1]
        since = [game for game in self.games if game.number > before.games_entered]
        refuse_if(self.stage == "finished", "too_late")
        refuse_if(any(game.moves_money and payment.team in game.teams for game in since), "too_late")
        self.story.append(Payment(payment.team, -payment.amount))

    def _undo(self, before, after):
        for game in self.games:
            game.void |= before.games_entered < game.number <= after.games_entered
        del self.rounds[len(before.rounds) :]
        for now, was, then in zip(self._pairings(), before._pairings(), after._pairings(), strict=False):
            if was != then:
                now.game, now.off = None, False
        if before.planned_rounds != after.planned_rounds:
            self.planned_rounds = before.planned_rounds
        self.status, self.stage = list(before.status), before.stage
        self.bracket = before.bracket and self.bracket

    def _require_running(self):
        refuse_if(self.stage == "finished", "season_over")

    def _pairings(self):
        return [each for round in self.rounds for each in round]

    def _record(self, blue, red, winner, round=None, **more):
        self.games_entered += 1
        game = Game(self.games_entered, blue, red, (self.names[blue], self.names[red]), winner, **more)
        if self.bracket:
            tie = next(tie for tie in self._open_ties() if set(self._sides(tie)) == game.pair)
            self.bracket.legs.setdefault(tie, []).append(game)
            game.in_bracket = True
        elif self.rounds:
            pairings = self.rounds[round - 1] if round else self._pairings()
            next(each for each in pairings if each.to_play and each.pair == game.pair).game = game
        self.story.append(game)

    # What the season does by itself.

    def _move_on(self, may_be_kept=False):
        table_done = self.closed or not (self.format == "open" or self.to_play())
        if self.stage == "table" and table_done and (self.closed or not self._take_swiss_round(may_be_kept)):
            self.planned_rounds = len(self.rounds)
            if len(qualifiers := self._qualifiers()) > 1:
                self._draw_bracket(qualifiers)
            else:
                self.stage = "finished"
        if self.stage == "knockout" and self._through(self.bracket.ties[-1]) != UNDECIDED:
            self.stage = "finished"

    def _take_round_robin(self, meetings):
        count = meetings * (len(self.names) - 1 + len(self.names) % 2)
        self.rounds = [self._take_round(number) for number in range(1, count + 1)]
        met = Counter(frozenset(each.pair) for each in self._pairings() if each.to_play)
        assert met == {frozenset(pair): meetings for pair in combinations(self.active, 2)}

    def _take_swiss_round(self, may_be_kept):
        table, playing = self.table(), set(self.active)
        met, may_rest = [game.pair for game in table.games], playing - set(table.byes)
        if len(self.rounds) >= self.planned_rounds or not can_pair(playing, met, may_rest):
            return False
        round = self._take_round(len(self.rounds) + 1)
        deserving = may_rest - {game.victor for game in table.games if game.forfeit}
        for each in round:
            assert each.pair not in met, "a rematch"
            assert may_be_kept or not each.off
            if len(each.pair) == 1:
                assert each.pair <= (deserving if can_pair(playing, met, deserving) else may_rest), "an unfair bye"
        self.rounds.append(round)
        return True

    def _take_round(self, number):
        round = [Pairing({self.names.index(name) for name in pair}, off) for pair, off in self.published(number)]
        assert sorted(place for each in round for place in each.pair) == self.active, f"the seats of round {number}"
        assert len(round) == (len(self.active) + 1) // 2
        return round

    def _qualifiers(self):
        return [place for place in self.table().ranks() if place in self.active][: self.rules["playoff_teams"]]

    def _draw_bracket(self, seeded):
        seeds = next(seeds for size, seeds in BRACKETS.items() if size >= len(seeded))
        self.bracket = Bracket([seeded[seed - 1] if seed <= len(seeded) else None for seed in seeds])
        self.stage = "knockout"

    def _draw_play_offs_again(self):
        if self.stage == "knockout" and not self.bracket.legs:
            self.bracket, self.stage = None, "table"

    # The bracket.

    def _due(self, tie):
        """The two who have earned their seats in a tie."""
        depth, slot = tie
        if depth == 0:
            return self.bracket.seats[2 * slot : 2 * slot + 2]
        return [self._through((depth - 1, 2 * slot)), self._through((depth - 1, 2 * slot + 1))]

    def _sides(self, tie):
        games = self.bracket.standing(tie)
        return sorted(games[0].pair) if games else self._due(tie)

    def _through(self, tie):
        for game in self.bracket.standing(tie):
            if game.winner != "draw":
                return game.victor
        sides = self._sides(tie)
        present = [place for place in sides if place in self.active]
        return UNDECIDED if UNDECIDED in sides or len(present) == 2 else next(iter(present), None)

    def _open_ties(self):
        ties = self.bracket.ties if self.bracket else []
        return [tie for tie in ties if self._through(tie) == UNDECIDED and UNDECIDED not in self._sides(tie)]

    def _unearned_ties(self):
        """Those that were played by a team which, as things now stand, did not come through to them."""
        ties = self.bracket.ties if self.bracket else []
        return {tie for tie in ties if set(self._sides(tie)) != set(self._due(tie))}
