import json

from playwright.sync_api import expect

from tests.integration.product.farming import add_plot, spray
from tests.integration.product.using import ok
from tests.integration.stack import wait_for
from tests.integration.web.browsing import assert_accessible
from tests.integration.web.offline.phoning import go, open_phone, sign_in, sprays, stored

# Chromium would subscribe with Google's push service.
SUBSCRIBE_TO_STAND_IN = """PushManager.prototype.subscribe = async ({applicationServerKey}) =>
    ({toJSON: () => applicationServerKey === %s && %s})"""
SHOWN = """async () => (await registration.getNotifications()).map(
    ({title, body, actions}) => ({title, body, actions: actions.map((one) => one.title)}))"""
# No protocol can tap a notification, and only a real event can be prolonged.
TAP = """async (action) => {
    const [notification] = await registration.getNotifications();
    const tap = new NotificationEvent("notificationclick", {notification, action});
    await new Promise((handled) => { tap.waitUntil = handled; dispatchEvent(tap); });
}"""


def test_a_due_follow_up_is_pushed_in_telugu_and_one_tap_answers_it_offline(
    visit, mast, push_service, farmer
):
    plot, key = add_plot(farmer), ok(farmer.get("/v1/push/key"))["public_key"]
    phone = push_service.subscriber(key)
    page = open_phone(visit, mast, permissions=["notifications"])
    sign_in(page, farmer)
    page.evaluate(
        f"() => {{ {SUBSCRIBE_TO_STAND_IN % (json.dumps(key), json.dumps(phone.subscription))} }}"
    )
    go(page, "menu")
    page.get_by_role("switch", name="Reminders").click()
    expect(page.get_by_role("switch")).to_be_checked()
    assert_accessible(page)
    with page.expect_response("**/v1/push/subscription"):
        page.get_by_role("button", name="తెలుగు").click()

    treatment = spray(farmer, plot, ago=9)
    [pushed] = wait_for(lambda: phone.taken)
    chromium, registrations = page.context.new_cdp_session(page), []
    chromium.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda e: registrations.extend(e["registrations"]),
    )
    chromium.send("ServiceWorker.enable")
    wait_for(lambda: page.title() and registrations)
    to = {"origin": mast.url, "registrationId": registrations[0]["registrationId"]}
    chromium.send("ServiceWorker.deliverPushMessage", to | {"data": json.dumps(pushed)})
    [worker] = page.context.service_workers
    [shown] = wait_for(lambda: worker.evaluate(SHOWN))
    assert "తెల్లదోమ" in shown["body"]
    assert shown["actions"] == [pushed["answers"]["worked"], pushed["answers"]["failed"]]

    mast.turn("down")
    worker.evaluate(TAP, "failed")
    assert worker.evaluate(SHOWN)[0]["title"] == f"✓ {pushed['answers']['failed']}"
    assert len(stored(page, "outbox")) == 1
    worker.evaluate(TAP, "")
    expect(page).to_have_url(f"{mast.url}/#/farm/followup/{treatment['id']}")

    # The app is closed when the network comes back.
    page.goto("about:blank")
    mast.turn("up")
    wake = {"tag": f"outbox/{farmer.user['id']}", "lastChance": False}
    chromium.send("ServiceWorker.dispatchSyncEvent", to | wake)
    wait_for(lambda: sprays(farmer, plot)[0]["outcome"] == "failed")
