"""Appliers' statements, thousands to a round trip and strictly in their order.

asyncpg pipelines only repeats of one statement, and grouping like statements would reorder them.
So a temporary function holds each distinct statement, and runs a list of steps. A step is a
statement's number and its arguments, which never become part of any SQL.
"""

import re
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple, cast

from asyncpg import Connection
from pydantic_core import to_json
from sqlalchemy import ClauseElement, Dialect, Executable
from sqlalchemy.sql.compiler import SQLCompiler

_MOST_KEPT = 500
"""A statement with a list in it is another for each length, so there is no end to them."""
_PARAMETER = re.compile(r"\$(\d+)")
# A plan that suits a table while it is empty would be kept when it holds a million rows.
_FUNCTION = """
CREATE OR REPLACE FUNCTION pg_temp.run_steps(_steps jsonb) RETURNS void LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET jit = off AS $body$
#variable_conflict use_column
DECLARE _step jsonb; _number int;
BEGIN
FOR _step IN SELECT jsonb_array_elements(_steps) LOOP
_number := _step ->> 0;
CASE _number {branches} END CASE;
END LOOP;
END $body$
"""


class Step(NamedTuple):
    sql: str
    arguments: Sequence[object]


class Compiler:
    """It compiles each kind of statement once, as `execute` does, and needs no connection."""

    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect
        self._known: dict[Hashable, tuple[SQLCompiler, Mapping[str, Any]]] = {}

    def step(self, executable: Executable) -> Step:
        statement = cast("ClauseElement", executable)
        key = statement._generate_cache_key()
        if not (known := key and self._known.get(key.key)):
            fresh = cast("SQLCompiler", statement.compile(dialect=self._dialect, cache_key=key))
            known = fresh, fresh._bind_processors
            if len(self._known) > _MOST_KEPT:
                self._known.clear()
            if key:
                self._known[key.key] = known
        compiled = known[0]
        processors: Mapping[str, Any] = known[1]
        values = compiled.construct_params(
            extracted_parameters=key.bindparams if key else None, escape_names=False
        )
        sql, names = compiled.string, tuple(compiled.positiontup or ())
        if compiled.post_compile_params:
            expanded = compiled.construct_expanded_state(values, escape_names=False)
            sql, names = expanded.statement, tuple(expanded.positiontup or ())
            values = dict(expanded.parameters)
            processors = {**processors, **expanded.processors}
        return Step(
            sql, [processors[n](values[n]) if n in processors else values[n] for n in names]
        )


class Pipeline:
    def __init__(self, driver: Connection) -> None:
        self._driver = driver
        self._branches: dict[str, tuple[int, str]] = {}

    async def run(self, steps: Sequence[Step]) -> None:
        wanted = dict.fromkeys(step.sql for step in steps)
        if wanted.keys() - self._branches.keys():
            if len(self._branches) > _MOST_KEPT:
                self.forget()
            for sql in wanted:
                if sql not in self._branches:
                    self._branches[sql] = len(self._branches), await self._reading_step(sql)
            cases = (f"WHEN {number} THEN {body};" for number, body in self._branches.values())
            await self._driver.execute(_FUNCTION.format(branches="\n".join(cases)))
        if steps:
            listed = to_json([(self._branches[sql][0], *arguments) for sql, arguments in steps])
            await self._driver.execute("SELECT pg_temp.run_steps($1)", listed.decode())

    def forget(self) -> None:
        """For after a rollback, which may have taken the function with it."""
        self._branches.clear()

    async def _reading_step(self, sql: str) -> str:
        """The statement, with each parameter taken from the step as the type that it needs."""
        types = (await self._driver.prepare(sql)).get_parameters()

        def argument(parameter: re.Match[str]) -> str:
            place = int(parameter[1])
            kind = types[place - 1]
            if kind.kind != "array":
                return f"((_step ->> {place})::{kind.name})"
            record = f"jsonb_to_record(jsonb_build_object('list', _step -> {place}))"
            return f"((SELECT list FROM {record} AS given(list {kind.name}))::{kind.name})"

        return _PARAMETER.sub(argument, sql)
