"""Comparisons and zonal tables of made-up results, as the router would ask for them."""

from uuid import uuid4

import numpy as np
import shapely

from fieldnote.common.contracts.inquiries import Plan, PlannedScene
from fieldnote.common.contracts.requests import ImageryRequest, RegionName
from fieldnote.explainer.findings import describe
from fieldnote.imagery.derivation import Derivation, Source
from fieldnote.imagery.places.compartments import divide
from fieldnote.imagery.places.naming import Naming
from fieldnote.imagery.zones.table import read_table
from fieldnote.router import steps


class Found:
    """A result, with the plan that it answers."""

    def __init__(self, land, *scenes, region=None, evidence=None, **asked):
        self.land, self.scenes, self.region = land, scenes, region
        self.evidence = evidence or land.measure(*scenes, region=region)
        rules = self.evidence.inputs.measurement
        request = ImageryRequest(
            analysis=rules.analysis,
            target=rules.target,
            region=region and RegionName(id=region.id, name=region.name),
            **asked,
        )
        planned = [PlannedScene.model_validate(s, from_attributes=True) for s in scenes]
        self.plan = Plan(request=request, scenes=planned, scenes_chosen=False)


class Derived:
    def __init__(self, plan, step, founds):
        sources = [
            Source(found.evidence, counted, found.scenes, found.region)
            for found, counted in zip(founds, step.counted, strict=True)
        ]
        self.store, self.plan, self.founds = founds[0].land.store, plan, founds
        self.evidence = Derivation(uuid4(), step, sources, self.store, lambda _: None).derive()

    @property
    def measures(self):
        return self.evidence.measures

    @property
    def rows(self):
        table = read_table(self.store.path(self.evidence.table))
        return [dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True)]

    @property
    def text(self):
        return describe(self.plan, [self.evidence, *(found.evidence for found in self.founds)])


def compare(*founds, **asked):
    sides = [found.plan for found in founds]
    request = ImageryRequest(analysis="compare", sides=[s.request for s in sides], **asked)
    plan = Plan(request=request, scenes=sides[0].scenes, scenes_chosen=False, sides=sides)
    return Derived(plan, steps.comparison_step(plan, [f.evidence for f in founds]), founds)


def by_zone(found):
    return Derived(found.plan, steps.zonal_step(found.plan.request, found.evidence), [found])


def named(land, name, shape):
    return land.region(shape).model_copy(update={"name": name})


def estate(land, shapes, names=None):
    """A region with a zone for each shape."""
    names = names or [f"Zone {number}" for number in range(1, len(shapes) + 1)]
    whole = named(land, "Estate", shapely.union_all(shapes))
    return divide(whole, np.array(shapes, object), Naming(names, names, ()), land.store)[0]
