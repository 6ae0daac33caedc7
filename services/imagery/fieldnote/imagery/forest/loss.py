"""Which of a window's fallen vegetation was forest, and how sure that is."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from fieldnote.common.contracts.catalogue import Scene
from fieldnote.common.vocabulary.analyses import analysis_of
from fieldnote.imagery.classifiers import by_index
from fieldnote.imagery.clouds import Mask
from fieldnote.imagery.figures import Measures
from fieldnote.imagery.forest.confirmation import REGROWTH_DAYS, Verdicts, judge
from fieldnote.imagery.forest.woods import Woods
from fieldnote.imagery.grid import Floats, PixelGrid
from fieldnote.imagery.kernel import Bytes, Rule, Tally
from fieldnote.imagery.legend import BACKGROUND, DECREASE, FIRST_CLASS, GRADE
from fieldnote.imagery.screening import screen, screen_small_clouds
from fieldnote.imagery.views import View

BANDS = "red", "nir"


@dataclass
class LossFinder:
    """A classifier, which also adds up what its raster does not show."""

    rule: Rule
    site: PixelGrid
    further: Scene | None
    _sums: list[dict[str, float]] = field(default_factory=list)

    def __call__(self, views: Sequence[View], inside: Bytes, row_ha: Floats) -> tuple[Bytes, Tally]:
        for view in views:
            screen_small_clouds(view, self.site)
        classes, tally = by_index(BANDS, self._of_any_plants)(views, inside, row_ha)
        woods = Woods(views, self.rule.min_index, self.rule.threshold)
        fallen = classes == DECREASE
        forest = woods.standing() & (classes >= BACKGROUND)
        if (lost := forest & fallen).any():
            lost &= ~woods.field_rims()
        confirmed, refuted = self._verdicts(views, forest & ~fallen, lost)
        hidden = lost & ~confirmed & ~refuted
        if hidden.any():
            hidden &= woods.obscured()

        classes[classes >= FIRST_CLASS] = BACKGROUND
        classes[lost & ~refuted & ~hidden] = DECREASE
        classes[confirmed] = DECREASE + GRADE
        parts = {
            "forest_ha": forest,
            "other_decrease_ha": fallen & ~lost,
            "recovered_ha": refuted,
            "obscured_ha": hidden,
        }
        rows = row_ha[: len(classes)]
        self._sums.append({n: np.count_nonzero(m, axis=1) @ rows for n, m in parts.items()})
        return classes, tally

    @property
    def _of_any_plants(self) -> Rule:
        floor = analysis_of("change", "vegetation").min_index
        return self.rule._replace(min_index=min(self.rule.min_index, floor))

    def measures(self) -> Measures:
        return {name: sum(sums[name] for sums in self._sums) for name in self._sums[0]}

    def _verdicts(self, views: Sequence[View], standing: Mask, lost: Mask) -> Verdicts:
        if self.further is None or not lost.any():
            return Verdicts(np.zeros_like(lost), np.zeros_like(lost))
        first, further = (
            View(s, views[0].grid, views[0].layers) for s in (views[0].scene, self.further)
        )
        screen([first, further], self.site)
        screen_small_clouds(further, self.site)
        late = (self.further.acquired - views[1].scene.acquired).days > REGROWTH_DAYS
        verdicts = judge(first, further, standing, self.rule.threshold, may_have_regrown=late)
        return Verdicts(lost & verdicts.confirmed, lost & verdicts.refuted)
