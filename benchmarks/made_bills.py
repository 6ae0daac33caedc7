"""Synthetic bills and packs, as texts on a page 1,000 wide. The layouts are model-written."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from random import Random
from typing import NamedTuple

from babel.numbers import format_decimal

from fieldnote.common.vocabulary.agronomy import load_catalogue

_SHOPS = ["SRI LAKSHMI AGRO AGENCIES", "Kisan Krishi Seva Kendra", "BALAJI FERTILISERS & SEEDS"]
_OTHERS = [
    ("Urea", "45 Kg", "31021000", 5),
    ("DAP", "50 Kg", "31053000", 5),
    ("NPK 19:19:19", "1 Kg", "31052000", 5),
    ("Rasi 659 BG II Cotton Seed", "475 gm", "12072100", 0),
    ("Zorvex Gold", "250 ml", "38089199", 18),
]
_STRENGTHS = ["17.8 SL", "25% WG", "75 SP", "5% EC", "50 WP", "18.5% SC"]
_PACKS = ["100 ml", "250 ML", "500ml", "1 Ltr", "100 gm", "250 GM", "1 Kg"]
_NATIVE = {
    "hi": ["किसान कृषि सेवा केंद्र", "दिनांक", "विवरण", "मात्रा", "दर", "राशि", "कुल"],
    "te": ["శ్రీ లక్ష్మి ఎరువుల దుకాణం", "తేదీ", "వివరములు", "పరిమాణం", "ధర", "మొత్తం", "మొత్తం"],
}


class Text(NamedTuple):
    text: str
    x: float
    y: float
    size: float
    anchor: str
    """Which part of it lies at `x`: l, m or r."""


class Line(NamedTuple):
    name: str
    pack: str
    quantity: int
    rate: Decimal
    code: str = "38089199"
    tax: int = 18

    @property
    def amount(self) -> Decimal:
        return self.quantity * self.rate

    @property
    def taxed(self) -> Decimal:
        return round(self.amount * (100 + self.tax) / 100, 2)


@dataclass
class Bill:
    random: Random
    day: date | None
    lines: list[Line]
    sign: str = ""
    paid: list[Decimal] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)
    rules: list[tuple[float, float, float, float]] = field(default_factory=list)
    y: float = 30

    def row(self, *cells: tuple[str, float, str], size: float = 19) -> None:
        self.y += size * 0.85
        self.texts += [Text(text, x, self.y, size, anchor) for text, x, anchor in cells if text]
        self.y += size * 0.85

    def rule(self) -> None:
        self.rules.append((20, self.y + 4, 980, self.y + 4))
        self.y += 8

    def money(self, amount: Decimal) -> str:
        return self.sign + format_decimal(amount, "#,##,##0.00", locale="en_IN")

    def dated(self) -> str:
        return f"{self.day:{self.random.choice(['%d/%m/%Y', '%d-%m-%y', '%d.%m.%Y', '%d-%b-%Y'])}}"

    def expiry(self) -> str:
        return f"{self.day + timedelta(self.random.randint(-40, 600)):%d/%m/%y}"

    def batch(self) -> str:
        return f"{self.random.choice(['', 'KB', 'A'])}{self.random.randint(1000, 99999)}"

    def letterhead(self, size: float = 19) -> None:
        self.row((self.random.choice(_SHOPS), 500, "m"), size=size * 1.6)
        self.row(("Main Road, Kondapur 502295  Ph: 90000 12345", 500, "m"), size=size)
        self.row(("GSTIN: 36AAAAA0000A1Z5", 500, "m"), size=size)
        self.row(("Lic No: PL/214/2019 Valid upto 31/03/2024", 500, "m"), size=size)

    def table(
        self,
        columns: Sequence[tuple[str, int, str]],
        rows: Sequence[Sequence[str]],
        size: float = 17,
    ) -> None:
        """A column is its heading, its share of the width and its alignment."""
        unit, edges = 960 / sum(width for _, width, _ in columns), [20.0]
        for _, width, _ in columns:
            edges.append(edges[-1] + width * unit)

        def cells(texts: Sequence[str], centred: bool = False) -> list[tuple[str, float, str]]:
            placed = []
            for at, text in enumerate(texts):
                left, right, anchor = edges[at], edges[at + 1], "m" if centred else columns[at][2]
                x = {"l": left + 8, "m": (left + right) / 2, "r": right - 8}[anchor]
                placed.append((text, x, anchor))
            return placed

        top = self.y + 4
        self.rule()
        self.row(
            *cells([heading for heading, _, _ in columns], self.random.random() < 0.5), size=size
        )
        self.rule()
        for texts in rows:
            self.row(*cells(texts), size=size)
        self.rule()
        if self.random.random() < 0.6:
            self.rules += [(x, top, x, self.y - 4) for x in edges]

    def foot(self, label: str, amount: Decimal, size: float = 19) -> None:
        self.row((label, 520, "l"), (self.money(amount), 972, "r"), size=size)


def gst_invoice(bill: Bill) -> None:
    """Its middle columns come in any order, and each amount includes its tax."""
    bill.letterhead()
    bill.row(("Invoice No: 1482", 28, "l"), (f"Date: {bill.dated()}", 972, "r"))
    middle = [
        (("HSN", 10, "m"), lambda line: line.code),
        (("Batch", 10, "m"), lambda line: bill.batch()),
        (("Expiry", 10, "m"), lambda line: bill.expiry()),
        (("Pack", 8, "m"), lambda line: line.pack),
        (("Qty", 5, "r"), lambda line: str(line.quantity)),
        (("Rate", 11, "r"), lambda line: bill.money(line.rate)),
        (("GST%", 7, "m"), lambda line: str(line.tax)),
    ]
    bill.random.shuffle(middle)
    bill.paid = [line.taxed for line in bill.lines]
    rows = [
        [str(at), line.name, *(cell(line) for _, cell in middle), bill.money(line.taxed)]
        for at, line in enumerate(bill.lines, 1)
    ]
    columns = [("Sl", 4, "m"), ("Product", 34, "l"), *(c for c, _ in middle), ("Amount", 12, "r")]
    bill.table(columns, rows, size=14)
    bill.foot("Grand Total", Decimal(round(sum(bill.paid))))


def tally(bill: Bill) -> None:
    """The date is under its label, batches are under names, and tax is added at the foot."""
    bill.letterhead()
    bill.row(("Buyer", 28, "l"), ("Invoice No.", 560, "l"), ("Dated", 780, "l"))
    bill.row(("K. Ramulu", 28, "l"), ("218", 560, "l"), (f"{bill.day:%d-%b-%y}", 780, "l"))
    rows = []
    for at, line in enumerate(bill.lines, 1):
        figures = [f"{line.quantity} Nos", bill.money(line.rate), "Nos", bill.money(line.amount)]
        rows.append([str(at), f"{line.name} {line.pack}", line.code, f"{line.tax} %", *figures])
        rows.append(["", f"Batch: {bill.batch()} Expiry: {bill.expiry()}"])
    columns = [("Sl", 4, "m"), ("Description of Goods", 44, "l"), ("HSN/SAC", 11, "l")]
    columns += [("GST", 7, "r"), ("Quantity", 10, "r"), ("Rate", 12, "r"), ("per", 6, "m")]
    bill.table([*columns, ("Amount", 13, "r")], rows, size=15)
    bill.paid = [line.taxed for line in bill.lines]
    half = round((sum(bill.paid) - sum(line.amount for line in bill.lines)) / 2, 2)
    for label, amount in (("CGST", half), ("SGST", half), ("Total", round(sum(bill.paid)))):
        bill.foot(label, Decimal(amount))
    bill.row(("Amount Chargeable (in words)", 28, "l"), ("E. & O.E", 972, "r"))


def till_roll(bill: Bill) -> None:
    """Each name is above its figures, and a discount is taken off the whole."""
    bill.letterhead(size=32)
    bill.row(("Bill No 77", 28, "l"), (f"{bill.dated()} 11:42", 972, "r"), size=36)
    rows = []
    for line in bill.lines:
        rows.append([f"{line.name} {line.pack}".upper()])
        rows.append(["", str(line.quantity), bill.money(line.rate), bill.money(line.amount)])
    bill.table([("Item", 3, "l"), ("Qty", 2, "r"), ("Rate", 4, "r"), ("Amt", 4, "r")], rows, 36)
    goods, off = sum(line.amount for line in bill.lines), bill.random.choice([0, 5])
    bill.paid = [line.amount * (100 - off) / 100 for line in bill.lines]
    if off:
        bill.foot("Sub Total", goods, 32)
        bill.foot("Discount", goods - sum(bill.paid), 32)
    bill.foot("TOTAL", sum(bill.paid), 32)
    bill.row(("Thank you. Visit again", 500, "m"), size=32)


def plain_memo(bill: Bill) -> None:
    """No headings."""
    bill.letterhead(size=24)
    bill.row(("CASH MEMO", 28, "l"), (f"Dt. {bill.dated()}", 972, "r"), size=26)
    for line in bill.lines:
        sum_ = f"{line.quantity} x {line.rate:.0f} = {bill.sign}{line.amount:.0f}/-"
        bill.row((f"{line.name} {line.pack}", 28, "l"), (sum_, 972, "r"), size=26)
    bill.foot("Total", sum(bill.paid), 26)


def native_memo(bill: Bill) -> None:
    """In Hindi or Telugu, but for the figures."""
    language = bill.random.choice(list(_NATIVE))
    shop, dated, *headings, total = _NATIVE[language]
    products = load_catalogue().products
    actives = ["imidacloprid", "acephate", "mancozeb", "profenofos", "urea", "thiamethoxam"]
    names = [products.name(name, language) for name in bill.random.sample(actives, len(bill.lines))]
    bill.lines = [line._replace(name=name) for line, name in zip(bill.lines, names, strict=True)]
    bill.row((shop, 500, "m"), size=40)
    bill.row(("No. 412", 28, "l"), (dated, 700, "r"), (bill.dated(), 740, "l"), size=26)
    rows = [
        [line.name, str(line.quantity), bill.money(line.rate), bill.money(line.amount)]
        for line in bill.lines
    ]
    bill.table(list(zip(headings, (5, 2, 3, 3), "lmrr", strict=True)), rows, 28)
    bill.foot(total, sum(bill.paid), 28)


def pack(bill: Bill) -> None:
    brand, line = _one_pack(bill)
    bill.row(("KEEP OUT OF THE REACH OF CHILDREN", 500, "m"), size=30)
    bill.row((brand, 500, "m"), size=100)
    bill.row((line.name, 500, "m"), size=44)
    bill.row(("Dose: 40 ml per acre", 80, "l"), size=32)
    bill.row((f"Net Content: {line.pack}", 80, "l"), size=32)
    bill.row(
        (f"Batch No: {bill.batch()}", 80, "l"), (f"Expiry: {bill.expiry()}", 560, "l"), size=32
    )
    bill.row((f"M.R.P. {bill.money(line.rate)} (incl. of all taxes)", 80, "l"), size=32)
    bill.day = None


def wholesaler(bill: Bill) -> None:
    """Quantity comes first, and each line has an MRP, a discount and two taxes."""
    bill.letterhead()
    bill.row((f"Due Date: {bill.expiry()}", 28, "l"), (f"Inv. Date : {bill.dated()}", 972, "r"))
    rows, nets = [], []
    for line in bill.lines:
        off = bill.random.choice([0, 2, 5])
        nets.append(round(line.amount * (100 - off) / 100, 2))
        prices = [f"{line.rate + 60:.2f}", f"{line.rate:.2f}", f"{off:.2f}"]
        taxes = [f"{line.tax / 2:.2f}"] * 2
        rows.append(
            [
                str(line.quantity),
                line.pack,
                line.name.upper(),
                bill.batch(),
                *prices,
                *taxes,
                f"{nets[-1]:.2f}",
            ]
        )
    columns = [("Qty.", 5, "r"), ("Packing", 9, "l"), ("Item Name", 36, "l"), ("Batch", 9, "l")]
    columns += [("M.R.P", 9, "r"), ("Rate", 9, "r"), ("Dis%", 6, "r"), ("SGST", 6, "r")]
    bill.table([*columns, ("CGST", 6, "r"), ("Net Amt", 10, "r")], rows, 14)
    bill.paid = [net * (100 + line.tax) / 100 for net, line in zip(nets, bill.lines, strict=True)]
    half = round((sum(bill.paid) - sum(nets)) / 2, 2)
    for label, amount in (("SUB TOTAL", sum(nets)), ("SGST PAYABLE", half), ("CGST PAYABLE", half)):
        bill.foot(label, amount)
    bill.foot("GRAND TOTAL", Decimal(round(sum(bill.paid))))


def bill_book(bill: Bill) -> None:
    """Rupees and paise have columns of their own, and names run on to a second row."""
    bill.letterhead(size=22)
    bill.row(("No. 2087", 28, "l"), (f"Date.......{bill.dated()}", 972, "r"), size=22)
    bill.row(("Sri. P. Anjaiah, Kondapur", 28, "l"), size=22)
    rows = []
    for at, line in enumerate(bill.lines, 1):
        first, _, rest = line.name.partition(" ")
        rows.append(
            [f"{at}.", first, f"{line.rate:.0f}/-", str(line.quantity), f"{line.amount:.0f}", "00"]
        )
        rows.append(["", f"{rest} {line.pack}".strip()])
    columns = [("S.No.", 8, "m"), ("PARTICULARS", 44, "l"), ("Rate", 13, "m"), ("Qty.", 9, "m")]
    bill.table([*columns, ("Amount Rs.", 17, "r"), ("Ps.", 6, "m")], rows, 22)
    bill.row(
        ("Goods once sold cannot be taken back", 28, "l"),
        ("TOTAL", 640, "l"),
        (f"{sum(bill.paid):.0f}", 910, "r"),
        ("00", 950, "m"),
        size=22,
    )


def pack_back(bill: Bill) -> None:
    """A table of composition, and values in a column apart from their labels."""
    brand, line = _one_pack(bill)
    active, strength = line.name.rsplit(" ", 2)[:2]
    bill.row((brand.upper(), 60, "l"), ("POISON", 940, "r"), size=60)
    bill.row(("Chemical composition", 60, "l"), size=28)
    bill.row((f"{active} a.i.", 60, "l"), (f"{strength} w/w", 940, "r"), size=28)
    bill.row(("Other ingredients", 60, "l"), ("Q.S.", 940, "r"), size=28)
    bill.row(("Antidote: treat symptomatically", 60, "l"), size=28)
    values = {
        "Net Qty.": line.pack,
        "Date of Mfg.": bill.dated(),
        "Max. Retail Price Rs.": f"{line.rate:.2f}",
    }
    for label, value in values.items():
        bill.row((label, 60, "l"), (f": {value}", 520, "l"), size=28)
    bill.day = None


def _one_pack(bill: Bill) -> tuple[str, Line]:
    brands = load_catalogue().products.brands.values()
    brand = bill.random.choice([each for each in brands if len(each.actives) == 1])
    name = f"{brand.actives[0].title()} {bill.random.choice(['17.8% SL', '25% WG', '5% EC'])}"
    line = bill.lines[0]._replace(name=name, quantity=1)
    bill.lines, bill.paid = [line], [line.rate]
    return brand.name, line


Layout = Callable[[Bill], None]
TUNED: list[Layout] = [gst_invoice, tally, till_roll, plain_memo, native_memo, pack, pack_back]
HELD_OUT: list[Layout] = [wholesaler, bill_book]


def made_bill(layout: Layout, seed: int, today: date, lines: Sequence[Line] = ()) -> Bill:
    random = Random(f"{layout.__name__} {seed}")
    chosen = list(lines) or [_line(random) for _ in range(random.randint(1, 5))]
    day = today - timedelta(random.randint(1, 300))
    bill = Bill(random, day, chosen, random.choice(["", "", "₹"]), [line.amount for line in chosen])
    layout(bill)
    return bill


def _line(random: Random) -> Line:
    quantity, rate = random.choice([1, 1, 2, 3, 4, 10]), Decimal(random.randrange(90, 2400, 5))
    if random.random() < 0.3:
        name, size, code, tax = random.choice(_OTHERS)
        return Line(name, size, quantity, rate, code, tax)
    brand = random.choice(list(load_catalogue().products.brands.values()))
    active = f"{brand.actives[0].title()} {random.choice(_STRENGTHS)}"
    name = active if random.random() < 0.4 and len(active) < 26 else brand.name
    return Line(name, random.choice(_PACKS), quantity, rate)
