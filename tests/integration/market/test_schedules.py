"""Recurring research, over HTTP. A schedule that is set again runs at once."""

from datetime import UTC, date, datetime, timedelta

from tests.integration.market.markets import Desk
from tests.integration.product.using import new_user, ok, sql
from tests.integration.stack import wait_for

MARCH, MAY, JULY = (date(2021, month, 1) for month in (3, 5, 7))


def run_once(stack, desk, topic):
    """The notices that the user has once the run, and all that follows from it, has ended."""
    place = f"/v1/schedules/{ok(desk.client.post('/v1/schedules', json={'topic': topic}))['id']}"

    def fired():
        schedule = ok(desk.client.get(place))
        is_ahead = datetime.fromisoformat(schedule["due_at"]) > datetime.now(UTC)
        return is_ahead and schedule["last_run_id"]

    run = f"/v1/research/{wait_for(fired)}"
    wait_for(lambda: desk.client.get(run).json().get("status") == "answered")
    owed = "SELECT 1 FROM log.deliveries WHERE service = 'scheduler'"
    wait_for(lambda: not sql(stack.database_url, owed))
    return desk.items("/v1/notices")


def test_a_user_hears_once_of_each_change_whoever_found_it(stack, desk):
    topic = "sorrel prices"
    assert run_once(stack, desk, topic) == []
    desk.rise("sorrel", MARCH)
    [first] = run_once(stack, desk, topic)
    assert "sorrel prices rising (confidence" in first["text"]
    desk.add(MARCH, "Herb notes", "Sorrel prices climbed again.", "Herb Weekly")
    assert run_once(stack, desk, topic) == [first]

    desk.fall("sorrel", MAY)
    with new_user(stack) as colleague:
        assert Desk(colleague).research(topic)["finding"] == "contradicted"
        _, turned = run_once(stack, desk, topic)
        assert Desk(colleague).items("/v1/notices") == []
    [change] = turned["market"]["changes"]
    assert (change["before"], change["direction"]) == ("up", "down")
    assert change["belief_id"] == desk.beliefs(topic)[0]["id"]
    assert "falling, no longer rising" in turned["text"]


def test_what_stood_before_or_the_user_found_themselves_is_no_news(stack, desk):
    topic = "lovage prices"
    desk.rise("lovage", MAY)
    desk.research(topic)
    assert run_once(stack, desk, topic) == []
    desk.fall("lovage", JULY)
    assert desk.research(topic)["finding"] == "contradicted"
    assert run_once(stack, desk, topic) == []


def test_a_schedule_is_its_owners_to_see_change_and_delete(stack, analyst, desk):
    tomorrow = datetime.now(UTC) + timedelta(days=1)
    body = {"topic": "chervil prices", "starts_at": tomorrow.isoformat()}
    made = ok(analyst.post("/v1/schedules", json=body))
    weekly = ok(analyst.post("/v1/schedules", json=body | {"every_hours": 168}))
    assert desk.items("/v1/schedules") == [weekly] == [made | {"every_hours": 168}]
    for fault in ({"every_hours": 0}, {"topic": "the prices"}, {"starts_at": "2021-01-01T08:00"}):
        assert analyst.post("/v1/schedules", json=body | fault).status_code == 422

    place = f"/v1/schedules/{made['id']}"
    with new_user(stack) as colleague, stack.client() as admin:
        assert colleague.delete(place).status_code == 404
        assert ok(admin.get(place)) == weekly
    assert analyst.delete(place).status_code == 204
    assert analyst.get(place).status_code == 404
