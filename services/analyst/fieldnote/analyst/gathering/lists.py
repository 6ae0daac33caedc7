"""The lists in `lists.toml`."""

import tomllib
from importlib.resources import files

LISTS = tomllib.loads(files(__package__).joinpath("lists.toml").read_text(encoding="utf-8"))
