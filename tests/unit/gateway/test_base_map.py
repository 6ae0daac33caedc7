from types import SimpleNamespace

import pytest
from pydantic import ValidationError

from fieldnote.common.runtime.settings import Settings
from fieldnote.gateway.http.routes.maps import get_map_settings
from fieldnote.gateway.http.web import content_policy

TILES = "https://tiles.example.org:8443/v1/{z}/{x}/{y}.png?key=abc"


def settings(url=TILES, credit="© Example", offline=False):
    places = {"database_url": "", "nats_url": "", "objects": "objects"}
    return Settings(**places, base_map_url=url, base_map_attribution=credit, offline=offline)


def test_only_the_origin_of_a_base_map_joins_the_policy_and_only_for_tiles():
    rules = content_policy(settings()).split("; ")
    assert [rule for rule in rules if "example" in rule] == [
        "connect-src 'self' https://tiles.example.org:8443",
        "img-src 'self' data: blob: https://tiles.example.org:8443",
    ]


async def test_the_app_is_told_of_the_base_map():
    told = await get_map_settings(SimpleNamespace(platform=SimpleNamespace(settings=settings())))
    assert dict(told.base_map) == {"tiles": TILES, "attribution": "© Example", "max_zoom": 19}


def test_offline_there_is_a_base_map_only_on_loopback():
    assert settings(offline=True).base_map() is None
    assert content_policy(settings(offline=True)) == content_policy(settings(url=None))
    assert settings(local := "http://127.0.0.1:9/{z}/{x}/{y}", offline=True).base_map() == local


@pytest.mark.parametrize(
    "url",
    [
        "https://{s}.example.org/{z}/{x}/{y}.png",
        "https://example.org; script-src */{z}/{x}/{y}",
        "https://user:secret@example.org/{z}/{x}/{y}.png",
        "https://example.org/style.json",
    ],
)
def test_an_address_that_is_not_tiles_on_one_host_is_refused(url):
    with pytest.raises(ValidationError, match="on one host"):
        settings(url)


def test_a_base_map_needs_its_credit():
    with pytest.raises(ValidationError, match="a base map needs one"):
        settings(credit="")
