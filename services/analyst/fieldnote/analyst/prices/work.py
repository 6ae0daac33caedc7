from fieldnote.analyst.tools import Tools
from fieldnote.common.runtime.service import Service

part: Service[Tools] = Service("analyst")
