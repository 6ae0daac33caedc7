"""Takes programs out of Debian's packages, and installs nothing."""

import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from fieldnote.cli.stack.processes import Command, run
from fieldnote.common.contracts.refusals import Refusal

_SUITE = "trixie"
_KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")


async def mirror() -> str | None:
    """The mirror that this machine already uses, if it runs Debian."""
    if not (_KEYRING.exists() and shutil.which("apt-get")):
        return None
    targets = ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"]
    mirrors = (await run(Command("apt-get", targets))).split()
    archives = (uri for uri in mirrors if re.search(r"(?<!linux)/debian(\.list)?/?$", uri))
    return next(archives, None)


async def unpack(mirror: str, package: str, prefix: Path, *programs: str) -> None:
    """Put some of a package's programs in PREFIX/bin.

    Apt checks the signatures. It needs no root, and the machine's own lists stay as they are.
    """
    with TemporaryDirectory(dir=prefix.parent) as folder:
        work = Path(folder)
        for part in ("lists/partial", "archives/partial", "parts"):
            (work / part).mkdir(parents=True)
        source = f"deb [signed-by={_KEYRING}] {mirror} {_SUITE} main\n"
        (work / "sources.list").write_text(source)
        options = {
            "Dir::Etc::sourcelist": work / "sources.list",
            "Dir::Etc::sourceparts": work / "parts",
            "Dir::State::lists": work / "lists",
            "Dir::Cache": work,
            "Acquire::Languages": "none",
            "Acquire::Retries": 3,
            "APT::Update::Error-Mode": "any",
        }
        apt = ["apt-get", *(f"-o{name}={value}" for name, value in options.items())]
        try:
            await run(Command("apt-get", [*apt, "update"], folder=work))
            await run(Command("apt-get", [*apt, "download", package], folder=work))
        except Refusal as error:
            raise Refusal(f"Could not fetch {package} from Debian. {error}") from error
        await run(Command("dpkg-deb", ["dpkg-deb", "-x", *work.glob("*.deb"), work / "files"]))
        (prefix / "bin").mkdir(parents=True)
        for program in programs:
            (work / "files" / program).rename(prefix / "bin" / Path(program).name)
