from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.analyst.gathering.entries import read_feed
from fieldnote.analyst.gathering.leads import Findings, Horizon, Lead, in_turns, local_day
from fieldnote.analyst.gathering.relevance import about
from fieldnote.analyst.gathering.replies import Reply
from fieldnote.common.contracts.beliefs import Topic
from fieldnote.common.contracts.refusals import Refusal

DAY = date(2024, 5, 10)
PAST = Horizon(as_of=DAY, today=date(2024, 6, 1))


def lead(name, day=None, title="", text=""):
    return Lead(
        f"https://example.org/{name}", "test", title, day and DAY.replace(day=day), text=text
    )


def names(leads):
    return [each.url.rpartition("/")[2] for each in leads]


def feed(content):
    content = content.encode() if isinstance(content, str) else content
    return read_feed(Reply("https://example.org/news/feed", 200, {}, None, content, True), UTC)


def test_providers_take_turns_and_the_newest_of_a_turn_comes_first():
    first = Findings("first", [lead("a", 1), lead("b", 9), lead("c", 9)])
    assert names(in_turns([first, Findings("last", [lead("d", 2)])], PAST)) == ["d", "a", "b", "c"]


def test_leads_that_are_later_repeated_or_no_web_address_are_dropped():
    leads = [lead("a"), lead("later", 11), lead("a?utm_source=rss"), Lead("mailto:me", "test")]
    assert names(in_turns([Findings("only", leads)], PAST)) == ["a"]


@given(st.lists(st.lists(st.builds(lead, st.integers(0, 9), st.integers(1, 20)))))
def test_every_page_published_in_time_is_taken_once(lists):
    wanted = {each.url for leads in lists for each in leads if each.published_on <= DAY}
    taken = in_turns([Findings("any", leads) for leads in lists], PAST)
    assert sorted(each.url for each in taken) == sorted(wanted)


def test_an_undated_page_serves_today_but_no_earlier_day():
    Horizon(as_of=DAY, today=DAY).admit(None)
    with pytest.raises(Refusal, match="no date"):
        PAST.admit(None)


@pytest.mark.parametrize(("moment", "zone", "day"), [
    ("2024-05-09T21:00Z", "Asia/Kolkata", DAY),
    ("2024-05-10T00:00Z", "America/Chicago", DAY),
    ("2024-05-10T23:00", "Asia/Kolkata", DAY),
    ("0001-01-01T01:00Z", "America/Chicago", None),
])  # fmt: skip
def test_a_moment_falls_on_the_local_day_but_a_bare_date_stays(moment, zone, day):
    assert local_day(datetime.fromisoformat(moment), ZoneInfo(zone)) == day


@pytest.mark.parametrize(("subject", "title", "chosen"), [
    ("tomato", "Tomatoes cost more", True),
    ("rice", "Prices climb", False),
    ("automotive chip", "Carmakers run short of semiconductors", True),
    ("automotive chip", "Memory chips pile up", False),
    ("ev battery", "Batteries for electric vehicles get cheaper", True),
    ("crude oil", "Oil slips", True),
    ("crude oil", "Palm oil slips", False),
])  # fmt: skip
def test_an_entry_is_chosen_by_the_subject_in_any_wording(subject, title, chosen):
    assert bool(about(Topic(words="", subject=subject), [lead("a", title=title)])) is chosen


def test_entries_rank_by_place_then_title_then_date():
    entries = [
        lead("passing", 9, "Budget passed", "Okra was mentioned."),
        lead("old", 2, "Okra dearer"),
        lead("new", 8, "Okra cheaper"),
        lead("local", 1, "Okra scarce in Nashik"),
    ]
    topic = Topic(words="", subject="okra", place="Maharashtra")
    assert names(about(topic, entries)) == ["local", "new", "old", "passing"]


def test_an_atom_entry_has_plain_text_a_whole_address_and_the_day_of_its_update():
    found = feed(
        '<feed xmlns="http://www.w3.org/2005/Atom"><title>Valley</title><entry>'
        '<title>Okra &lt;5 kg</title><link href="../okra"/><updated>2024-05-10T08:00:00Z</updated>'
        '<summary type="html">&lt;p>It &lt;b>rose&lt;/b>.&lt;script>a()&lt;/script></summary>'
        "</entry></feed>"
    )
    assert found.leads == [
        Lead(
            "https://example.org/okra", "Valley", "Okra <5 kg", DAY, text="It rose.", from_feed=True
        )
    ]


def test_an_entry_is_read_in_its_feeds_encoding_and_a_date_that_is_unclear_is_none():
    (entry,) = feed(
        '<?xml version="1.0" encoding="ISO-8859-1"?><rss version="2.0"><channel><item>'
        "<title>Caffè</title><pubDate>ieri sera</pubDate></item></channel></rss>".encode("latin-1")
    ).leads
    assert (entry.title, entry.published_on) == ("Caffè", None)


@pytest.mark.parametrize("content", ["", "<html><body>Access denied</body></html>", "{}"])
def test_what_is_no_feed_is_refused(content):
    with pytest.raises(Refusal, match="no RSS or Atom feed"):
        feed(content)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_feed_that_declares_entities_is_refused(encoding):
    content = f'<?xml version="1.0" encoding="{encoding}"?><!DOCTYPE rss [<!ENTITY a "b">]><rss/>'
    with pytest.raises(Refusal, match="entities"):
        feed(content.encode(encoding))


def test_a_reply_that_spells_a_path_opens_no_file(tmp_path):
    (path := tmp_path / "feed.xml").write_text('<rss version="2.0"><channel/></rss>')
    with pytest.raises(Refusal, match="no RSS or Atom feed"):
        feed(str(path))
