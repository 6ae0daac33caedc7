"""The real `fieldnote up`, on a home of its own."""

import os
import subprocess
import sys
import time
from pathlib import Path

import httpx

from fieldnote.cli.home import Home

FIELDNOTE = (sys.executable, "-m", "fieldnote.cli")
_START_S = 900
"""The first start on a machine downloads everything."""


def wait_for(condition, seconds=60):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        time.sleep(0.05)
    return result


def isolated_environment(**variables):
    """Our environment, less any setting that could lead to a server that no test started."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("FIELDNOTE_") or name == "FIELDNOTE_CACHE"
    }
    ours = {
        "FIELDNOTE_OFFLINE": "1",
        "FIELDNOTE_SPEECH_MODEL": "openai/whisper-tiny",
        "FIELDNOTE_SPEECH_DOWNLOAD_WAIT_S": "120",
    }
    return inherited | ours | variables


class Stack:
    """Once started, it has `url`, `database_url`, `nats_url`, `hindsight_url`, `hindsight_key`."""

    def __init__(self, home, environment=None):
        self.home = Path(home)
        self.environment = isolated_environment(**environment or {})
        self.output = self.home.with_name(f"{self.home.name}.out")
        self.process, self.arguments = None, ()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def start(self, port=0):
        """Returns once the API is ready. Hindsight may still be starting."""
        with self.output.open("wb") as output:
            self.process = subprocess.Popen(
                [*FIELDNOTE, "up", "--home", self.home, "--port", str(port), *self.arguments],
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        try:
            wait_for(lambda: "is ready at" in self._printed(), _START_S)
        except BaseException:
            self.stop()
            raise
        vars(self).update(vars(Home(self.home).addresses()))
        return self

    def stop(self):
        """Returns the exit status."""
        self.process.terminate()
        return self.process.wait()

    def wait_for_hindsight(self):
        def is_up():
            assert "Long-term memory is off" not in self._printed(), self._printed()
            return self.readiness().get("hindsight") == "up"

        wait_for(is_up, _START_S)
        return self

    def readiness(self):
        """What /readyz says, or nothing unless it answers 200."""
        try:
            response = httpx.get(f"{self.url}/readyz", trust_env=False, timeout=30)
        except httpx.TransportError:
            return {}
        return response.json() if response.is_success else {}

    def client(self, key=None):
        key = key or Home(self.home).admin_key.read_text().strip()
        headers = {"Authorization": f"Bearer {key}"}
        return httpx.Client(base_url=self.url, headers=headers, timeout=300, trust_env=False)

    def run(self, *arguments, **options):
        """Run a `fieldnote` command on this home. `options` are those of `subprocess.run`."""
        environment = self.environment | {"FIELDNOTE_HOME": str(self.home)} | options.pop("env", {})
        command = [*FIELDNOTE, *map(str, arguments)]
        return subprocess.run(command, env=environment, capture_output=True, text=True, **options)

    def pid(self, child):
        """Of `postgres`, `nats`, `hindsight`, `core`, `imagery` or `inference`."""
        return int(wait_for(Home(self.home).pid_file(child).read_text))

    def _printed(self):
        printed = self.output.read_text()
        assert self.process.poll() is None, f"fieldnote up has ended:\n{self.output.read_text()}"
        return printed
