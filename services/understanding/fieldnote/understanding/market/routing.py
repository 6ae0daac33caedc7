"""Whether a turn is for the markets assistant. In doubt, it is left to imagery and plots."""

from collections.abc import Container
from dataclasses import dataclass

from fieldnote.common.contracts.market_talk import MarketFocus
from fieldnote.understanding import vocabulary
from fieldnote.understanding.farm.reading import FarmReading
from fieldnote.understanding.market.cues import Cues
from fieldnote.understanding.market.reading import MarketReading
from fieldnote.understanding.market.topics import same_subject
from fieldnote.understanding.name_index import name_words
from fieldnote.understanding.reading import Reading

_SURE = 0.8
_FORMATS = ("geojson", "geopackage", "gpkg", "kml", "geotiff", "cog", "csv", "shapefile")
_SMALL_TALK = ("greeting", "thanks", "help")


@dataclass(frozen=True)
class Others:
    """What the other assistants make of the turn, and where the conversation stands with them."""

    imagery: Reading
    farm: FarmReading
    english: Container[str]
    on_plots: bool = False
    """The latest turn was about plots, or one is selected."""
    on_imagery: bool = False
    """Imagery has been used, or a region is selected."""
    has_plot: bool = False
    """The user owns a plot, has one selected, or has spoken of one."""
    on_prices: bool = False
    """The latest turn was given the prices of a plot's crop."""


def is_worth_reading(cues: Cues, imagery: Reading, focus: MarketFocus) -> bool:
    """The model takes a few milliseconds, which a plain question about imagery is spared."""
    if focus.active or cues.has("own", "hindsight", "measure", "side"):
        return True
    return not (imagery.names or imagery.act in (*_SMALL_TALK, "yes", "no", "preference"))


def is_for_markets(market: MarketReading, others: Others, focus: MarketFocus) -> bool:
    cues, named = market.cues, bool(market.topic.subject)
    if _of_plots(market, others, focus) or _measures_ground(others.imagery):
        return False
    if others.on_imagery and not focus.active and _is_of_the_last_result(others.imagery, cues):
        return False
    if market.intent == "none":
        takes = _is_a_reply(market, focus) or _is_lost_on(others)
        return focus.active and takes and not _of_imagery(market, others)
    if _of_imagery(market, others):
        traded = cues.has("measure.traded") or (cues.has("own.market") and cues.has("measure"))
        return traded and (named or focus.active)
    return focus.active or _turns_to_markets(market, others, focus)


def _measures_ground(imagery: Reading) -> bool:
    """A "building inventory for South Farm" is a count, though there is no such region."""
    ground = any("feature" in vocabulary.tags_of(word) for word in name_words(imagery.unknown))
    return ground and imagery.act == "measure" and imagery.wish.stands_alone


def _is_of_the_last_result(imagery: Reading, cues: Cues) -> bool:
    """ "What are they worth?" is for imagery to decline."""
    points = any(word.plain in ("they", "their", "them") for word in cues.words)
    return points and imagery.act in ("unsupported", "no_model")


def _turns_to_markets(market: MarketReading, others: Others, focus: MarketFocus) -> bool:
    cues, named = market.cues, bool(market.topic.subject)
    may_return = not others.on_plots or "returning" in others.farm.wish.cues
    if named and may_return and same_subject(market.topic.subject, focus.topic.subject):
        return True
    if cues.has("own.record") or _speaks_of_markets(market, others):
        return True
    if market.intent in ("again", "decision") and not (named and cues.has("measure.traded")):
        return False
    if others.on_plots:
        trades = cues.has("measure.traded", "measure.general", "side.seller")
        return named and trades and not _prices_a_pack(market, others)
    if named:
        return cues.has("own", "measure", "side") or market.confidence > _SURE
    if market.intent == "changes":
        return not others.on_imagery and any(_is_lately(one.english) for one in market.whens)
    asks = market.intent in ("research", "unwatch", "watches") and market.confidence > _SURE
    return asks and not others.on_imagery and cues.has("measure.traded", "side", "own.watch")


def _speaks_of_markets(market: MarketReading, others: Others) -> bool:
    """With no subject, "what's the outlook?" and "did that hold up?" are about the talk so far."""
    cues, named = market.cues, bool(market.topic.subject)
    if cues.has("own.market") and market.intent != "again":
        return named or not others.on_plots
    return cues.has("hindsight") and not others.on_plots and (named or not others.on_imagery)


