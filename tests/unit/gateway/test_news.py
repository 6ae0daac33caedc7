from datetime import date
from uuid import uuid4

from fieldnote.common.contracts.inquiries import Answer
from fieldnote.common.contracts.notices import Notice
from fieldnote.common.contracts.requests import ImageryRequest, RegionName
from fieldnote.common.contracts.watches import Look, Watch, WatchNews
from fieldnote.gateway.news import with_news

WOOD = RegionName(id=uuid4(), name="Oak Wood")
WATCH = Watch(
    id=uuid4(),
    user_id=uuid4(),
    request=ImageryRequest(analysis="change", target="vegetation", region=WOOD),
    limit_ha=1,
    every_hours=24,
    bounds=(0, 0, 1, 1),
)


def told(*findings):
    def notice(day, finding):
        figures = {"moved_ha": 2, "baseline_on": date(2022, 7, 1), "unseen_percent": 3e-7}
        look = Look(
            day=date(2023, 7, day), finding=finding, **figures if finding == "passed" else {}
        )
        return Notice(id=uuid4(), user_id=WATCH.user_id, watch=WatchNews(watch=WATCH, look=look))

    untold = [notice(day, finding) for day, finding in enumerate(findings, 1)]
    return with_news(Answer(status="answered", text="Hello."), untold).text


def test_cloud_is_news_only_until_the_watch_has_said_more():
    assert "not seen" in told("passed", "unseen")
    assert "not seen" not in told("unseen", "passed")


def test_of_much_news_the_latest_is_told_and_the_rest_is_counted():
    text = told(*["passed"] * 7)
    assert [day for day in range(1, 8) if f"and {day} July 2023" in text] == [3, 4, 5, 6, 7]
    assert "2 more" in text


def test_a_rounding_error_is_not_ground_that_was_hidden():
    assert "could not see" not in told("passed")
