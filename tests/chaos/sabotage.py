"""Real damage, done after the oracle's verdict, to show that each of its checks can fail."""

_DAMAGE = (
    "DELETE FROM plots.treatments",
    "INSERT INTO log.events (id, type, time, actor, key, correlation_id, causation_id, data)"
    " SELECT gen_random_uuid(), type, time, actor, key, correlation_id, causation_id, data"
    " FROM log.events WHERE type = 'scene.added' ORDER BY position DESC LIMIT 1",
    "UPDATE log.events SET data = jsonb_set(data, '{answer,status}', '\"failed\"')"
    " WHERE position = (SELECT max(position) FROM log.events WHERE type = 'inquiry.ended')",
    "INSERT INTO log.dead_letters (service, error) VALUES ('guard', 'sabotage')",
)


async def blind_checks(oracle):
    """The names of the checks that see nothing of the damage."""
    for statement in _DAMAGE:
        await oracle.sql(statement)
    (oracle.system.home.objects / (await oracle.cited_files())[0]).unlink()
    async with oracle.hindsight() as hindsight:
        bank, note_id = (await oracle.notes())[0]
        await hindsight.delete(f"/{bank}/documents/{note_id}")
    return [name for name, check in oracle.checks.items() if not [each async for each in check()]]
