"""The RSS and Atom feeds that users add to research."""

from uuid import UUID

from fieldnote.common.contracts.messages import Command, Event, Value


class Feed(Value):
    id: UUID
    """A hash of its address."""
    url: str
    title: str


class FeedAdded(Event, type="feed.added", owner="analyst"):
    """It replaces any feed at the same address."""

    feed: Feed

    @property
    def key(self) -> UUID:
        return self.feed.id


class FeedRemoved(Event, type="feed.removed", owner="analyst"):
    feed_id: UUID

    @property
    def key(self) -> UUID:
        return self.feed_id


class AddFeed(Command[FeedAdded], type="feed.add", owner="analyst"):
    """Refused unless a feed can be read there now."""

    url: str
    title: str | None = None


class RemoveFeed(Command[FeedRemoved], type="feed.remove", owner="analyst"):
    feed_id: UUID

    @property
    def key(self) -> UUID:
        return self.feed_id
