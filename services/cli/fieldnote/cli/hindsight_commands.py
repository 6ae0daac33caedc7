"""`fieldnote hindsight`."""

import os

import click

_VARIABLES = ("HINDSIGHT_API_DATABASE_URL", "HINDSIGHT_API_TENANT_API_KEY")


@click.command("hindsight")
@click.option("--port", type=click.IntRange(1, 65535), default=8888, metavar="N")
@click.option("--fetch", "only_fetches", is_flag=True, help="Put it in the cache, and exit.")
def serve_hindsight(port: int, only_fetches: bool) -> None:
    """Run the long-term memory alone, set up as `up` does it.

    It needs HINDSIGHT_API_DATABASE_URL, of a database with pgvector, and a key of your choosing in
    HINDSIGHT_API_TENANT_API_KEY.
    """
    from fieldnote.cli import running, terminal
    from fieldnote.cli.settings import read_settings
    from fieldnote.cli.stack import hindsight
    from fieldnote.cli.stack.cache import Cache, default_folder
    from fieldnote.common.contracts.refusals import Refusal

    settings = read_settings(database_url="", nats_url="", objects="")
    database_url, key = (os.environ.get(name, "") for name in _VARIABLES)
    if not (only_fetches or (database_url and key)):
        raise Refusal(f"Set {' and '.join(_VARIABLES)}.")
    installation = running.until_signalled(hindsight.fetch(Cache(default_folder(), terminal.note)))
    if not only_fetches:
        reflection = hindsight.reflection_settings(settings)
        server = hindsight.Hindsight(port, key, database_url, reflection, settings.host)
        command = server.command(installation)
        os.execve(installation.program, tuple(command.arguments), command.environment or {})
