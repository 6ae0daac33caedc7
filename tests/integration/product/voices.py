"""A farmer who speaks."""

from tests.integration.product.using import new_user, ok
from tests.sounds import encoded, hiss


def post_sound(client, path, content, headers=None, **fields):
    files = {"file": ("recording", content)}
    return client.post(path, files=files, data={"language": "en"} | fields, headers=headers)


def use_voice_notes(stack):
    with new_user(stack, "farmer") as farmer, stack.client() as admin:
        note = ok(post_sound(farmer, "/v1/voice-notes", encoded(hiss())))
        ok(admin.patch(f"/v1/voice-notes/{note['id']}", json={"handled": True}))
