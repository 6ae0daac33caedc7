from datetime import date
from uuid import uuid4

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fieldnote.common.contracts.agronomy import Contents, Product, Target
from fieldnote.common.contracts.notices import FollowUp, Notice
from fieldnote.common.contracts.push import Subscription
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.settings import Settings
from fieldnote.common.vocabulary.agronomy import load_catalogue
from fieldnote.common.vocabulary.phrases.speaker import Speaker
from fieldnote.scheduler.push import sending
from fieldnote.scheduler.push.message import message
from tests.integration.push_service import PushStandIn

OFFLINE = Settings(database_url="", nats_url="", objects="", offline=True)
NAMES = st.text('ab "\\తె🌱', min_size=1, max_size=200) | st.just("🌱" * 200)


def subscription(endpoint, keys):
    return Subscription(endpoint=endpoint, language="en", contact="https://127.0.0.1", **keys)


@pytest.mark.parametrize("host", ["127.0.0.1", "0x7f.1", "2130706433", "localhost"])
async def test_a_private_address_is_not_called_however_it_is_spelt(tmp_path, host):
    with PushStandIn(tmp_path) as push_service:
        mine = push_service.subscriber("").subscription
        to = subscription(mine["endpoint"].replace("127.0.0.1", host), mine["keys"])
        with pytest.raises(Refusal, match="is a private address"):
            await sending.post(to, b"{}", sending.new_key(), OFFLINE)


def test_offline_no_push_service_is_admitted():
    to = subscription("https://push.invalid/a", {"p256dh": b"", "auth": b""})
    with pytest.raises(Refusal, match="FIELDNOTE_OFFLINE"):
        sending.admit(to, OFFLINE)


@given(NAMES, NAMES, NAMES, st.sampled_from(["en", "hi", "te"]))
def test_any_follow_up_fits_a_push(plot, product, pest, language):
    asked = FollowUp(
        id=uuid4(),
        kind="outcome",
        plot_id=uuid4(),
        day=date(2026, 9, 1),
        due_on=date(2026, 9, 8),
        target=Target(said=pest, pests=()),
        product=Product(said=product, contents=Contents(unknown=(product,))),
    )
    notice = Notice(id=uuid4(), user_id=uuid4(), follow_up=asked, stage="reminder")
    assert len(message(notice, plot, Speaker(language, load_catalogue(None)))) <= 3993
