import asyncio
import json
import time
from contextlib import contextmanager
from itertools import count
from uuid import UUID

import asyncpg
import numpy as np
import onnx
import pytest

from benchmarks.pictures import upload
from fieldnote.inference.manifest import SHIPPED
from fieldnote.inference.model import Model
from tests.integration.inference.strips import PARTS, SHIPS, add_strip
from tests.integration.product.using import ok, sql
from tests.integration.stack import wait_for
from tests.own_models import PIXEL_M, harbour, parts_of, ship_model
from tests.own_models import SHIPS as SHIPS_IN_HARBOUR
from tests.services import SERVICES

WORKERS = SERVICES["inference"].job_workers
BEFORE_THE_GATE = 2
GATE = f"""
CREATE OR REPLACE FUNCTION wait_at_gate() RETURNS trigger LANGUAGE plpgsql
    AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NEW; END';
CREATE OR REPLACE TRIGGER gate BEFORE UPDATE OF finished ON inference.jobs
    FOR EACH ROW WHEN (NEW.finished > {BEFORE_THE_GATE}) EXECUTE FUNCTION wait_at_gate();
SELECT pg_advisory_lock(1);
"""
OWED = "event_id IN (SELECT id FROM log.events WHERE correlation_id = $1)"
SHADES = count(20)


@pytest.fixture(scope="module", autouse=True)
def ships(cluster):
    with cluster.client() as admin:
        files = parts_of(ship_model(cluster.folder / "ships", "segmentation"))
        ok(admin.post("/v1/models", files=files))


def ask(admin, scene_id, target="ships", wait=120, **rules):
    body = {"analysis": "detect", "target": target, "scene_ids": [scene_id], **rules}
    return ok(admin.post("/v1/analyses", json=body, headers={"Prefer": f"wait={wait}"}))


class LargeJob:
    """An analysis of a new strip."""

    def __init__(self, cluster, admin):
        self._cluster, self._admin = cluster, admin
        self.id = UUID(ask(admin, add_strip(admin, next(SHADES)), wait=0)["id"])
        self.path = f"/v1/analyses/{self.id}"

    def sql(self, query):
        return sql(self._cluster.database_url, query, self.id)

    def logged(self, event):
        return self.sql("SELECT type FROM log.events WHERE correlation_id = $1").count((event,))

    def parts_in_hand(self):
        return len(self.sql(f"SELECT FROM log.deliveries WHERE {OWED} AND leased_until > now()"))

    def read(self):
        return ok(self._admin.get(self.path))

    def result(self):
        wait_for(lambda: self.read()["status"] != "pending", 120)
        return self.read()


@pytest.fixture
def held(cluster, admin):
    """A large job that stands still for the length of a block, while every worker holds a part."""

    @contextmanager
    def hold():
        with asyncio.Runner() as loop:
            gate = loop.run(asyncpg.connect(cluster.database_url))
            try:
                loop.run(gate.execute(GATE))
                job = LargeJob(cluster, admin)
                wait_for(lambda: job.logged("part.finished") == BEFORE_THE_GATE)
                wait_for(lambda: job.parts_in_hand() == 2 * WORKERS)
                yield job
            finally:
                loop.run(gate.close())

    return hold


def test_a_shipped_model_runs_and_the_evidence_names_what_ran(admin):
    lawn = np.full((3, 96, 96), np.reshape([70, 110, 60], (3, 1, 1)), np.uint8)
    evidence = ask(admin, upload(admin, lawn, 0.3).id, "buildings")["evidence"]
    model = Model(SHIPPED / "buildings")
    assert evidence["measures"]["count"] == 0
    ran = {"name": "buildings", "hash": model.hash, "provider": model.provider}
    assert evidence["inputs"]["models"] == [ran]


