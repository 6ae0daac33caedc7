"""An index over many dates: its series, and whether it broke or only followed the season."""
