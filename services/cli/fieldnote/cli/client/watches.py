"""`fieldnote watches`."""

from collections.abc import Mapping, Sequence

from fieldnote.cli import terminal
from fieldnote.cli.client import catalogue
from fieldnote.cli.client.api import Api, Json
from fieldnote.common.vocabulary.quantities import find_unit, read_acres, read_number
from fieldnote.common.vocabulary.units import HECTARES_IN, area


def add(api: Api, region: str, limit: str | None, terms: Mapping[str, object]) -> Json:
    [found] = catalogue.find(api, "region", [region])
    body = {"region_id": found["id"], **terms, **(_limit(limit.strip()) if limit else {})}
    return api.post("/v1/watches", json=body)


def find(api: Api, references: Sequence[str]) -> list[Json]:
    """With no reference, all."""
    watches = {watch["id"]: watch for watch in api.items("/v1/watches")}
    by_region = [{"id": id_, "name": watch["region"]["name"]} for id_, watch in watches.items()]
    meant = (catalogue.pick(by_region, "watch", reference)["id"] for reference in references)
    return [watches[id_] for id_ in dict.fromkeys(meant) or watches]


def show(watches: Sequence[Json], as_json: bool) -> None:
    if as_json:
        terminal.say_json(watches)
    elif watches:
        terminal.say_table(("id", "watch", "limit", "latest"), map(_row, watches))
    else:
        terminal.note("You have no watches. `fieldnote watches add REGION` starts one.")


def _row(watch: Json) -> tuple[str, ...]:
    limit = area(watch["limit_ha"], "hectares")
    return watch["id"][: catalogue.SHORT_ID], watch["name"], limit, watch["text"]


def _limit(text: str) -> Json:
    if text.endswith("%"):
        return {"limit_percent": float(read_number(text[:-1]))}
    if find_unit(text) in ("", "hectares"):
        return {"limit_ha": round(read_acres(text, "hectares") * HECTARES_IN["acres"], 4)}
    return {"limit_ha": read_acres(text) * HECTARES_IN["acres"], "unit": "acres"}