def _of_plots(market: MarketReading, others: Others, focus: MarketFocus) -> bool:
    cues, wish, named = market.cues, others.farm.wish, bool(market.topic.subject)
    if others.farm.listing or (wish.target and wish.target.pests):
        return True
    of_sprays = wish.task == "history" and wish.outcome and not cues.has("own", "measure", "tally")
    if (of_sprays and others.has_plot) or _of_a_plots_crop(market, others):
        return True
    if named and cues.has("own.market", "own.record"):
        a_spray = wish.product and wish.product.contents.actives
        return bool(a_spray and others.on_plots and _asks_only_what_is_known(cues))
    traded = named and cues.has("measure") and not others.on_plots
    if "topic.farm" in wish.cues:
        return not traded or bool(wish.product)
    if not (wish.product and (wish.product.contents.actives or others.on_plots)):
        return False
    # Copper and sulphur are sprays too, but only where the talk is of plots.
    common = all(word in others.english for word in wish.product.said.casefold().split())
    plural = any(word.plain == "prices" for word in cues.words)
    return others.on_plots or not (common or (traded and (plural or focus.active)))


def _of_a_plots_crop(market: MarketReading, others: Others) -> bool:
    """Whoever asks as a plot's owner gets prices, and never an analyst's recommendation."""
    farm, cues = others.farm, market.cues
    if farm.across == "village_view":
        return True
    if farm.across is None:
        return others.on_prices and not cues.has("own", "measure", "side", "budget")
    pointed = _says_my_crop(market, farm)
    if farm.across == "crop_trend":
        return others.has_plot and (pointed or others.on_plots)
    sells = cues.has("side.seller", "measure.quoted") or bool(farm.wish.cues & {"holding", "mandi"})
    goes_on = others.on_prices and not cues.has("own")
    of_own = pointed and not cues.has("own.record", "own.watch")
    return others.has_plot and (of_own or goes_on or (others.on_plots and sells))


def _says_my_crop(market: MarketReading, farm: FarmReading) -> bool:
    """As against "my boss" and "our view". The market's model reads only English."""
    cues = farm.wish.cues
    if "plot" in cues or ("mine" in cues and ("growing" in cues or farm.language in ("hi", "te"))):
        return True
    return bool(market.subject) and market.cues.plain(market.subject.start - 1) in ("my", "our")


def _prices_a_pack(market: MarketReading, others: Others) -> bool:
    """In talk of plots, a figure or the price of a strange name is a pesticide's."""
    words = [word.plain for word in market.cues.words]
    known = others.farm.wish.crop or all(words[at] in others.english for at in market.subject)
    return (any(map(str.isdecimal, words)) and not market.whens) or ("price" in words and not known)


def _is_a_reply(market: MarketReading, focus: MarketFocus) -> bool:
    """To a question back, or in the form of "garlic", "and garlic?" or "what about garlic?"."""
    cues = market.cues
    besides = len(cues.text.split()) - len(market.subject)
    short = besides == 0 or (besides == 1 and market.confidence < _SURE)
    elides = short or cues.plain(0) == "and" or cues.plain(1) == "about"
    return bool((market.subject and elides) or (focus.waiting and (market.subject or market.whens)))


def _is_lost_on(others: Others) -> bool:
    """If no assistant understands a turn, the one that spoke last says so."""
    act = others.imagery.act
    idle = act == "measure" and not (others.on_imagery or others.imagery.wish.target)
    return (act == "unclear" or idle) and not (others.farm.wish.task or others.farm.plot)


def _of_imagery(market: MarketReading, others: Others) -> bool:
    """ "Palm oil" and "electric vehicles" are markets, though "palms" and "vehicles" are seen."""
    imagery, cues = others.imagery, market.cues
    if imagery.names or (imagery.reference and imagery.reference.kind == "selected"):
        return True
    if "seen" in others.farm.wish.cues and not cues.has("own.market", "own.record", "side"):
        # "Flood risk to rice supply" is a market's, and "export that as KML" is not.
        return not (market.subject and cues.has("measure")) or _names_a_format(cues)
    seen = {at for at in range(len(cues.words)) if "target" in vocabulary.tags_of(cues.plain(at))}
    if market.subject and seen.issuperset(market.subject):
        return not cues.has("own.market", "own.record", "side") or (
            others.on_imagery and _asks_only_what_is_known(cues)
        )
    if seen.difference(market.subject) and imagery.act == "measure":
        return not (market.subject and cues.has("own.market", "own.record", "measure", "side"))
    return "topic.imagery" in others.farm.wish.cues and not (market.subject or market.topic.place)


def _names_a_format(cues: Cues) -> bool:
    return any(word.plain in _FORMATS for word in cues.words)


def _asks_only_what_is_known(cues: Cues) -> bool:
    """ "What do we know about water?" may be put to any assistant."""
    return cues.has("frame.knowing") and not cues.has("own.record", "measure")


def _is_lately(english: str) -> bool:
    """Satellites are not asked about so short a time."""
    return english.endswith(("days ago", "weeks ago")) or english == "1 month ago"
