from accounts.models import User
from accounts.services.guests import BELONGINGS

# A guest cannot run a league, is never an admin, and has no address or token.
NOT_FOR_GUESTS = {
    ("leagues.League_organisers", "user"),
    *(("teams.Circuit_keepers", "user"), ("teams.Correction", "by")),
    *(("workbench.Draft", "author"), ("admin.LogEntry", "user"), ("moderation.LogLine", "by")),
    *(("accounts.User_groups", "user"), ("accounts.User_user_permissions", "user")),
    *(("account.EmailAddress", "user"), ("authtoken.Token", "user")),
}


def test_every_link_to_a_user_is_handed_over_or_known_not_to_be_a_guests():
    relations = [each for each in User._meta.get_fields(include_hidden=True) if each.auto_created and not each.concrete]
    links = {(each.related_model._meta.label, each.field.name) for each in relations if not each.many_to_many}
    table_edits = {link for link in links if link[1] == "history_user"}
    assert links - table_edits - NOT_FOR_GUESTS == set(BELONGINGS)
