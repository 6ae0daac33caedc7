"""From a photo to a draft, or to what is wrong with the photo."""

from datetime import date
from functools import cache

import cv2
import numpy as np

from fieldnote.common.contracts.purchases import Draft
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.vocabulary.agronomy import Catalogue
from fieldnote.inference.print.drafts import draft_of
from fieldnote.inference.print.networks import Networks
from fieldnote.inference.print.ocr import read_page, trouble_with
from fieldnote.inference.print.page import SURE, words_of

_FEWEST_WORDS = 5
_networks = cache(Networks)


def read_photo(jpeg: bytes, catalogue: Catalogue, today: date) -> Draft:
    photo = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    if photo is None:
        raise Refusal("The photo is damaged or incomplete.")
    phrases = read_page(photo, _networks())
    draft = draft_of(phrases, catalogue, today)
    if draft.lines:
        return draft
    if sum(word.confidence > SURE for word in words_of(phrases)) >= _FEWEST_WORDS:
        return Draft(trouble="no_products")
    return Draft(trouble=trouble_with(photo) or "no_text")
