"""Why the rules turn something down. Each message is a sentence for a player."""

from core.refusals import Refusal


class RuleError(Refusal):
    """A refusal whose class gives its `code`."""

    code = "refused"

    def __init__(self, detail: str = "") -> None:
        super().__init__(self.code, detail)


class Malformed(RuleError):
    """Not an action, setup or record at all."""

    code = "malformed"


class Illegal(RuleError):
    """Well formed, but not allowed in this position."""

    code = "illegal"


class OutOfTurn(Illegal):
    code = "not_your_turn"


class GameOver(Illegal):
    code = "game_over"
