"""Time the erasure of a farmer through the HTTP API, in a small log and in a large one.

    python -m benchmarks.erasure

The log is filled in SQL with copies of real events, each copy under ids of its own.
"""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tests.integration.product.farming import story_plot
from tests.integration.product.using import Conversation, new_user, sql
from tests.integration.stack import Stack

TURNS = 20

COPY = """
INSERT INTO log.events (id, type, time, actor, key, correlation_id, data)
SELECT gen_random_uuid(), type, time, md5(n::text || actor)::uuid, md5(n::text || key)::uuid,
    md5(n::text || correlation_id)::uuid,
    regexp_replace(data::text, '"[0-9a-f]{8}-', '"' || left(md5(n::text), 8) || '-', 'g')::jsonb
FROM log.events, generate_series(1, $2) AS n WHERE actor = $1
"""


def add_farmer(stack: Stack) -> str:
    with new_user(stack, "farmer") as farmer:
        story_plot(farmer)
        chat = Conversation(farmer)
        for _ in range(TURNS):
            chat.say("Is Actara OK for whitefly?")
        return str(farmer.user["id"])


def count(stack: Stack, actor: str | None = None) -> int:
    query = "SELECT count(*) FROM log.events WHERE $1::uuid IS NULL OR actor = $1"
    return int(sql(stack.database_url, query, actor)[0][0])


def time_erasure(stack: Stack, user_id: str) -> None:
    own, logged, started = count(stack, user_id), count(stack), time.perf_counter()
    with stack.client() as admin:
        erased = admin.delete(f"/v1/users/{user_id}", headers={"Prefer": "wait=280"})
    if erased.status_code != 204:
        raise click.ClickException(f"It did not finish: {erased.text}")
    click.echo(f"{own:,} of {logged:,} events: {time.perf_counter() - started:.1f} s")


@click.command()
@click.option("--events", default=1_000_000, help="The size of the large log.")
def main(events: int) -> None:
    with TemporaryDirectory() as folder, Stack(Path(folder) / "home") as stack:
        stack.wait_for_hindsight()
        first, second = add_farmer(stack), add_farmer(stack)
        time_erasure(stack, first)
        sql(stack.database_url, COPY, second, events // count(stack, second))
        sql(stack.database_url, "VACUUM ANALYZE log.events")
        time_erasure(stack, second)


if __name__ == "__main__":
    main()
