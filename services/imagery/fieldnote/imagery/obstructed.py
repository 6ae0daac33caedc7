"""How a measurement is refused."""

from fieldnote.common.contracts.evidence import Obstacle


class Obstructed(Exception):
    """Ends a measurement from any depth."""

    def __init__(self, obstacle: Obstacle) -> None:
        super().__init__(obstacle.detail)
        self.obstacle = obstacle
