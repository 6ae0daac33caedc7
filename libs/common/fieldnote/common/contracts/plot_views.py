"""The views that plots, the guard and the scheduler publish, and who may see which rows."""

from collections.abc import Sequence
from uuid import UUID

from sqlalchemy import (
    Boolean,
    Column,
    ColumnElement,
    Date,
    DateTime,
    Numeric,
    Table,
    Text,
    Uuid,
    any_,
    cast,
    func,
    select,
    true,
)
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.ext.asyncio import AsyncConnection

from fieldnote.common.contracts.agronomy import Product, Target
from fieldnote.common.contracts.guard import Judgement
from fieldnote.common.contracts.notices import Notice
from fieldnote.common.contracts.plots import (
    Change,
    Farmer,
    Plot,
    PlotNote,
    Purchase,
    Treatment,
    Viewer,
    Village,
)
from fieldnote.common.contracts.views import Document, published

# A village that was merged into another is left out.
villages = Table(
    "published_villages",
    published,
    Column("id", Uuid),
    Column("added_at", DateTime(timezone=True)),
    Column("village", Document(Village)),
    schema="plots",
)

farmers = Table(
    "published_farmers",
    published,
    Column("id", Uuid),
    Column("village_id", Uuid),
    Column("added_at", DateTime(timezone=True)),
    Column("farmer", Document(Farmer)),
    schema="plots",
)

# The villages to which an admin has limited a member of staff. Without a row, they see all.
postings = Table(
    "published_postings",
    published,
    Column("user_id", Uuid),
    Column("village_ids", ARRAY(Uuid)),
    schema="plots",
)

plots = Table(
    "published_plots",
    published,
    Column("id", Uuid),
    Column("village_id", Uuid),
    Column("owner_id", Uuid),
    Column("added_at", DateTime(timezone=True)),
    Column("plot", Document(Plot)),
    schema="plots",
)

# Plots, and those of erased farmers, whose sprays' outcomes still count for the village.
land = Table(
    "published_land",
    published,
    Column("id", Uuid),
    Column("village_id", Uuid),
    Column("owner_id", Uuid),
    Column("plot", Document(Plot)),
    schema="plots",
)

# Withdrawn treatments are left out.
treatments = Table(
    "published_treatments",
    published,
    Column("id", Uuid),
    Column("plot_id", Uuid),
    Column("recorded_at", DateTime(timezone=True)),
    Column("changed_at", DateTime(timezone=True)),
    Column("applied_on", Date),
    Column("actives", ARRAY(Text)),
    Column("pests", ARRAY(Text)),
    Column("unknown_product", Boolean),
    Column("outcome", Text),
    Column("cause", Text),
    Column("cost", Numeric),
    Column("ask_on", Date),
    Column("treatment", Document(Treatment)),
    schema="plots",
)

purchases = Table(
    "published_purchases",
    published,
    Column("id", Uuid),
    Column("plot_id", Uuid),
    Column("recorded_at", DateTime(timezone=True)),
    Column("purchase", Document(Purchase)),
    schema="plots",
)

notes = Table(
    "published_notes",
    published,
    Column("id", Uuid),
    Column("plot_id", Uuid),
    Column("kind", Text),
    Column("noted_at", DateTime(timezone=True)),
    Column("note", Document(PlotNote)),
    schema="plots",
)

advice_answers = Table(
    "published_advice_answers",
    published,
    Column("judgement_id", Uuid),
    Column("plot_id", Uuid),
    Column("did", Text),
    schema="plots",
)

changes = Table(
    "published_changes",
    published,
    Column("id", Uuid),
    Column("plot_id", Uuid),
    Column("at", DateTime(timezone=True)),
    Column("change", Document(Change)),
    schema="plots",
)

judgements = Table(
    "published_judgements",
    published,
    Column("id", Uuid),
    Column("plot_id", Uuid),
    Column("judged_at", DateTime(timezone=True)),
    Column("day", Date),
    Column("pests", ARRAY(Text)),
    Column("verdict", Text),
    Column("price", Numeric),
    Column("judgement", Document(Judgement)),
    schema="guard",
)

# Those that are open. A row has the fields of a `FollowUp`.
follow_ups = Table(
    "published_follow_ups",
    published,
    Column("id", Uuid),
    Column("kind", Text),
    Column("plot_id", Uuid),
    Column("opened_at", DateTime(timezone=True)),
    Column("day", Date),
    Column("due_on", Date),
    Column("target", Document(Target)),
    Column("product", Document(Product)),
    schema="scheduler",
)

notices = Table(
    "published_notices",
    published,
    Column("id", Uuid),
    Column("subject_id", Uuid),
    Column("user_id", Uuid),
    Column("raised_at", DateTime(timezone=True)),
    Column("notice", Document(Notice)),
    schema="scheduler",
)


def serves(viewer: Viewer, village_id: ColumnElement[UUID]) -> ColumnElement[bool]:
    """Whether a member of staff, or an admin, works in a village."""
    if viewer.role == "admin":
        return true()
    posted = select(postings.c.village_ids).filter_by(user_id=viewer.user_id).scalar_subquery()
    return func.coalesce(village_id == any_(cast(posted, ARRAY(Uuid))), true())


def visible_to(viewer: Viewer) -> ColumnElement[bool]:
    """A condition on `plots`."""
    own = plots.c.owner_id == viewer.user_id
    return own if viewer.role == "farmer" else own | serves(viewer, plots.c.village_id)


def on_plots(view: Table, which: ColumnElement[bool]) -> ColumnElement[bool]:
    """A condition on a view with a `plot_id`, for a small share of the plots.

    Given a join, Postgres may read through the whole view in search of their rows.
    """
    ids = select(plots.c.id).where(which).correlate(None).scalar_subquery()
    return view.c.plot_id == any_(func.array(ids))


async def load_judgements(db: AsyncConnection, ids: Sequence[UUID]) -> list[Judgement]:
    if not ids:
        return []
    return list(await db.scalars(select(judgements.c.judgement).where(judgements.c.id.in_(ids))))
