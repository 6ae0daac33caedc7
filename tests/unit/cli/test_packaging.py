import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import rasterio
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from rasterio.features import geometry_mask
from rasterio.warp import transform_geom

from fieldnote.cli.client.demo import SAMPLE
from fieldnote.cli.serving import NAMES
from fieldnote.common.runtime.settings import Settings

ROOT = Path(__file__).parents[3]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
PARTS = sorted(path.parent.relative_to(ROOT).as_posix() for path in ROOT.glob("[ls]*/*/fieldnote"))
PINS = [*ROOT.glob("requirements/*.txt"), *ROOT.glob("services/cli/fieldnote/cli/stack/*.txt")]


def test_the_three_lists_in_pyproject_match_the_folders():
    wheel = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]
    assert sorted(wheel["packages"]) == [f"{part}/fieldnote" for part in PARTS]
    assert sorted(wheel["dev-mode-dirs"]) == PARTS
    assert sorted(PROJECT["tool"]["mypy"]["mypy_path"]) == PARTS


def test_every_service_can_be_served():
    assert set(NAMES) == {path.parent.name for path in ROOT.glob("services/*/*/*/service.py")}


@pytest.mark.parametrize("pins", PINS, ids=lambda path: path.name)
def test_pins_have_hashes_and_name_no_host(pins):
    entries = pins.read_text().replace("\\\n", "").splitlines()
    assert entries
    assert all("--hash=sha256:" in entry and "://" not in entry for entry in entries)


@pytest.mark.parametrize("group", ["run", "gpu", "dev", "bench"])
def test_make_lock_was_run_after_the_last_change_of_dependencies(group):
    pinned = dict(
        re.findall(r"^(\S+)==(\S+)", (ROOT / f"requirements/{group}.txt").read_text(), re.M)
    )
    wanted = PROJECT["project"]["dependencies"] + PROJECT["dependency-groups"].get(group, [])
    for requirement in map(Requirement, wanted):
        assert pinned[canonicalize_name(requirement.name)] in requirement.specifier


@pytest.mark.parametrize(
    ("nvidia_smi", "goal", "pins", "removed"),
    [
        ("echo GPU 0: NVIDIA L4", "run", "gpu", "onnxruntime"),
        ("echo GPU 0: NVIDIA L4", "run HARDWARE=cpu", "run", "onnxruntime-gpu"),
        ("echo GPU 0: NVIDIA L4", "test", "dev", "onnxruntime-gpu"),
        ("echo No devices found.; exit 6", "run", "run", "onnxruntime-gpu"),
    ],
)
def test_make_installs_the_one_build_of_onnxruntime_that_suits(
    tmp_path, nvidia_smi, goal, pins, removed
):
    (tmp_path / "nvidia-smi").write_text(f"#!/bin/sh\n{nvidia_smi}\n")
    (tmp_path / "nvidia-smi").chmod(0o755)
    for name in "Makefile", "requirements", "pyproject.toml":
        (tmp_path / name).symlink_to(ROOT / name)
    command = ["make", "--dry-run", *goal.split()]
    environment = {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    planned = subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)
    assert re.findall(rf" {removed}\n.* -r requirements/(\w+).txt", planned) == [pins]


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "fieldnote.cli", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = set(re.findall(r"\| +(\w+)$", result.stderr, re.M))
    assert "click" in loaded
    assert not loaded & {"pydantic", "httpx", "rich", "numpy", "sqlalchemy"}


def test_every_setting_is_documented():
    manual = (ROOT / "docs/running.md").read_text()
    assert [
        name for name in Settings.model_fields if f"`FIELDNOTE_{name.upper()}`" not in manual
    ] == []


def test_the_sample_region_holds_the_centres_of_its_pixels_and_no_others():
    geometry = json.loads((SAMPLE / "region.geojson").read_text())["geometry"]
    with rasterio.open(SAMPLE / "S2_L2A_2018-07-01.tif") as scene:
        outline = transform_geom("EPSG:4326", scene.crs, geometry)
        with_margin = scene.transform @ scene.transform.translation(-1, -1)
    inside = geometry_mask([outline], (102, 102), with_margin, invert=True)
    assert inside.sum() == inside[1:-1, 1:-1].sum() == 10_000
