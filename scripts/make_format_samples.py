"""Adds a database dump and a backup of today's revision to tests/samples, with what they answer.

    python -m scripts.make_format_samples

Run it before a release whose migrations have no sample yet. Never remake a released one: every
later version must open it as it is. Everything in it is invented here.
"""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import numpy as np
import rasterio
from rasterio.transform import from_origin

from fieldnote.cli.stack import postgres
from fieldnote.cli.stack.cache import Cache, default_folder
from fieldnote.common.runtime.migrations import revisions
from tests.integration.market.markets import Desk
from tests.integration.product.everything import settle
from tests.integration.product.farming import add_plot, spray
from tests.integration.product.using import Conversation, ok
from tests.integration.servers import blocking
from tests.integration.stack import Stack
from tests.integration.tiles import Tile

SAMPLES = Path(__file__).parents[1] / "tests/samples"
ADMIN_KEY = "the-key-of-the-format-samples-and-of-nothing-else"
TILE = Tile.at(79.5, 18, 32)


def add_scene(client: httpx.Client, day: str, ndvi: np.ndarray, folder: Path) -> None:
    red = np.full(ndvi.shape, 500)
    bands = np.stack([red, red * (1 + ndvi) / (1 - ndvi)]).astype("uint16")
    grid = {"crs": TILE.epsg, "transform": from_origin(TILE.left, TILE.top, 10, 10)}
    path = folder / f"{day}.tif"
    with rasterio.open(path, "w", "GTiff", TILE.size, TILE.size, 2, dtype="uint16", **grid) as file:
        file.write(bands)
        file.descriptions, file.scales = ("red", "nir"), (0.0001, 0.0001)
    ok(client.post("/v1/scenes", files={"file": (path.name, path.read_bytes())}))


def use(client: httpx.Client, folder: Path) -> list[str]:
    """A little of each assistant. Returns paths whose answers do not depend on the day."""
    add_scene(client, "2023-09-01", np.full((TILE.size, TILE.size), 0.8), folder)
    add_scene(client, "2024-09-01", np.where(TILE.patch(8, 8, 10, 10), 0.1, 0.8), folder)
    ok(client.post("/v1/regions", json={"name": "Neem Grove", "geometry": TILE.box(2, 2, 28, 28)}))
    chat = Conversation(client)
    loss = chat.say("Where did vegetation decrease in Neem Grove between 2023 and 2024?")
    assert loss["status"] == "answered", loss["text"]
    chat.say("Always use acres")

    plot = add_plot(client, "కొండాపూర్", name='The "tank" plot \\ खेत')
    treatment = spray(client, plot, ago=12, outcome="failed", cost=850)
    chat.say("Is thiamethoxam OK for whitefly?", plot_id=plot["id"])

    desk = Desk(client)
    source = desk.rise("quince", "2021-03-01")
    run = desk.research("quince prices", as_of="2021-03-02")
    ok(client.post("/v1/users", json={"name": "An officer", "role": "staff"}))
    return [
        *("/v1/users", "/v1/scenes", "/v1/regions", chat.turns),
        f"/v1/evidence/{loss['evidence'][0]['id']}",
        f"/v1/evidence/{loss['evidence'][0]['id']}/features.geojson",
        f"/v1/plots/{plot['id']}",
        f"/v1/treatments/{treatment['id']}",
        f"/v1/sources/{source['id']}",
        f"/v1/research/{run['id']}",
    ]


def main() -> None:
    target = SAMPLES / f"revision-{revisions()[0]}"
    if target.exists():
        sys.exit(f"{target} exists already.")
    pg_dump = blocking(postgres.fetch(Cache(default_folder()))) / "pg_dump"
    with (
        TemporaryDirectory() as folder,
        Stack(Path(folder, "home"), {"FIELDNOTE_ADMIN_KEY": ADMIN_KEY}) as stack,
        stack.client(ADMIN_KEY) as client,
    ):
        paths = use(client, Path(folder))
        settle(stack)
        answers = {path: ok(client.get(path)) for path in paths}
        dumping = [pg_dump, "--no-owner", "--no-privileges", stack.database_url]
        dump = subprocess.run(dumping, check=True, stdout=subprocess.PIPE).stdout
        assert folder.encode() not in dump

        target.mkdir()
        (target / "database.sql").write_bytes(dump)
        stack.run("backup", target / "backup.tar").check_returncode()
        written = {"admin_key": ADMIN_KEY, "answers": answers}
        (target / "answers.json").write_text(json.dumps(written, indent=1) + "\n")
    print(f"Wrote {target}.")


if __name__ == "__main__":
    main()
