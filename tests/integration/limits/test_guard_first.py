"""Proved by order: the checks end while the jobs cannot. `benchmarks.guard_busy` times them."""

from contextlib import ExitStack
from glob import glob
from hashlib import sha256

from fieldnote.common.contracts.inquiries import StepPlanned
from fieldnote.common.contracts.runs import PartQueued
from tests.integration.limits.crowding import LongJobs, crowd, jobs_in_hand
from tests.integration.limits.processes import frozen
from tests.integration.product.farming import check, story_plot
from tests.integration.product.using import Conversation, new_user
from tests.integration.stack import wait_for
from tests.own_models import harbour_file
from tests.services import SERVICES

READERS, UPLOADERS = 48, 40
"""Each is more than the gateway has threads or connections to Postgres."""


def test_checks_end_while_every_worker_is_in_a_job_and_a_crowd_waits_for_them(stack, tmp_path):
    with stack.client() as admin, new_user(stack, "farmer") as farmer, ExitStack() as crowded:
        plot, jobs = story_plot(farmer), LongJobs(admin, tmp_path, 3000)
        crowded.callback(jobs.cancel)

        def hold_busy(service, event, ask, stopped):
            """Stops the process at a moment when each of its workers has a job."""
            workers, others = SERVICES[service].job_workers, jobs.running()

            def caught():
                if jobs.running() < others + 3:
                    ask()
                with ExitStack() as attempt:
                    attempt.enter_context(frozen(stack, service))
                    if len(held := jobs_in_hand(stack, service, event)) >= workers:
                        stopped.push(attempt.pop_all())
                        return held
                return None

            return service, event, wait_for(caught, 600)

        with ExitStack() as stopped:
            busy = [
                hold_busy("inference", PartQueued, jobs.count_ships, stopped),
                hold_busy("imagery", StepPlanned, jobs.measure, stopped),
            ]
            statuses = crowded.enter_context(crowd(admin, jobs.scene, READERS, UPLOADERS))
            staged = f"{stack.home}/objects/scratch/**/*{sha256(harbour_file()).hexdigest()}"
            # On a slow machine the first give up before the last have arrived.
            wait_for(lambda: statuses or len(glob(staged, recursive=True)) >= UPLOADERS, 600)  # noqa: PTH207

            assert [check(farmer, plot)["verdict"] for _ in range(10)] == ["block"] * 10
            turn = Conversation(farmer).say("Is Actara OK for whitefly?", plot_id=plot["id"])
            assert turn["evidence"][0]["verdict"] == "block"

            assert all(held <= jobs_in_hand(stack, service, event) for service, event, held in busy)
            assert set(statuses) <= {503}
