"""A copy of deploy/, configured as an operator would, and read by the real Compose."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from tests.integration.servers import conda_program

ROOT = Path(__file__).parents[3]


class Project:
    def __init__(self, folder):
        self.folder = folder / "deploy"
        shutil.copytree(ROOT / "deploy", self.folder, ignore=shutil.ignore_patterns("*.env"))
        self.env_file = self.folder / ".env"

    def configure(self, *arguments):
        command = [self.folder / "configure", *arguments]
        return subprocess.run(command, capture_output=True, text=True)

    @property
    def variables(self):
        return dict(line.split("=", 1) for line in self.env_file.read_text().splitlines())

    def config(self, *options, **variables):
        """`docker-compose config`, which needs no engine."""
        command = [conda_program("docker-compose", "5"), *options, "config", "--format=json"]
        environment = {"PATH": os.environ["PATH"], "HOME": str(self.folder), **variables}
        return subprocess.run(
            command, cwd=self.folder, env=environment, capture_output=True, text=True
        )

    def services(self, *options, **variables):
        result = self.config(*options, **variables)
        assert (result.returncode, result.stderr) == (0, "")
        return json.loads(result.stdout)["services"]
