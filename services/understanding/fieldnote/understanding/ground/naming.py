"""Finds a wish to keep a place as a region: "call it Block A"."""

import re
from typing import NamedTuple

from fieldnote.understanding.ground.words import any_of, pattern

_ASKING = r"(?:(?:please|ok|okay|now|good|great|then|let'?s|(?:can|could) (?:you|we))[, ]+)*"
_IT = rf"(?:(?:this|that|the) {any_of('area')}|it|this|that)"
_REGION = r"(?:an? |its own )?(?:new |separate |named )?(?:region|aoi|area of interest)"
_NAME = r"""["“'‘]?(?P<name>[^"“”?!]{1,100}?)["”'’]?(?:,? (?:please|from now on))?"""
_CALLED = rf"(?:,? (?:called|named|and (?:call|name) it) {_NAME})?"
_KEEP = r"(?:save|keep|store|add|make|turn|use|define|remember)"
_FORMS = [
    pattern(rf"{form}[.?!]*$")
    for form in (
        rf"^(?P<what>.+?),? and {_KEEP} {_IT} (?:as )?{_REGION}{_CALLED}",
        rf"^{_ASKING}{_KEEP} (?P<what>.+?) (?:as |into |(?=an? |its own )){_REGION}{_CALLED}",
        rf"^{_ASKING}(?:make|create|draw) {_REGION} (?:from|of|out of|for) (?P<what>.+?){_CALLED}",
        rf"^{_ASKING}(?:save|store|name|label) (?P<what>.+?) as {_NAME}",
        rf"(?:^|^(?P<what>.+?)(?:[,.;?]| and|, and) ){_ASKING}(?:call|name) {_IT} {_NAME}",
        rf"^{_ASKING}(?:call|name) (?P<what>the .+? (?:patch|half|third|quarter|part)) "
        rf"(?!of |in ){_NAME}",
        rf"^(?:इसे|इसको|इसका नाम|ise|isko|iska naam|దీనికి|దీన్ని|deeniki) {_NAME} "
        r"(?:नाम दो|कहो|रखो|naam do|kaho|bolo|rakho|అని పేరు పెట్టు|అని పిలువు|ani peru pettu)",
    )
]
_POINTS = pattern(_IT)
_NO_NAME = pattern(rf"^(?:an?|the|my) [a-z]|(?<!\w){any_of('file')}(?!\w)|^(?:off|quits|done)$")
_MOST_WORDS = 6


class Naming(NamedTuple):
    what: str
    """The words for the place. Empty for the one in focus."""
    name: str
    """Empty if the user gives none."""

    @property
    def tail(self) -> str:
        """What says the same after any words for a place."""
        return f", and call it {self.name}" if self.name else ", and keep it as a region"


def find_naming(text: str) -> Naming | None:
    for found in filter(None, (form.search(" ".join(text.split())) for form in _FORMS)):
        what, name = found.groupdict().get("what") or "", (found["name"] or "").strip()
        # "I would call it a loss" and "save it as KML" name nothing.
        if (
            not _NO_NAME.search(re.sub(r"^(An?|The)\b", "_", name))
            and name.count(" ") < _MOST_WORDS
        ):
            return Naming("" if _POINTS.fullmatch(what) else what, name)
    return None
