import runpy

import pytest

from paperworlds.settings import environment, security


@pytest.mark.parametrize(("asked", "preload"), [({}, False), ({"PAPERWORLDS_HSTS_PRELOAD": "on"}, True)])
def test_hsts_preload_is_sent_only_when_asked_for(monkeypatch, asked, preload):
    monkeypatch.setattr(environment, "PUBLIC_URL", "https://games.example")
    for name, value in asked.items():
        monkeypatch.setenv(name, value)
    made = runpy.run_path(security.__file__)
    assert (made["SECURE_HSTS_SECONDS"], made["SECURE_HSTS_PRELOAD"]) == (365 * 24 * 3600, preload)
