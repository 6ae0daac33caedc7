"""Long imagery jobs, and a crowd of uploads and tile reads."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count

import numpy as np

from benchmarks.pictures import upload
from tests.integration.inference.strips import add_strip
from tests.integration.product.using import ok, sql
from tests.own_models import harbour_file, parts_of, ship_model

# A row that is locked is being finished.
_LEASED = """
    SELECT d.event_id FROM log.deliveries d JOIN log.events e ON e.id = d.event_id
    WHERE d.service = $1 AND e.type = $2 AND d.leased_until IS NOT NULL
    FOR UPDATE OF d SKIP LOCKED
"""


def jobs_in_hand(stack, service, event):
    return {event_id for (event_id,) in sql(stack.database_url, _LEASED, service, event.type)}


class LongJobs:
    """No two are alike, so none reuses another's evidence."""

    def __init__(self, admin, folder, side_px):
        self._admin, self._numbers, self._asked = admin, count(1), []
        ok(admin.post("/v1/models", files=parts_of(ship_model(folder, "segmentation"))))
        pixels = np.random.default_rng(0).integers(1, 4000, (2, side_px, side_px), np.uint16)
        self.scene = upload(admin, pixels, 10, {"tiled": True}, bands="red,nir", scale="1e-4").id

    def measure(self):
        threshold = next(self._numbers) / 10**4
        self._ask(analysis="state", scene_ids=[self.scene], threshold=threshold)

    def count_ships(self):
        strip = add_strip(self._admin, water=next(self._numbers) % 90 + 1)
        self._ask(analysis="detect", target="ships", scene_ids=[strip])

    def running(self):
        self._asked = [
            path for path in self._asked if ok(self._admin.get(path))["status"] == "pending"
        ]
        return len(self._asked)

    def cancel(self):
        for path in self._asked:
            self._admin.post(f"{path}/cancel")

    def _ask(self, **body):
        asked = self._admin.post("/v1/analyses", json=body, headers={"Prefer": "wait=0"})
        self._asked.append(asked.raise_for_status().headers["Location"])


@contextmanager
def crowd(client, scene, readers, uploaders):
    """Each asks again as soon as it may. Gives the count of each status so far."""
    statuses, over, harbour = Counter(), threading.Event(), harbour_file()

    def read():
        return client.get(f"/v1/scenes/{scene}/tiles/0/0/0.webp")

    def send():
        files = {"file": ("harbour.tif", harbour)}
        return client.post("/v1/scenes", files=files, data={"acquired": "2020-01-01"})

    def repeat(ask):
        while not over.is_set():
            response = ask()
            statuses[response.status_code] += 1
            over.wait(int(response.headers.get("retry-after", 0)))

    with ThreadPoolExecutor(readers + uploaders) as threads:
        members = [threads.submit(repeat, ask) for ask in [read] * readers + [send] * uploaders]
        try:
            yield statuses
        finally:
            over.set()
    for member in members:
        member.result()
