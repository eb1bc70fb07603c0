"""What can be chosen before a game: the options, the plain sets of house rules, and what is known to be lopsided."""

from games.rules.arena import printed
from games.rules.arena.setup import MOST_ORBS
from games.rules.basics import Json
from games.rules.options import Caution, Choice, Number, RuleSet, Switch

OPTIONS = (
    Choice(key="mode", label="Mode", default="flag", choices={"flag": "Capture the Flag", "orbs": "Collect the Orbs"}),
    Number(
        key="orbs",
        label="Orbs",
        default=printed.ORBS,
        least=1,
        most=MOST_ORBS,
        only_when=("mode", "orbs"),
        help="Up to one for each gold square. Three is fairest.",
    ),
    Switch(
        key="open_flag",
        label="Open flag",
        default=True,
        house_rule=True,
        only_when=("mode", "flag"),
        help="Nobody may stand on their own flag. Without this, one counter can keep it safe for ever.",
    ),
    Number(
        key="round_limit",
        label="Round limit",
        default=printed.ROUND_LIMIT,
        least=1,
        most=200,
        optional=True,
        house_rule=True,
        help="When this round ends, the tie-break scores decide the game. Leave it empty to play to the finish.",
    ),
    Switch(
        key="half_health",
        label="Half health",
        default=False,
        house_rule=True,
        help="Every counter has half its HP, so weapons can stop a runner.",
    ),
    Switch(
        key="return_fire",
        label="Return fire",
        default=False,
        house_rule=True,
        help="The side that moved second shoots first.",
    ),
    Switch(
        key="hold_it",
        label="Hold it",
        default=False,
        house_rule=True,
        help="A game is won only at the end of a round, so a flag's carrier must survive at home until then.",
    ),
    Switch(
        key="slow_return",
        label="Slow return",
        default=False,
        house_rule=True,
        help="A killed counter misses the whole of the next round.",
    ),
    Number(
        key="orb_points",
        label="Orb points",
        default=None,
        least=1,
        most=20,
        optional=True,
        house_rule=True,
        only_when=("mode", "orbs"),
        help="Each banked orb scores a point and returns to the centre, and this many points win. "
        "Leave it empty to play for every orb.",
    ),
    Switch(
        key="initiative",
        label="Initiative",
        default=False,
        house_rule=True,
        only_when=("mode", "orbs"),
        help="From round 2, a die decides which side moves first.",
    ),
)

PRESETS: dict[str, Json] = {
    "as_printed": {"open_flag": False, "round_limit": None},
    "tournament": {
        "half_health": True,
        "return_fire": True,
        "hold_it": True,
        "slow_return": True,
        "orb_points": 4,
        "initiative": True,
    },
}

RULE_SETS = (
    RuleSet(
        slug="tournament",
        name="Tournament",
        blurb="Fairer than the print, and weapons count for more: counters have half their HP and miss a round when "
        "killed, the second to move shoots first, and you win by holding the flag at home or by four orb points.",
        options=PRESETS["tournament"],
        boards=("pit",),
    ),
    RuleSet(
        slug="classic",
        name="Classic",
        blurb="As printed, except that nobody may stand on their own flag and a game lasts 30 rounds at most.",
        options={},
    ),
    RuleSet(
        slug="as_printed",
        name="As printed",
        blurb="The author's rules, with no house rules and no round limit.",
        options=PRESETS["as_printed"],
    ),
)

CAUTIONS = (
    Caution(
        about="hold_it",
        when={"mode": ("flag",), "hold_it": (False,)},
        text="When a capture wins at once, moving first favours Blue and weapons count for little.",
    ),
    Caution(
        about="open_flag",
        when={"mode": ("flag",), "open_flag": (False,)},
        text="One counter standing on its own flag can keep it safe, so the game may never end.",
    ),
    Caution(
        about="orb_points",
        when={"mode": ("orbs",), "orb_points": (None,)},
        text="Without orb points, few games end with every orb banked.",
    ),
    Caution(
        about="orbs",
        when={"mode": ("orbs",), "orbs": (1, 5), "orb_points": (None,)},
        text="With one orb Blue wins easily, and five is uneven too.",
    ),
    Caution(
        about="orb_points",
        when={"mode": ("orbs",), "orb_points": (1, 2, 3)},
        text="With fewer than four points to win, the first race decides too much and weapons count for less.",
    ),
    Caution(
        about="map",
        when={"map": ("colosseum",), "mode": ("flag",), "hold_it": (True,)},
        text="Flag games on the Colosseum favour Blue a little. The Pit is more even.",
    ),
    Caution(
        about="map",
        when={"map": ("gates", "sands"), "mode": ("flag",), "hold_it": (True,)},
        text="Between strong players, flag games on this map tend to go to Blue. The Pit is more even.",
    ),
    Caution(
        about="initiative",
        when={"mode": ("orbs",), "initiative": (False,), "orb_points": (3, 4)},
        text="Without initiative, Blue moves first in every race for the centre.",
    ),
)
