"""Builds the web app into the package, so that no bundle is committed and no user needs Node."""

import subprocess
import sys
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class WebAppHook(BuildHookInterface):
    def initialize(self, version, build_data):
        subprocess.run([sys.executable, Path(self.root, "scripts/build_web.py")], check=True)
