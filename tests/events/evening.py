"""An event driven through its services, with teams known by name."""

from accounts.models import User
from events.queries.attendance import attendees
from events.queries.rounds import Room
from events.services import attendance, create, rounds
from tests.leagues.club import Club


class Evening(Club):
    def __init__(self, organiser, names="", game="arena", **settings):
        self.organiser = organiser
        self.league = create.create_event(organiser, "Club night", game, **settings).league
        self.page = f"/leagues/{self.league.pk}/event/"
        for name in names:
            self.arrive(name)

    @property
    def room(self):
        return Room(self.season)

    def arrive(self, name):
        guest = User.objects.create_user(f"Guest {name}", is_guest=True)
        return attendance.join(guest, self.season, name=name, invitation=self.league.invitation)

    def next_round(self):
        return rounds.start_round(self.organiser, self.season, self.room.next_round.number)

    def tables(self):
        """As in {1: "AC", None: "E"}, where None is the bye."""
        return {
            table: "".join(sorted(entry.name for entry in (game.blue, game.red) if entry))
            for table, game in self.room.seatings
        }

    def states(self):
        return {entry.name: state for entry, state in attendees(self.season)}
