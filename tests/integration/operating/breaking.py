"""Real faults, and the operator's view of them."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from unittest.mock import patch

import httpx
import nats
from prometheus_client.parser import text_string_to_metric_families

from fieldnote.cli.doctor.checkup import examine
from fieldnote.cli.home import Home
from fieldnote.common.runtime.bus import delivery_subject
from tests.integration.product.using import ok, sql
from tests.integration.servers import blocking
from tests.integration.stack import isolated_environment, wait_for

_PATIENCE_S = 600


def eventually(condition):
    """Like `wait_for`, with longer pauses: a scrape or a checkup is work for the stack."""
    return wait_for(lambda: condition() or time.sleep(0.25), _PATIENCE_S)


@contextmanager
def unloggable(stack, event_type):
    """Whatever emits this event fails, and is rolled back."""
    refusing = f"CONSTRAINT broken CHECK (type <> '{event_type}') NOT VALID"
    sql(stack.database_url, f"ALTER TABLE log.events ADD {refusing}")
    try:
        yield
    finally:
        sql(stack.database_url, "ALTER TABLE log.events DROP CONSTRAINT broken")


def send_rubbish(stack, body):
    async def send():
        async with await nats.connect(stack.nats_url) as client:
            subject = delivery_subject("explainer", "plan.finished")
            await client.jetstream(timeout=60).publish(subject, body)

    blocking(send())


def letters(admin, count):
    """Once there are so many."""
    eventually(lambda: len(ok(admin.get("/v1/dead-letters"))["items"]) == count)
    return ok(admin.get("/v1/dead-letters"))["items"]


def settle(stack):
    eventually(lambda: not sql(stack.database_url, "SELECT FROM log.deliveries"))


def scrape(stack):
    return httpx.get(f"{stack.url}/metrics", trust_env=False, timeout=_PATIENCE_S).text


def metric(stack, name, **labels):
    """The sum of the series that have these labels."""
    lines = "\n".join(line for line in scrape(stack).splitlines() if line.startswith(name))
    return sum(
        sample.value
        for family in text_string_to_metric_families(lines)
        for sample in family.samples
        if sample.name == name and labels.items() <= sample.labels.items()
    )


class Checkup(list):
    """The doctor's findings, under these variables. It runs here, which saves its imports."""

    def __init__(self, home, url=None, port=0, **variables):
        environment = isolated_environment(**{k: str(v) for k, v in variables.items()})
        # Playwright may be running an event loop in this thread.
        with patch.dict(os.environ, environment, clear=True), ThreadPoolExecutor() as thread:
            super().__init__(thread.submit(list, examine(Home(home), url, port)).result())
        assert all(bool(each.fix) == (each.level != "ok") for each in self)

    def at(self, level):
        return {each.check for each in self if each.level == level}

    def says(self, level, check):
        found = (each for each in self if (each.level, each.check) == (level, check))
        return " ".join(f"{each.detail} {each.fix}" for each in found)


def checkup_until(condition, *arguments, **options):
    """On a busy machine, a service may miss one round of questions."""

    def examined():
        checkup = Checkup(*arguments, **options)
        print(*checkup, sep="\n")
        return condition(checkup) and checkup

    return eventually(examined)