def test_other_rules_take_no_second_run_and_name_what_ran(cluster, admin):
    scene_id = upload(admin, harbour() + 1, PIXEL_M).id
    answers = ask(admin, scene_id), ask(admin, scene_id, min_patch_ha=1)
    first, second = (answer["evidence"] for answer in answers)
    assert (first["measures"]["count"], second["measures"]["count"]) == (SHIPS_IN_HARBOUR, 0)
    assert second["inputs"]["models"] == first["inputs"]["models"] != []
    runs = "SELECT FROM log.events WHERE type = 'runs.requested' AND correlation_id::text = $1"
    assert [len(sql(cluster.database_url, runs, answer["id"])) for answer in answers] == [1, 0]


def test_replicas_share_a_job_whose_progress_rises_and_whose_seams_add_nothing(admin, held):
    with held() as job:
        stream = admin.send(admin.build_request("GET", f"{job.path}/events"), stream=True)
    lines = [line.removeprefix("data: ") for line in stream.iter_lines() if "data: " in line]
    *progress, done = map(json.loads, lines)
    fractions = [each["fraction"] for each in progress if each["fraction"] is not None]
    assert fractions == sorted(fractions)
    assert len(set(fractions)) > 5
    assert fractions[-1] == pytest.approx(1)
    assert done["evidence"]["measures"]["count"] == SHIPS
    assert (job.logged("part.finished"), job.logged("job.closed")) == (PARTS, 1)


def test_a_small_job_passes_a_large_one_and_cancelling_stops_that(admin, held):
    with held() as job:
        small = ask(admin, upload(admin, harbour(), PIXEL_M).id)
        assert small["evidence"]["measures"]["count"] == SHIPS_IN_HARBOUR
        assert ok(admin.post(f"{job.path}/cancel"))["text"] == "You cancelled this."
    wait_for(lambda: not job.sql(f"SELECT FROM log.deliveries WHERE {OWED}"))
    assert job.logged("part.finished") == BEFORE_THE_GATE + 1
    assert job.logged("runs.finished") == 0


def test_a_job_is_overdue_only_when_it_has_stopped_advancing(held):
    with held() as job:
        job.sql("UPDATE gateway.inquiries SET started_at = now() - '1 h'::interval WHERE id = $1")
        time.sleep(2.5)
        assert job.read()["status"] == "pending"
        job.sql("UPDATE log.events SET time = now() - '1 h'::interval WHERE correlation_id = $1")
        assert "No progress" in job.result()["text"]


def test_a_models_refusal_of_a_part_reaches_the_user(cluster, admin):
    # Its scores pass 1 only on a tile that has nothing dark in it.
    graph = """<ir_version: 9, opset_import: ["": 19]> g (float[n, 1, h, w] x) => (y) {
        darkest = ReduceMin(x)
        y = Add(x, darkest)
    }"""
    fields = {"classes": ["floes"], "bands": ["red"], "activation": "none", "input_max": 1}
    folder = ship_model(cluster.folder / "floes", "segmentation", name="floes", **fields)
    onnx.save(onnx.parser.parse_model(graph), folder / "model.onnx")
    ok(admin.post("/v1/models", files=parts_of(folder)))
    failed = ask(admin, add_strip(admin, water=200), "floes")
    assert failed["status"] == "failed"
    assert "floes gives scores outside 0 to 1" in failed["text"]


def test_a_killed_worker_loses_only_its_parts_in_hand(cluster, held):
    with held() as job:
        cluster.processes[-1].kill()
        cluster.processes[-1].wait()
    job.sql(f"UPDATE log.deliveries SET leased_until = now(), due_at = now() WHERE {OWED}")
    assert job.result()["evidence"]["measures"]["count"] == SHIPS
    assert (job.logged("part.finished"), job.logged("job.closed")) == (PARTS, 1)
    assert job.logged("delivery.parked") == 0
    # One wait covers this job, and those above that were cancelled, overdue or refused.
    wait_for(lambda: not sql(cluster.database_url, "SELECT FROM inference.jobs"))
    wait_for(lambda: not list(cluster.folder.glob("objects/work/*")))
