"""The signs that a side is winning, read from a position in which both sides have moved. Most run from 0 to 1."""

from math import prod, sqrt, tanh

from msgspec.structs import replace

from games.rules.arena.computer.casualties import Casualties
from games.rules.arena.computer.foresight import furthest_run
from games.rules.arena.computer.prospects import prospects
from games.rules.arena.computer.survey import BREAK_OFF, blow_damage, shot_damage
from games.rules.arena.computer.survivors import Survivor, breaks_off_alive, presence, soonest, steps_between, survivors
from games.rules.arena.setup import Setup
from games.rules.arena.state import ArenaState
from games.rules.arena.terrain import UNREACHABLE
from games.rules.arena.victory import outcome_at_limit
from games.rules.basics import SIDES, Side, Square, other

Signs = dict[str, float]


class Reading:
    def __init__(self, setup: Setup, state: ArenaState, casualties: Casualties | None = None) -> None:
        self.setup, self.state, self.terrain = setup, state, setup.terrain
        casualties = casualties or Casualties(setup, state)
        self.teams = {side: survivors(casualties, side) for side in SIDES}
        likely = {side: [one.at for one in self.teams[side] if one.chance > 0.5] for side in SIDES}
        self.contact = {side: self.terrain.surround(self.terrain.mask(likely[other(side)])) for side in SIDES}
        self.prospects = prospects(setup, state, self.teams) if setup.mode == "orbs" else {}
        self.length = max(steps_between(self.terrain, self.terrain.base["blue"], self.terrain.base["red"]), 1)
        # The chance that this very round wins the game for each side.
        self.decided = {side: self._home(side) * (1 - self._home(other(side))) for side in SIDES}
        for side in SIDES:
            if self.decided[side] and not self._home(other(side)):
                # If play goes on, then its carrier has died.
                self.teams[side] = [one._replace(chance=0, hp=0) if one.laden else one for one in self.teams[side]]

    def _home(self, side: Side) -> float:
        """The chance that the side ends this round with all that it needs to win."""
        setup, scores = self.setup, self.state.scores
        if setup.mode == "flag":
            return sum([one.chance for one in self.teams[side] if one.laden and one.at == self.terrain.base[side]])
        if setup.orb_points:
            return float(scores[side].points >= max(setup.orb_points, scores[other(side)].points + 1))
        return float(scores[side].banked == len(setup.orbs))

    def signs(self, side: Side) -> Signs:
        team, bases = self.teams[side], self.terrain.base
        size = max(len(team), 1)
        lateness = self.state.round / (self.setup.round_limit or UNREACHABLE)
        signs = {
            "blue": side == "blue",
            "dead": sum([1 - one.chance for one in team]) / size,
            "wounds": sum([one.chance - one.hp / one.fighter.hp for one in team]) / size,
            "pinned": sum([one.chance for one in team if self.contact[side] & self.terrain.bit(one.at)]) / size,
            "advance": sum([one.chance * self._progress(one.at, bases[other(side)]) for one in team]) / size,
            "at_home": presence(self.terrain, team, bases[side]),
            "lead_at_limit": lateness * (outcome_at_limit(self.setup, self.state.scores).winner == side),
        }
        return signs | (self._flag_signs(side) if self.setup.mode == "flag" else self._orb_signs(side))

    def _flag_signs(self, side: Side) -> Signs:
        terrain, team, foes = self.terrain, self.teams[side], self.teams[other(side)]
        home, away = terrain.base[side], terrain.base[other(side)]
        besieged = presence(terrain, foes, home)
        signs = {"nearest_runner": soonest(terrain, team, away)}
        for carrier in [one for one in team if one.laden]:
            progress = self._progress(carrier.at, home)
            ahead = sum([one.chance for one in team if self._progress(one.at, home) > progress])
            signs = {
                "nearest_runner": (1 - carrier.chance) * signs["nearest_runner"],
                "carried": carrier.chance * progress,
                "carrier_hp": carrier.hp / (carrier.hp + 10),
                "carrier_hunted": carrier.chance * presence(terrain, foes, carrier.at),
                "home_besieged": carrier.chance * besieged,
                "relay_ahead": carrier.chance * ahead / len(team),
            }
        if run := furthest_run(self.setup, self._next_round(), side).best:
            runners = [team[stint.unit.fighter.index] for stint in run.chain()]
            starts = self._runs(runners[0])
            gets_home = 0 if run.cost else prod(map(self._runs, runners)) * self._holds_out(runners[-1])
            signs |= {
                "next_holds": starts,
                "next_carried": starts * max(1 - run.cost / self.length, 0),
                "next_home": gets_home,
                "next_home_first": gets_home * (side == self.state.first),
            }
        return signs

    def _runs(self, one: Survivor) -> float:
        """The chance that a counter lives to set out in the next round, and survives any breaking off."""
        pinned = self.contact[one.fighter.side] & self.terrain.bit(one.at)
        return one.chance * (breaks_off_alive(one.hp / max(one.chance, 0.01)) if pinned else 1)

    def _holds_out(self, holder: Survivor) -> float:
        """Roughly the chance that a counter lasts a round at home, against every enemy that can get near in time."""
        if not self.setup.hold_it:
            return 1
        side, harm = holder.fighter.side, 0.0
        for foe in self.teams[other(side)]:
            gap = steps_between(self.terrain, foe.at, self.terrain.base[side]) - foe.fighter.speed
            guns = [gun for gun in foe.fighter.guns if gap < gun.range]
            shot = max([shot_damage(foe.fighter, gun, holder.fighter) for gun in guns], default=0)
            harm += foe.chance * (shot + (gap <= 2) * blow_damage(foe.fighter, holder.fighter))
        hp = holder.hp / max(holder.chance, 0.01) - BREAK_OFF * bool(self.contact[side] & self.terrain.bit(holder.at))
        return (1 + tanh((hp - harm) / sqrt(2 * harm + 1))) / 2

    def _orb_signs(self, side: Side) -> Signs:
        setup, terrain, team, score = self.setup, self.terrain, self.teams[side], self.state.scores[side]
        home, away, free = terrain.base[side], terrain.base[other(side)], [one for one in team if not one.laden]
        if setup.orb_points and setup.orb_centre:
            share = (score.points + self.prospects[side]) / setup.orb_points
            return {"prospects": share, "centre": presence(terrain, free, setup.orb_centre)}
        return {
            "prospects": (score.banked + self.prospects[side]) / len(setup.orbs),
            "guarded": score.banked / len(setup.orbs) * presence(terrain, team, home),
            "base_held": bool(score.banked) * max([one.chance for one in team if one.at == home], default=0),
            "raiding": bool(self.state.scores[other(side)].banked) * soonest(terrain, free, away),
        }

    def _next_round(self) -> ArenaState:
        """With the counters that will probably be there, and any carrier."""
        pieces = [
            replace(piece, at=one.at if one.laden or one.chance > 0.5 else None, steps=one.fighter.speed, gave=False)
            for one, piece in zip(self.teams["blue"] + self.teams["red"], self.state.pieces, strict=True)
        ]
        return replace(self.state, pieces=tuple(pieces))

    def _progress(self, at: Square, goal: Square) -> float:
        return max(1 - steps_between(self.terrain, at, goal) / self.length, 0)
