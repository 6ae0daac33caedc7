"""Builds the web app with a Node of its own, which it fetches from conda-forge into .tools."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
NODE = ROOT / ".tools/node"
WEB = ROOT / "services/gateway/web"
INSTALLER = ROOT / "services/cli/fieldnote/cli/stack/conda_installer.py"


def npm(*arguments: str) -> None:
    path = f"{NODE / 'bin'}{os.pathsep}{os.environ['PATH']}"
    command = [NODE / "bin/npm", "--loglevel=error", *arguments]
    subprocess.run(command, cwd=WEB, env=os.environ | {"PATH": path}, check=True)


def is_installed() -> bool:
    installed, pinned = WEB / "node_modules/.package-lock.json", WEB / "package-lock.json"
    return installed.exists() and installed.stat().st_mtime >= pinned.stat().st_mtime


def main() -> None:
    if not (NODE / "bin/npm").exists():
        subprocess.run([sys.executable, "-P", INSTALLER, NODE, "nodejs 24.*"], check=True)
    if not is_installed():
        npm("ci")
    npm("run", "build")


if __name__ == "__main__":
    main()
