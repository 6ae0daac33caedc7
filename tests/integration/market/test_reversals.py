"""Markets that turn, told in invented news and followed through the HTTP API."""

import pytest

STORIES = {
    "onion prices": (
        "price",
        [
            (
                "Onions bring tears as rain ruins stored crop",
                "NASHIK: Onion prices have more than doubled in a fortnight at the wholesale"
                " market here, traders said on Tuesday, after a week of rain rotted much of the"
                " stored crop. Arrivals have dwindled to about 900 tonnes a day.",
            ),
            (
                "Kitchen budgets feel the pinch",
                "Shoppers in the capital are paying Rs 45 a kg for the bulb. The retail price of"
                " onions has shot up by a third since last month, while tomatoes have become"
                " cheaper. Vendors blame the lorry strike.",
            ),
        ],
        [
            (
                "New crop floods the mandis",
                "Wholesale onion prices crashed to Rs 700 a quintal on Monday as the kharif crop"
                " poured in. Farmers blocked the highway for two hours in protest.",
            ),
            (
                "Relief at last for households",
                "After two months on the boil, onion prices have started to come down in the"
                " city's markets. The rate has fallen by Rs 18 a kg in ten days, officials said.",
            ),
        ],
    ),
    "EV battery supply risk in Southeast Asia": (
        "risk",
        [
            (
                "Ore export curbs rattle cell makers",
                "JAKARTA - Supply risks for electric vehicle batteries are mounting in Indonesia,"
                " where two smelters have been idled by a dispute over mining permits. Cell makers"
                " say that they hold six weeks of material.",
            ),
            (
                "Thai assemblers brace for a lean quarter",
                "A shortage of EV batteries in Thailand has worsened since floods closed the main"
                " cell plant, and three assemblers have cancelled their night shifts.",
            ),
        ],
        [
            (
                "Permits restored, smelters relit",
                "The risk to EV battery supply in Southeast Asia has eased considerably now that"
                " the permits have been reissued, according to a survey of purchasing managers.",
            ),
            (
                "Second cell line opens near Haiphong",
                "Supplies of electric vehicle batteries in Vietnam have improved sharply since the"
                " new line started in September. Assemblers have restored full shifts.",
            ),
        ],
    ),
    "automotive chip inventory": (
        "stocks",
        [
            (
                "Carmakers are stockpiling semiconductors",
                "Inventories of automotive chips climbed to 19 weeks of use in July, the most in"
                " three years, as carmakers kept ordering while sales of cars slowed.",
            ),
            (
                "Distributors' shelves are full",
                "Auto chip inventory has swelled at the big distributors, and two of them have"
                " asked suppliers to hold back deliveries. Their shares fell on the news.",
            ),
        ],
        [
            (
                "The glut is over, say parts suppliers",
                "Automotive chip inventories have been drawn down to nine weeks, from nineteen in"
                " the summer, after a fire halted a wafer plant. Lead times are lengthening again.",
            ),
            (
                "Buffers wear thin on the assembly line",
                "Stocks of automotive semiconductors fell for a second month, a trade body said on"
                " Friday, and it urged members to order early.",
            ),
        ],
    ),
}


@pytest.mark.parametrize("topic", STORIES)
def test_a_belief_forms_and_is_turned_by_later_news(desk, topic):
    measure, rising, falling = STORIES[topic]
    early = {desk.add(f"2024-08-0{day}", *story)["id"] for day, story in enumerate(rising, 5)}
    first = desk.research(topic, as_of="2024-08-10")
    assert first["finding"] == "new"
    [belief] = desk.beliefs(topic)
    assert (belief["measure"], belief["direction"], belief["held_until"]) == (measure, "up", None)
    assert set(belief["source_ids"]) == early

    late = {desk.add(f"2024-10-1{day}", *story)["id"] for day, story in enumerate(falling, 4)}
    second = desk.research(topic, as_of="2024-10-20")
    assert second["finding"] == "contradicted"
    assert second["recommendation"] not in (None, first["recommendation"])
    assert second["overturned"]["id"] == belief["id"]

    [now], [then] = desk.beliefs(topic), desk.beliefs(topic, as_of="2024-08-31")
    assert (then["direction"], now["direction"]) == ("up", "down")
    assert then["held_until"] == now["held_from"]
    assert set(now["source_ids"]) == late

    [change] = desk.changes(topic, **{"from": "2024-08-01", "to": "2024-10-31"})
    assert (change["before"]["id"], change["after"]["id"]) == (then["id"], now["id"])
    assert set(change["source_ids"]) == late
    assert now["citations"][0]["quote"] in change["reason"]
    assert desk.changes(topic, to="2024-09-30") == []
