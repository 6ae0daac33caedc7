"""A browser's use of Web Push."""

from tempfile import TemporaryDirectory

from tests.integration.product.farming import add_plot, spray
from tests.integration.product.using import new_user, ok
from tests.integration.push_service import PushStandIn
from tests.integration.stack import wait_for


def subscribe(client, push_service, language="en"):
    subscriber = push_service.subscriber(ok(client.get("/v1/push/key"))["public_key"])
    body = subscriber.subscription | {"language": language}
    client.put("/v1/push/subscription", json=body).raise_for_status()
    return subscriber


def use_push(stack):
    """The stack does not trust this push service, so the push waits until it is called off."""
    with (
        TemporaryDirectory() as folder,
        PushStandIn(folder) as push_service,
        new_user(stack, "farmer") as farmer,
    ):
        subscribe(farmer, push_service)
        spray(farmer, add_plot(farmer), ago=9)
        wait_for(lambda: ok(farmer.get("/v1/notices"))["items"])
        farmer.delete("/v1/push/subscription").raise_for_status()
