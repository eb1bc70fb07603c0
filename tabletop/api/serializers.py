from rest_framework.serializers import (
    CharField,
    DateTimeField,
    DictField,
    IntegerField,
    JSONField,
    ListField,
    RegexField,
    Serializer,
)

from core.api.validation import id_field
from tabletop.models import LONGEST_KEY

KEY = r"^[A-Za-z0-9_-]+\Z"
LARGEST_SEQ = 2**31 - 1


class SheetSideSerializer(Serializer):
    name = CharField(required=False, allow_blank=True)
    roster = CharField(required=False)
    kit = CharField(required=False, help_text="One of the game's kits, or `none`. The first kit is the default.")


class NewSheetSerializer(Serializer):
    fixture = id_field(required=False, help_text="For a league's game. Nothing else is then read.")
    opponent = id_field(required=False, help_text="The entry that the caller's team plays, in an open season.")
    game = CharField(required=False)
    options = DictField(required=False)
    blue = SheetSideSerializer(required=False)
    red = SheetSideSerializer(required=False)


class SheetSinceSerializer(Serializer):
    since = IntegerField(default=0, min_value=0, max_value=LARGEST_SEQ, help_text="Leave out the log up to this `seq`.")


class SheetSeenSerializer(Serializer):
    seq = IntegerField(min_value=0, max_value=LARGEST_SEQ, help_text="The sheet's `seq` as the caller last saw it.")


class SheetTapSerializer(SheetSeenSerializer):
    key = RegexField(KEY, max_length=LONGEST_KEY, help_text="New for each tap. A repeat changes nothing.")
    phone = RegexField(KEY, max_length=LONGEST_KEY, required=False, help_text="A phone has seen its own taps.")
    action = DictField()


class SheetOutlineSerializer(Serializer):
    id = CharField()
    url = CharField()
    game = CharField()
    names = DictField(child=CharField())
    created_at = DateTimeField()


class StatusSheetSerializer(SheetOutlineSerializer):
    seq = IntegerField()
    you = ListField(child=CharField(), help_text="The sides whose team is the caller's.")
    terms = ListField(child=CharField())
    scenery = JSONField()
    round = IntegerField()
    position = JSONField()
    kills = DictField(child=IntegerField())
    outcome = JSONField(allow_null=True)
    on_scores = CharField(allow_null=True, help_text="Who would win if time were called now.")
    gear = JSONField(allow_null=True, help_text="What each side could still be given, until play begins.")
    closed = CharField(allow_null=True, help_text="Why nothing can be played on the sheet now.")
    league = JSONField(allow_null=True)
    log = ListField(child=JSONField())
