"""A farmer who leaves."""

from tests.integration.product.farming import story_plot
from tests.integration.product.using import Conversation, new_user, ok
from tests.integration.product.voices import post_sound
from tests.sounds import encoded, hiss


def erase(client, user, wait=280, **params):
    headers = {"Prefer": f"wait={wait}"}
    return client.delete(f"/v1/users/{user['id']}", params=params, headers=headers)


def use_erasure(stack):
    with new_user(stack, "farmer") as farmer:
        story_plot(farmer)
        Conversation(farmer).say("Is Actara OK for whitefly?")
        ok(post_sound(farmer, "/v1/voice-notes", encoded(hiss(seed=2))))
        assert erase(farmer, farmer.user).status_code == 204
