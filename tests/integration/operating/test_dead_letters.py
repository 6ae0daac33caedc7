import json
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

from tests.integration.operating.breaking import (
    eventually,
    letters,
    metric,
    send_rubbish,
    settle,
    unloggable,
)
from tests.integration.product.farming import add_plot, spray
from tests.integration.product.using import Conversation, ok, sql


def park_a_follow_up(stack, user, admin):
    """Returns the count of the plot's timers that have been set."""
    plot, waiting = add_plot(user), len(ok(admin.get("/v1/dead-letters"))["items"])
    settle(stack)
    with unloggable(stack, "timer.set"):
        spray(user, plot, ago=1)
        letters(admin, waiting + 1)
    set_for_it = f"SELECT FROM log.events WHERE type = 'timer.set' AND key = '{plot['id']}'"
    return lambda: len(sql(stack.database_url, set_for_it))


def test_a_retry_that_is_asked_for_many_times_runs_once(stack, user, admin):
    timers = park_a_follow_up(stack, user, admin)
    (letter,) = letters(admin, 1)
    assert (letter["service"], letter["type"]) == ("scheduler", "treatments.recorded")
    work = {"service": "scheduler", "type": letter["type"]}
    assert metric(stack, "fieldnote_work_total", **work, outcome="failed") >= 5
    assert timers() == 0

    paths = [f"/v1/dead-letters/{letter['id']}/retry", "/v1/dead-letters/retry"] * 4
    with ThreadPoolExecutor(len(paths)) as pool:
        replies = list(pool.map(admin.post, paths))
    assert {reply.status_code for reply in replies} <= {200, 404}
    assert sum(reply.json().get("count", 0) for reply in replies) == 1
    settle(stack)
    assert (timers(), letters(admin, 0)) == (1, [])


def test_a_letter_that_fails_again_waits_anew_and_a_repeat_does_not_take_it(stack, user, admin):
    park_a_follow_up(stack, user, admin)
    (first,), once = letters(admin, 1), {"Idempotency-Key": str(uuid4())}
    with unloggable(stack, "timer.set"):
        assert ok(admin.post("/v1/dead-letters/retry", headers=once))["count"] == 1
        (second,) = letters(admin, 1)
    assert second["id"] != first["id"]
    assert ok(admin.post("/v1/dead-letters/retry", headers=once))["count"] == 1
    assert letters(admin, 1) == [second]


def test_a_failed_turn_and_an_unreadable_message_are_never_run_again(stack, user, admin):
    with unloggable(stack, "answer.written"):
        turn = Conversation(user).say("Show vegetation loss in Xanadu Hollow")
    assert turn["status"] == "failed"
    send_rubbish(stack, b"Xanadu")
    of_turn, unreadable = letters(admin, 2)
    assert (of_turn["correlation_id"], unreadable["type"]) == (turn["id"], None)
    for letter, why in ((of_turn, "ended as failed"), (unreadable, "could not be read")):
        refused = admin.post(f"/v1/dead-letters/{letter['id']}/retry")
        assert (refused.status_code, refused.json()["detail"]) == (409, letter["obstacle"])
        assert why in letter["obstacle"]

    assert of_turn["error"] == "IntegrityError"  # In full, it quotes the row that was refused.
    assert "Xanadu" not in admin.get("/v1/dead-letters").text
    assert (
        f"parked by explainer as dead letter {of_turn['id'][:8]}"
        in stack.run("trace", turn["id"]).stdout
    )

    timers = park_a_follow_up(stack, user, admin)
    assert ok(admin.delete("/v1/dead-letters")) == {"count": 2, "waiting": 1}
    assert timers() == 0


def test_the_command_line_lists_retries_and_discards(stack, user, admin):
    timers = park_a_follow_up(stack, user, admin)
    send_rubbish(stack, b"{}")
    short = letters(admin, 2)[1]["id"][:8]
    assert f"{short} " in stack.run("dead-letters", "list").stdout

    retried = stack.run("dead-letters", "retry", "--all")
    assert retried.stdout == "Retrying 1 dead letter.\n"
    assert "1 cannot be retried" in retried.stderr
    eventually(timers)
    assert json.loads(stack.run("dead-letters", "discard", short, "--json").stdout) == {"count": 1}
    again = stack.run("dead-letters", "retry", short)
    assert (again.returncode, "settled already" in again.stderr) == (1, True)


def test_only_an_admin_operates(user):
    for method, path in [
        ("GET", "status"),
        ("GET", "traces"),
        ("GET", f"traces/{uuid4()}"),
        ("GET", "dead-letters"),
        ("DELETE", "dead-letters"),
        ("POST", "dead-letters/retry"),
        ("POST", f"dead-letters/{uuid4()}/retry"),
        ("DELETE", f"dead-letters/{uuid4()}"),
    ]:
        assert user.request(method, f"/v1/{path}").status_code == 403
