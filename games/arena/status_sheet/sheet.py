"""The Arena beside a real board. Every roll, death, return and victory is worked out by the online game's own rules."""

from msgspec import Struct
from msgspec.structs import asdict, replace

from games.arena.status_sheet import marks, places
from games.rules.arena import combat, hits, movement, rounds, shooting, victory
from games.rules.arena.aftermath import after_hit
from games.rules.arena.game import Arena
from games.rules.arena.play import Play
from games.rules.arena.setup import Fighter
from games.rules.arena.state import ArenaState
from games.rules.arena.views import off_board
from games.rules.basics import Json
from games.rules.dice import D6, Dice, ScriptedDice
from games.rules.errors import Illegal
from games.rules.gear import Weapon
from games.rules.protocol import Outcome, Step
from games.rules.status_sheet import StatusSheet

# What the online game's scenery and view say of squares, steps and phases, which the real board now holds.
ON_THE_BOARD = {
    *("rows", "width", "height", "bases", "respawns", "orb_centre"),
    *("turn", "phase", "status", "prompt", "flags", "at", "steps", "stopped", "in_combat"),
}


class Blast(Struct, frozen=True):
    piece: str
    target: str
    # Or the hand weapon.
    gun: str


class SheetState(ArenaState, frozen=True, kw_only=True):
    # Both last for one round: the pairs that have fought, and the hits whose splash is still to be rolled.
    fought: tuple[tuple[str, str], ...] = ()
    blasts: tuple[Blast, ...] = ()


