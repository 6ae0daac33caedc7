"""Users, their keys and their erasure."""

from collections.abc import Sequence
from http import HTTPStatus

from fieldnote.cli import terminal
from fieldnote.cli.client.api import Api, Json
from fieldnote.cli.client.catalogue import SHORT_ID, find, list_all, pick


def list_users(api: Api, as_json: bool) -> None:
    def show(users: list[Json]) -> None:
        rows = ((user["id"][:SHORT_ID], user["name"], user["role"]) for user in users)
        terminal.say_table(("id", "name", "role"), rows)

    list_all(api, "user", show, as_json)


def find_person(api: Api, reference: str) -> Json:
    """An admin may mean any user or enrolled farmer, and anyone else only themself."""
    me = api.get("/v1/users/me")
    others = (*api.items("/v1/users"), *api.items("/v1/farmers")) if me["role"] == "admin" else ()
    return pick(list({each["id"]: each for each in (me, *others)}.values()), "user", reference)


def erasure_question(api: Api, person: Json, heir: Json | None) -> str:
    plots = terminal.some(len(_plots_of(api, person)), "plot")
    erase = f"Erase {terminal.plain(person['name'])} ({person['id']}) for good, with their words"
    if heir:
        return f"{erase}, and give their {plots} to {terminal.plain(heir['name'])}?"
    return f"{erase} and {plots}?"


def give_plots(api: Api, person: Json, heir: Json) -> None:
    plots = _plots_of(api, person)
    for plot in plots:
        api.call("PATCH", f"/v1/plots/{plot['id']}", json={"owner_id": heir["id"]})
    terminal.say(f"Gave {terminal.some(len(plots), 'plot')} to {heir['id']}.")


def _plots_of(api: Api, person: Json) -> list[Json]:
    return list(api.items("/v1/plots", owner_id=person["id"]))


def erase(api: Api, person: Json, with_plots: bool) -> None:
    reply = api.call("DELETE", f"/v1/users/{person['id']}", params={"with_plots": with_plots})
    if reply.status_code == HTTPStatus.NO_CONTENT:
        terminal.say(f"Erased {person['id']}. Earlier backups and exports still hold their data.")
    else:
        terminal.say(
            f"They are shut out. Erasing waits for {', '.join(reply.json()['waiting_for'])}, and"
            f" will finish by itself. `{api.command('users erasures')}` shows how far it has got."
        )


def list_erasures(api: Api, as_json: bool) -> None:
    erasures = list(api.items("/v1/erasures"))
    if as_json:
        terminal.say_json(erasures)
    elif erasures:
        rows = (
            (each["id"], each["requested_at"][:10], each["status"], ", ".join(each["waiting_for"]))
            for each in erasures
        )
        terminal.say_table(("user", "asked", "status", "waiting for"), rows)
    else:
        terminal.note("Nobody has been erased.")


def show_key(made: Json, as_json: bool) -> None:
    if as_json:
        terminal.say_json(made)
    else:
        terminal.note(f"Added {made['name'] or 'a key'} ({made['id']}). The key is shown only now:")
        terminal.say(made["key"])


def keys_path(api: Api, reference: str | None) -> str:
    user = find(api, "user", [reference])[0] if reference else api.get("/v1/users/me")
    return f"/v1/users/{user['id']}/keys"


def list_keys(api: Api, user: str | None, as_json: bool) -> None:
    keys = list(api.items(keys_path(api, user)))
    if as_json:
        terminal.say_json(keys)
    elif keys:
        rows = (
            (key["id"][:SHORT_ID], key["name"], key["issued_at"][:10], "in use" * key["current"])
            for key in keys
        )
        terminal.say_table(("id", "name", "issued", ""), rows)
    else:
        terminal.note("This user has no key.")


def revoke_keys(api: Api, user: str | None, references: Sequence[str]) -> None:
    """Without references, all of them."""
    path = keys_path(api, user)
    if not references:
        api.call("DELETE", path)
        terminal.say("Revoked every key, and signed every browser out.")
        return
    keys = list(api.items(path))
    meant = [pick(keys, "key", reference) for reference in references]
    # The key in use goes last, since the others are revoked with it.
    for key in sorted((key for key in keys if key in meant), key=lambda key: key["current"]):
        api.call("DELETE", f"{path}/{key['id']}")
        terminal.say(f"Revoked {key['name'] or key['id']}")
