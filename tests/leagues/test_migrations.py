"""Leagues stored by release 0.1.0, taken through the real migrations in a database of their own."""

import pytest
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from leagues.models import Season


@pytest.fixture
def executor(db):
    real = connections[DEFAULT_DB_ALIAS]
    settings = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}}
    connections[DEFAULT_DB_ALIAS] = own = DatabaseWrapper(connections.configure_settings(settings)[DEFAULT_DB_ALIAS])
    yield MigrationExecutor(own)
    connections[DEFAULT_DB_ALIAS] = real
    own.connection.close()


@pytest.mark.no_database
def test_begun_seasons_keep_their_formula_and_removed_players_are_known(executor):
    old = executor.migrate([("leagues", "0001_initial")]).apps

    def make(label, **fields):
        return old.get_model(label).objects.create(**fields)

    organiser, player = (make("accounts.User", username=name) for name in ("organiser", "player"))

    def store(name, stage="entries", withdrawn_by=None):
        league, circuit = make("leagues.League", name=name, game="arena"), make("teams.Circuit")
        season = make("leagues.Season", league=league, number=1, circuit=circuit, stage=stage)
        if withdrawn_by:
            team = make("teams.Team", name="Otters", game="arena", owner=player)
            make("leagues.Entry", season=season, team=team, seed=1, status="withdrawn", final_name="Otters")
            season.log.create(by=withdrawn_by, text="Withdrew Otters. Its results stand.")
        return season

    store("untouched")
    store("finished", "finished")
    store("drawn", "table").rounds.create(number=1, name="Round 1")
    blue, red = (make("teams.Team", name=name, game="arena") for name in "AB")
    store("played", "table").circuit.results.create(blue=blue, red=red, losers_grant=0, purse=0, ledger_mark=0)
    store("removed", withdrawn_by=organiser)
    store("left", withdrawn_by=player)

    executor.loader.build_graph()
    executor.migrate(executor.loader.graph.leaf_nodes("leagues"))
    assert set(Season.objects.values_list("league__name", "formula", "league__removed_players")) == {
        ("untouched", 2, None),
        ("finished", 1, None),
        ("drawn", 1, None),
        ("played", 1, None),
        ("removed", 2, player.pk),
        ("left", 2, None),
    }