class ArenaSheet(StatusSheet[SheetState]):
    state_type = SheetState
    mark_type = marks.ArenaMark

    def __init__(self, game: Arena) -> None:
        super().__init__(game)
        self.setup = game.setup

    def start(self) -> SheetState:
        no_dice = ScriptedDice(())
        play = Play(self.setup, self.game.start(no_dice).state, no_dice)
        rounds.begin_round(play)
        return SheetState(**asdict(play.step(plain=False).state))

    def resolve(self, state: SheetState, mark: marks.ArenaMark, dice: Dice) -> Step[SheetState]:
        play = places.TablePlay(self.setup, state, dice)
        match mark:
            case marks.Shoot():
                state = self._shoot(play, state, mark)
            case marks.Splash():
                state = self._splash(play, state, mark)
            case marks.Fight():
                state = self._fight(play, state, mark)
            case marks.End():
                rounds.end_round(play)
                state = replace(state, fought=(), blasts=())
            case _:
                self._write_down(play, state, mark)
        step = play.step(plain=False)
        events = [places.without_squares(event) for event in step.events if event["type"] != "phase"]
        return Step(replace(state, **asdict(step.state)), events)

    def dice_name(self, mark: marks.ArenaMark) -> str:
        name = super().dice_name(mark)
        match mark:
            case marks.Shoot() | marks.BreakOff():
                return f"{name}:{mark.piece}"
            case marks.Fight():
                return ":".join([name, *sorted([mark.piece, mark.target])])
        return name

    def outcome_on_scores(self, state: SheetState) -> Outcome:
        return victory.outcome_at_limit(self.setup, state.scores)

    def scenery(self) -> Json:
        carried = [weapon for fighter in self.setup.fighters for weapon in (*fighter.guns, *fighter.hands)]
        armours = {0} | {fighter.armour for fighter in self.setup.fighters}
        blows = {
            weapon.attack.through(armour, damage)
            for weapon in carried
            for damage in (weapon.attack.damage, weapon.attack.blast_damage)
            for armour in armours
        }
        damages = sorted(blows.union(map(int, D6.faces)) - {0})
        return _off_the_board(self.game.scenery()) | {
            "damages": damages,
            "errands": places.all_errands(self.setup),
            "blast_radii": {weapon.slug: weapon.attack.blast.radius for weapon in carried if weapon.attack.blast},
            # These add the side to a name that both sides have.
            "labels": {fighter.id: fighter.label for fighter in self.setup.fighters},
        }

    def view(self, state: SheetState) -> Json:
        view = self.game.view(state)
        pieces = {
            fighter.id: _off_the_board(view["pieces"][fighter.id])
            | {
                "place": places.place_of(self.setup, fighter.side, state.pieces[fighter.number].at),
                "errands": places.errands_of(self.setup, state, fighter),
            }
            for fighter in self.setup.fighters
        }
        blast = asdict(state.blasts[0]) if state.blasts and not state.outcome else None
        return _off_the_board(view) | {
            "pieces": pieces,
            "orbs": len(state.orbs),
            "fought": state.fought,
            "blast": blast,
        }

    def _write_down(self, play: Play, state: SheetState, mark: marks.ArenaMark) -> None:
        match mark:
            case marks.BreakOff():
                movement.break_off(play, self._standing(state, mark.piece))
            case marks.Hurt():
                self._hurt(play, state, mark)
            case marks.Hit():
                self._hit(play, state, mark)
            case marks.Heal():
                self._heal(play, state, mark)
            case marks.Errand():
                places.run_errand(play, state, self._standing(state, mark.piece), mark.what)
            case marks.Give():
                places.give(play, self._standing(state, mark.piece), self._standing(state, mark.target))
            case marks.DropIn():
                places.drop_in(play, mark.side)
            case marks.Stand():
                places.stand(play, self._standing(state, mark.piece), mark)

    def _standing(self, state: SheetState, piece: str) -> Fighter:
        fighter = self.setup.by_id.get(piece)
        if fighter is None:
            raise Illegal("There is no such counter in this game.")
        if not state.pieces[fighter.number].at:
            raise Illegal(off_board(state, fighter))
        return fighter

    def _enemies(self, state: SheetState, mark: marks.Shoot | marks.Fight | marks.Hit) -> tuple[Fighter, Fighter]:
        fighter, target = self._standing(state, mark.piece), self._standing(state, mark.target)
        if fighter.side == target.side:
            raise Illegal(f"{target.label} is not an enemy.")
        return fighter, target

    def _shoot(self, play: Play, state: SheetState, mark: marks.Shoot) -> SheetState:
        shooter, target = self._enemies(state, mark)
        if reason := shooting.why_silent(shooter, state.pieces[shooter.number]):
            raise Illegal(reason)
        gun = next((gun for gun in shooter.guns if gun.slug == mark.gun), None)
        if gun is None:
            raise Illegal(f"{shooter.label} does not carry that gun.")
        return _with_blast(state, shooter, gun, target) if shooting.fire(play, shooter, target, gun) else state

    def _hit(self, play: Play, state: SheetState, mark: marks.Hit) -> None:
        attacker, target = self._enemies(state, mark)
        weapon = next((each for each in (*attacker.guns, *attacker.hands) if each.slug == mark.weapon), None)
        if weapon is None or not weapon.slug:
            raise Illegal(f"{attacker.label} does not carry that weapon.")
        if mark.hits > weapon.attack.tries:
            raise Illegal(f"The {weapon.name} cannot hit {mark.hits} times in one attack.")
        each, words = hits.damage_to(target, weapon.attack, weapon.attack.damage)
        times, damage = (f" {mark.hits} times", f"each does {words}") if mark.hits > 1 else ("", words)
        text = f"{attacker.label} hits {target.label}{times} with the {weapon.name}: {damage}."
        play.tell("hurt", text, piece=attacker.id, target=target.id, damage=each * mark.hits)
        play.hurt(target, each * mark.hits, by=attacker)
        after_hit(play, attacker, target, weapon)

    def _splash(self, play: Play, state: SheetState, mark: marks.Splash) -> SheetState:
        if not state.blasts:
            raise Illegal("No hit is waiting for its splash to be rolled.")
        blast = state.blasts[0]
        if blast.target in mark.pieces:
            raise Illegal("The counter that was hit takes no splash.")
        caught = {self._standing(state, piece).number for piece in mark.pieces}
        attacker, weapon = self.setup.by_id[blast.piece], self.setup.weapons[blast.gun]
        if weapon.kind == "hand" and attacker.number in caught:
            raise Illegal("A hand weapon's splash never catches its own holder.")
        hits.splash(play, attacker, weapon, [self.setup.fighters[number] for number in sorted(caught)])
        if not caught:
            play.tell("no_splash", "Nobody else is in the blast.")
        return replace(state, blasts=state.blasts[1:])

    def _fight(self, play: Play, state: SheetState, mark: marks.Fight) -> SheetState:
        first, second = self._enemies(state, mark)
        if {(first.id, second.id), (second.id, first.id)}.intersection(state.fought):
            raise Illegal(f"{first.label} and {second.label} have already fought this round.")
        if landed := combat.fight(play, first, second):
            state = _with_blast(state, *landed)
        return replace(state, fought=(*state.fought, (first.id, second.id)))

    def _hurt(self, play: Play, state: SheetState, mark: marks.Hurt) -> None:
        victim = self._standing(state, mark.target)
        by = None if mark.piece is None else self._standing(state, mark.piece)
        text = f"{by.label} hits {victim.label}" if by else f"{victim.label} is hurt"
        play.tell("hurt", f"{text}: {mark.damage} damage.", piece=mark.piece, target=victim.id, damage=mark.damage)
        play.hurt(victim, mark.damage, by=by)

    def _heal(self, play: Play, state: SheetState, mark: marks.Heal) -> None:
        fighter = self._standing(state, mark.target)
        hp = state.pieces[fighter.number].hp
        if hp + mark.hp > fighter.hp:
            raise Illegal(f"{fighter.label} has {hp} HP, and can have {fighter.hp} at most.")
        play.change(fighter, hp=hp + mark.hp)
        play.tell("heal", f"{fighter.label} is given back {mark.hp} HP.", target=fighter.id)


def _with_blast(state: SheetState, attacker: Fighter, weapon: Weapon, target: Fighter) -> SheetState:
    """The state after a hit. If it splashes, the players have yet to say who stood near."""
    if not weapon.attack.blast:
        return state
    return replace(state, blasts=(*state.blasts, Blast(attacker.id, target.id, weapon.slug)))


def _off_the_board(shown: Json) -> Json:
    return {key: value for key, value in shown.items() if key not in ON_THE_BOARD}
