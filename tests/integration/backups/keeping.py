"""Databases and stores to back up and restore, and what they hold."""

import hashlib
import os
import tarfile
from io import BytesIO
from pathlib import Path
from unittest.mock import patch

from click.testing import CliRunner

from fieldnote.cli.main import main
from fieldnote.common.runtime.objects import open_store
from fieldnote.common.runtime.settings import Settings
from tests.integration.product.using import sql
from tests.integration.stack import isolated_environment

SAMPLES = sorted((Path(__file__).parents[2] / "samples").glob("revision-*"))
MARKS = ("memory.emptied", "memory.retained", "memory.purged")
_TABLES = """
    SELECT schemaname || '.' || tablename FROM pg_tables
    WHERE schemaname NOT IN ('pg_catalog', 'information_schema')
"""


def rows_of(database_url):
    """Of every table that Postgres has, whatever a backup takes for ours."""
    selects = (
        f"SELECT '{name}', array(SELECT t::text FROM {name} t ORDER BY 1)"
        for (name,) in sql(database_url, _TABLES)
    )
    return dict(sql(database_url, query)) if (query := " UNION ALL ".join(selects)) else {}


def members_of(backup):
    with tarfile.open(backup) as archive:
        return {member.name: archive.extractfile(member).read() for member in archive}


def write_members(backup, members):
    with tarfile.open(backup, "w", format=tarfile.GNU_FORMAT) as archive:
        for name, content in members.items():
            header = tarfile.TarInfo(name)
            header.size = len(content)
            archive.addfile(header, BytesIO(content))
    return backup


class Site:
    """A database and a store with no home, as a pod has them. Commands run in this process."""

    def __init__(self, database_url, folder, bucket=None):
        self.database_url, self.folder = database_url, folder
        self.variables = {"FIELDNOTE_DATABASE_URL": database_url, **(bucket or {})}
        self.environment = isolated_environment(
            **self.variables,
            FIELDNOTE_OBJECTS=str(folder / "objects"),
            FIELDNOTE_HOME=str(folder / "no-home"),
        )
        with patch.dict(os.environ, self.environment, clear=True):
            self.store = open_store(Settings(nats_url="unused"))

    def run(self, *arguments):
        with patch.dict(os.environ, self.environment, clear=True):
            return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)

    def succeed(self, *arguments):
        result = self.run(*arguments)
        assert result.exit_code == 0, result.output
        return result.output

    def rows(self):
        return rows_of(self.database_url)

    def files(self):
        return {
            key: hashlib.sha256(self.store.read(key)).hexdigest()
            for key in self.store.permanent_keys()
        }
