"""A farmer's bills and purchases."""

from datetime import date
from decimal import Decimal

from benchmarks.made_bills import Line, gst_invoice, made_bill
from tests.integration.product.farming import add_plot, days_ago
from tests.integration.product.using import ok

LINES = [
    Line("Actara 25% WG", "100 gm", 2, Decimal(400)),
    Line("Ulala", "60 gm", 1, Decimal(650)),
    Line("Urea", "45 Kg", 4, Decimal(300), "31021000", 5),
]
PAID = [944, 767, 1260]


def story_bill(layout=gst_invoice, lines=LINES, seed=1):
    """Its first line is of the group that failed on `story_plot`."""
    return made_bill(layout, seed, date.fromisoformat(days_ago(0)), lines)


def send_photo(client, plot, photo, **fields):
    data = {"plot_id": plot["id"], **fields}
    return client.post("/v1/bills", data=data, files={"file": ("bill.jpg", photo)})


def buy(client, plot, product="Ulala", ago=2, headers=None, **fields):
    body = {"plot_id": plot["id"], "product": product, "bought_on": days_ago(ago), **fields}
    return client.post("/v1/purchases", json=body, headers=headers)


def purchases(client, plot):
    return ok(client.get("/v1/purchases", params={"plot_id": plot["id"]}))["items"]


def use_purchases(stack):
    with stack.client() as admin:
        plot = add_plot(admin)
        ok(buy(admin, plot, quantity=2, pack="60 g", price=1300))
        mistake = ok(buy(admin, plot, "urea"))
        assert admin.delete(f"/v1/purchases/{mistake['id']}").status_code == 204
