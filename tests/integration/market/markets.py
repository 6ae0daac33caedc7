"""A user of the analyst's HTTP API."""

from tests.integration.product.using import ok


class Desk:
    def __init__(self, client):
        self.client = client

    def add(self, published_on, title, text, publisher=None, **fields):
        body = {"title": title, "text": text, "published_on": str(published_on), **fields}
        return ok(self.client.post("/v1/sources", json=body | {"publisher": publisher}))

    def post(self, topic, wait=120, **fields):
        headers = {"Prefer": f"wait={wait}"}
        return self.client.post("/v1/research", json={"topic": topic, **fields}, headers=headers)

    def research(self, topic, **fields):
        run = ok(self.post(topic, **fields))
        assert run["status"] == "answered", run["text"]
        return run

    def beliefs(self, topic, **filters):
        return self.items("/v1/beliefs", topic=topic, **filters)

    def changes(self, topic, **filters):
        return self.items("/v1/beliefs/changes", topic=topic, **filters)

    def items(self, path, **filters):
        return ok(self.client.get(path, params=filters))["items"]

    def rise(self, crop, published_on):
        text = (
            f"Wholesale {crop} prices jumped 18% over the past week, dealers said, after storms"
            " closed the main road to the port."
        )
        return self.add(published_on, "Storms leave dealers short", text, "The Example Courier")

    def fall(self, crop, published_on):
        text = (
            f"With warehouses full and few buyers in sight, the price of {crop} has slumped to its"
            " lowest since spring."
        )
        return self.add(published_on, "Sellers run out of patience", text, "Sample Trade Wire")
