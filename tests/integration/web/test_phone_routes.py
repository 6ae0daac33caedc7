"""What the farmer's app reads."""

from tests.integration.product.farming import add_plot, check, days_ago, spray, story_plot
from tests.integration.product.using import new_user, ok


def test_a_card_counts_only_the_saving_that_the_ledger_does(farmer):
    plot = story_plot(farmer)
    first, again = (check(farmer, plot, name, price=900) for name in ("Actara", "Confidor"))
    cards = [ok(farmer.get(f"/v1/guard/checks/{one['id']}/card")) for one in (first, again)]
    assert [card["saved"] for card in cards] == [900, None]
    assert cards[0]["headline"]["en"].startswith("Do not buy or spray Actara for whitefly")
    assert cards[0]["use"] == {"en": "", "hi": "", "te": ""}
    assert "सफेद मक्खी" in cards[0]["reasons"]["hi"]


def test_an_overview_goes_by_the_day_of_spraying_and_asks_about_the_owners_other_plots(farmer):
    plot, other = add_plot(farmer), add_plot(farmer, name="By the well")
    for ago in (3, 30, 20):
        spray(farmer, plot, "Confidor 17.8 SL", "white fly", ago, "worked", cost=100.5)
    due = spray(farmer, other)
    overview = ok(farmer.get(f"/v1/plots/{plot['id']}/overview"))
    assert [entry["day"] for entry in overview["entries"]] == list(map(days_ago, (3, 20, 30)))
    assert overview["entries"][0]["pest_label"]["te"] == "తెల్లదోమ"
    assert [(one["id"], one["plot_name"]) for one in overview["due"]] == [
        (due["id"], "By the well")
    ]
    assert (overview["spent"], overview["more"]) == (301.5, False)
    choices = ok(farmer.get(f"/v1/plots/{plot['id']}/choices"))
    assert [one["name"] for one in choices["recent"]] == ["Confidor 17.8 SL"]
    assert choices["pests"][0]["name"] == "whitefly"


def test_a_neighbour_reads_none_of_it(stack, farmer):
    plot = story_plot(farmer)
    card = f"guard/checks/{check(farmer, plot)['id']}/card"
    with new_user(stack, "farmer") as neighbour:
        add_plot(neighbour, plot["village"])
        for path in (card, f"plots/{plot['id']}/overview", f"plots/{plot['id']}/choices"):
            assert neighbour.get(f"/v1/{path}").status_code == 404
