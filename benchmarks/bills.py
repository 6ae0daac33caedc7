"""How well synthetic bills and packs are read: python -m benchmarks.bills [--held-out] [--rounds N]

A round is one photo of each layout under each kind of damage. The held-out run has other seeds,
and two layouts on which no rule was tuned. No real bill was measured.
"""

import argparse
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date
from io import BytesIO
from itertools import product
from statistics import median

from benchmarks.bill_photos import DAMAGES, photograph
from benchmarks.made_bills import HELD_OUT, TUNED, Bill, made_bill
from fieldnote.common.contracts.purchases import Draft
from fieldnote.common.vocabulary.agronomy import load_catalogue
from fieldnote.gateway.http.photos import cleaned
from fieldnote.inference.print.reading import read_photo

TODAY = date(2027, 1, 4)
FIELDS = ("product", "quantity", "price", "date")


def marks(bill: Bill, draft: Draft) -> Iterator[tuple[str, str]]:
    """Each field is right, flagged (wrong or missing, and the user is told) or silently wrong."""

    def mark(right: bool, flagged: bool) -> str:
        return "right" if right else "flagged" if flagged else "silent"

    def actives(name: str) -> tuple[str, ...]:
        return load_catalogue().products.identify(name).actives

    unmatched = list(draft.lines)
    for line, paid in zip(bill.lines, bill.paid, strict=True):
        same = [each for each in unmatched if actives(each.product) == actives(line.name)]
        priced = [each for each in unmatched if abs((each.price or 0) - paid) <= 1]
        read = next(iter([each for each in same if each in priced] or priced or same), None)
        if read is None:
            told = bool(draft.trouble) or draft.adds_up is False or bool(unmatched)
            yield from ((field, mark(False, told)) for field in FIELDS[:3])
            continue
        unmatched.remove(read)
        unknown = bool(load_catalogue().products.identify(read.product).unknown)
        yield (
            "product",
            mark(read in same and bool(read.product), "product" in read.doubts or unknown),
        )
        yield "quantity", mark(read.quantity == line.quantity, "quantity" in read.doubts)
        yield "price", mark(read in priced, "price" in read.doubts)
    for extra in unmatched:
        yield "extra", mark(False, bool(extra.doubts))
    yield "date", mark(draft.bought_on == bill.day, not draft.bought_on or draft.date_is_doubtful)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--held-out", action="store_true")
    parser.add_argument("--rounds", type=int, default=1)
    options = parser.parse_args()
    layouts, first_seed = (TUNED + HELD_OUT, 2 * 10**6) if options.held_out else (TUNED, 0)

    tallies: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    seconds = []
    cases = product(range(options.rounds), layouts, DAMAGES)
    for seed, (_, layout, damage) in enumerate(cases, first_seed):
        bill = made_bill(layout, seed, TODAY)
        jpeg = photograph(bill, *DAMAGES[damage])
        start = time.perf_counter()
        draft = read_photo(cleaned(BytesIO(jpeg)), load_catalogue(), TODAY)
        seconds.append(time.perf_counter() - start)
        group = "ALL tuned layouts" if layout in TUNED else "ALL new layouts"
        for name in (group, f"layout {layout.__name__}", f"photo {damage}"):
            tallies[name].update(marks(bill, draft))

    print("| | " + " | ".join(FIELDS) + " | wrong and unmarked | extra lines |")
    for name, tally in sorted(tallies.items()):
        counts = Counter(field for field, _ in tally.elements())
        shares = [f"{tally[field, 'right']} of {counts[field]}" for field in FIELDS]
        silent = sum(count for (_, mark), count in tally.items() if mark == "silent")
        print(f"| {name} | {' | '.join(shares)} | {silent} | {counts['extra']} |")
    print(f"{len(seconds)} photos, a median of {median(seconds):.1f} s each")


if __name__ == "__main__":
    main()
