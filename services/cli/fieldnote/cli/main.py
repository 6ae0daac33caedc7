"""The `fieldnote` command. Each subcommand imports what it needs, so that all start quickly."""

from __future__ import annotations

import sys
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from fieldnote.cli import options
from fieldnote.cli.backup_commands import backup, restore
from fieldnote.cli.catalogue_commands import plots, regions, scenes
from fieldnote.cli.find_commands import find_scenes
from fieldnote.cli.hindsight_commands import serve_hindsight
from fieldnote.cli.log_commands import events, replay
from fieldnote.cli.market_commands import beliefs, research
from fieldnote.cli.memory_commands import memory
from fieldnote.cli.model_commands import models
from fieldnote.cli.operator_commands import dead_letters, doctor, trace
from fieldnote.cli.people_commands import keys, users
from fieldnote.cli.report_commands import report
from fieldnote.cli.sheet_commands import export_diary, import_sheet
from fieldnote.cli.source_commands import feeds, prices, sources
from fieldnote.cli.watch_commands import watches
from fieldnote.cli.zone_commands import zones

if TYPE_CHECKING:
    from fieldnote.cli.client.api import Api
    from fieldnote.cli.home import Home

_INTERRUPTED = 130
scenes.add_command(find_scenes)


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        """What a user can put right is one sentence, never a traceback."""
        from fieldnote.common.contracts.refusals import Refusal

        try:
            return super().invoke(context)
        except KeyboardInterrupt:
            sys.exit(_INTERRUPTED)
        except BrokenPipeError:
            raise  # Click ends quietly when a pipe's reader has gone.
        except (Refusal, OSError, UnicodeError) as error:
            from fieldnote.cli.terminal import note

            note(f"Error: {error}", "red")
            sys.exit(1)


@click.group(
    cls=_Commands,
    commands=[
        *(events, replay),
        *(keys, serve_hindsight, users),
        *(backup, restore),
        *(plots, export_diary, import_sheet),
        *(memory, models, regions, report, scenes, watches, zones),
        *(dead_letters, doctor, trace),
        *(beliefs, feeds, prices, research, sources),
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="fieldnote")
def main() -> None:
    """Ask about satellite imagery, farm plots and markets. New here? Run `fieldnote demo`."""


@main.command()
@options.home
@options.port
@options.https
def up(home: Home, port: int) -> None:
    """Run everything on this machine, until Ctrl-C."""
    from fieldnote.cli import running

    running.up(home, port)


@main.command()
@options.home
@options.port
@options.https
@click.option("--exit", "exits", is_flag=True, help="Stop after the conversation.")
def demo(home: Home, port: int, exits: bool) -> None:
    """Run everything, load sample scenes, a plot and articles, and talk about them."""
    from fieldnote.cli import running
    from fieldnote.cli.client.demo import perform

    if home.addresses():
        perform(home, stays_up=True)
    else:
        running.up(home, port, partial(perform, home, stays_up=not exits), stay=not exits)


@main.command()
@options.client
def link(api: Api) -> None:
    """Print a link that signs one browser in to the web app, as you."""
    click.echo(api.sign_in_link())


@main.command()
@click.argument("names", metavar="SERVICE...", nargs=-1, required=True)
def serve(names: tuple[str, ...]) -> None:
    """Run services alone, configured by FIELDNOTE_* variables."""
    from fieldnote.cli import serving

    serving.serve(names)


@main.command()
def migrate() -> None:
    """Bring the database in FIELDNOTE_DATABASE_URL up to date."""
    from fieldnote.cli import serving

    serving.migrate()


@main.command()
@click.argument("words", metavar="QUESTION", nargs=-1, required=True)
@options.region
@options.plot
@options.language
@options.continuing
@click.option("--save", type=options.FOLDER, help="Save the result's files and a report here.")
@options.as_json
@options.client
def ask(api: Api, words: tuple[str, ...], **choices: Any) -> None:
    """Ask one question.

    \b
      fieldnote ask "Where did vegetation decrease in Tarcu Forest?"
      fieldnote ask --continue "How much, in percent?"
      fieldnote ask --plot PLOT-14 "Is thiamethoxam OK for whitefly?"

    Exits with 0 if it was answered, 1 if it failed, and 3 for any other reply, such as a question
    back.
    """
    from fieldnote.cli.client import talk

    sys.exit(talk.ask(api, " ".join(words), **choices))


@main.command()
@options.region
@options.plot
@options.language
@options.continuing
@options.client
def chat(api: Api, **choices: Any) -> None:
    """Hold a conversation."""
    from fieldnote.cli.client import talk

    talk.chat(api, **choices)
