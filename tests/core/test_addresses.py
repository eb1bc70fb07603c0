import pytest

from core import addresses
from core.addresses import Origin, choose_origin, rank_addresses, shared_origin

HALL = ["192.168.1.20"]


@pytest.mark.parametrize(
    "host", ["localhost", "127.0.0.1", "127.0.1.1", "[::1]", "0.0.0.0", "site.localhost", "laptop", "laptop.local"]
)
def test_a_browser_on_the_servers_own_computer_hands_out_its_network_address(host):
    assert choose_origin(f"http://{host}:8000", "", HALL) == Origin("http://192.168.1.20:8000", True, [])


@pytest.mark.parametrize("asked", ["http://10.0.0.7:8000", "https://club.example.org", "http://[fd00::7]:8000"])
def test_an_address_that_already_crossed_the_network_is_kept(asked):
    assert choose_origin(asked, "", HALL) == Origin(asked)


def test_the_public_address_wins():
    assert choose_origin("http://localhost:8000", "https://club.example.org", HALL) == Origin(
        "https://club.example.org"
    )


def test_a_site_that_phones_cannot_reach_says_so():
    assert choose_origin("http://localhost:8000", "", []) == Origin("http://localhost:8000", False)
    assert not choose_origin("http://localhost:8000", "http://127.0.0.1:8000", HALL).reachable


def test_the_other_addresses_are_offered_and_port_80_is_left_out():
    assert choose_origin("http://localhost", "", [*HALL, "10.0.0.7"]).others == ["http://10.0.0.7"]


def test_the_rooms_network_comes_before_containers_and_vpns():
    found = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("eth0", "169.254.3.3"),
        ("utun3", "10.8.0.2"),
        ("wlan0", "172.20.10.2"),
    ]
    assert rank_addresses(found) == ["172.20.10.2", "192.168.56.1", "10.8.0.2", "172.17.0.1"]


@pytest.mark.parametrize(("listening", "host"), [("0.0.0.0", "192.168.1.20"), ("127.0.0.1", "localhost")])
def test_the_network_address_is_used_only_if_the_server_listens_there(rf, monkeypatch, listening, host):
    monkeypatch.setenv(addresses.LISTENING_VARIABLE, listening)
    monkeypatch.setattr(addresses, "network_addresses", lambda: HALL)
    assert shared_origin(rf.get("/", HTTP_HOST="localhost:8000")).url == f"http://{host}:8000"
