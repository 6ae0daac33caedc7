"""The analyst. Each part declares its own work."""

from fieldnote.analyst.beliefs import work as beliefs
from fieldnote.analyst.gathering import work as gathering
from fieldnote.analyst.prices import boards
from fieldnote.analyst.prices import work as prices
from fieldnote.analyst.sources import work as sources
from fieldnote.analyst.tables import metadata
from fieldnote.analyst.tools import open_tools
from fieldnote.common.runtime.service import Service

service = Service("analyst", tables=metadata, lifespan=open_tools)
service.include(gathering.part, sources.part, beliefs.part, prices.part, boards.part)
