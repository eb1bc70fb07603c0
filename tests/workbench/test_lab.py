"""The lab's games and its statistics."""

from io import StringIO
from itertools import islice
from random import Random

import msgspec
import pytest
from django.core.management import call_command

from games.rules.registry import rulebook
from workbench.lab.counting import Score, share_of
from workbench.lab.findings import report_on
from workbench.lab.plan import Entry, Plan, entries_for, play


def plan_for(game, change, games=16, **options):
    book = rulebook(game)
    after = book.printed_tables()
    change(after)
    layout = book.boards[1].layout
    return Plan(
        game=game, options=options, layout=layout, before=book.printed_tables(), after=after, games=games, seed=1
    )


def weapon(slug, **cells):
    return lambda tables: next(row for row in tables["weapons"] if row["slug"] == slug).update(cells)


def run(plan):
    entries = entries_for(plan, "touched")
    for _ in play(plan, entries):
        pass
    return report_on(entries, finished=True)


def test_the_lab_finds_a_ten_dollar_ray_gun():
    # Under the Classic rules a runner outlives even six of them.
    tournament = rulebook("arena").presets["tournament"]
    report = run(plan_for("arena", weapon("ray-gun", price=10), games=40, **tournament))
    (finding,) = report.findings
    assert (report.found, finding.entry.key, finding.verdict) == (True, "kit:ray-gun", "stronger")
    assert finding.entry.detail_before.startswith("Ray-gun,")
    assert finding.entry.detail_after.startswith("Ray-gun ×6")


def test_the_lab_reports_no_difference_for_no_change():
    report = run(plan_for("arena", lambda tables: None, games=2, round_limit=5))
    assert not report.found
    assert report.summary[0].startswith("No difference")
    assert [finding.verdict for finding in report.findings] == ["untouched"] * 13


def test_a_change_that_cannot_affect_play_is_played_out_and_found_to_be_noise():
    report = run(plan_for("arena", weapon("sniper", name="Long Rifle"), games=4))
    assert [(finding.verdict, finding.shift.value) for finding in report.findings] == [("noise", 0)]
    assert report.summary[0].startswith("No difference")


def test_a_roster_edit_touches_every_contest():
    plan = plan_for("arena", lambda tables: tables["rosters"][0]["counters"][0].update(hp=99))
    assert [entry.touched for entry in entries_for(plan, "touched")] == [True] * 13


@pytest.mark.parametrize("cells", [{"retired": True}, {"price": 351}])
def test_a_weapon_that_a_new_team_cannot_buy_is_reported_as_such(cells):
    assert run(plan_for("arena", weapon("sniper", **cells), games=1)).summary == [
        "Sniper kit: a new team can no longer buy it."
    ]


def test_paperfields_units_are_tried_as_forces():
    plan = plan_for("paperfield", lambda tables: tables["units"][3].update(reach=20, strength=5), games=1)
    _, after = plan.contests()
    bout = after["unit:rocket-truck"].bouts[1]
    assert {piece["kind"] for piece in bout.setup[bout.side]} == {"rocket-truck"}
    assert [finding.entry.points.pairs for finding in run(plan).findings] == [1] * 6


def test_stopping_and_resuming_changes_no_result():
    plan = plan_for("arena", weapon("rifle", strength=9), games=3)
    entries = entries_for(plan, "touched")
    list(islice(play(plan, entries), 2))
    resumed = msgspec.json.decode(msgspec.json.encode(entries), type=list[Entry])
    list(play(plan, resumed))
    assert resumed == [finding.entry for finding in run(plan).findings]


def test_wilsons_interval_matches_a_worked_example():
    assert share_of(81, 263) == pytest.approx((0.308, 0.2553, 0.3662), abs=0.0001)


def coin_tossed(random, chance_after, games):
    entry = Entry(key="", label="", detail_before="", detail_after="", touched=True)
    for _ in range(games):
        was, now = (Score(1, random.random() < chance) for chance in (0.5, chance_after))
        entry.before.add(was)
        entry.after.add(now)
        entry.points.add(now.points - was.points)
    return entry


def test_thirteen_contests_of_pure_noise_rarely_raise_an_alarm():
    random = Random(1)
    alarms = [report_on([coin_tossed(random, 0.5, 100) for _ in range(13)], True).found for _ in range(200)]
    # Judged one by one, about half of these runs would.
    assert sum(alarms) <= 16


def test_a_real_shift_is_found_but_not_before_the_run_ends():
    entries = [coin_tossed(Random(1), 0.25, 200)]
    assert [report_on(entries, finished).findings[0].verdict for finished in (False, True)] == ["", "weaker"]


def test_the_balance_command_prints_figures_and_each_boards_share():
    out = StringIO()
    call_command("balance", "arena", "--only", "figures", stdout=out)
    call_command("balance", "arena", "--only", "boards", "--games", "16", "--options", '{"round_limit": 1}', stdout=out)
    assert "| Ray-gun | $250 | 12 | 100% | 6.00 | 2.40 | – |" in out.getvalue()
    assert out.getvalue().count("| Blue on ") == len(rulebook("arena").boards)


@pytest.mark.parametrize("arguments", [("--games", "0"), ("--options", "["), ("--options", '{"mode": "tag"}')])
def test_the_balance_command_refuses_bad_arguments_in_a_sentence(arguments):
    with pytest.raises(SystemExit, match=r"\.$"):
        call_command("balance", "arena", *arguments)
