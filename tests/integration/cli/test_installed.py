"""The demo, as a user installs it: outside the checkout, and with neither extra."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from uv import find_uv_bin

from fieldnote.cli.client import market_demo
from fieldnote.cli.client.demo import CHECKS, QUESTIONS
from tests.integration.stack import isolated_environment

ROOT = Path(__file__).parents[3]


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def install(source, folder):
    run(find_uv_bin(), "venv", "--python", sys.executable, folder)
    pins = ROOT / "requirements/run.txt"
    run(find_uv_bin(), "pip", "install", "--python", folder, "--constraints", pins, source)
    assert not list(folder.glob("lib/*/site-packages/onnxruntime"))
    return folder / "bin/fieldnote"


def hold_demo(program, folder):
    command = [program, "demo", "--exit", "--home", "home", "--port", "0"]
    printed = run(*command, cwd=folder, env=isolated_environment())
    assert all(question in printed for question in QUESTIONS + CHECKS + market_demo.QUESTIONS)
    assert "IRAC 4A" in printed
    assert "/#/join/" in printed
    assert "₹1,700" in printed
    assert "dropped to Rs 41 a kg" in printed.rpartition("\n> ")[2]
    assert list(folder.glob("home/demo/*.png"))
    return printed


def test_the_demo_runs_from_a_built_wheel_and_is_safe_to_repeat(tmp_path):
    run(find_uv_bin(), "build", "--out-dir", tmp_path, ROOT)
    [wheel] = tmp_path.glob("*.whl")
    program = install(wheel, tmp_path / "venv")
    first, second = (hold_demo(program, tmp_path).split("\n> ") for _ in range(2))
    assert first[1 : len(QUESTIONS) + 1] == second[1 : len(QUESTIONS) + 1]


@pytest.mark.skipif(not (shutil.which("git") and (ROOT / ".git").exists()), reason="needs git")
def test_the_demo_runs_from_a_git_url(tmp_path):
    hold_demo(install(f"git+{ROOT.as_uri()}", tmp_path / "venv"), tmp_path)
