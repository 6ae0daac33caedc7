from urllib.parse import urlsplit

import asyncpg
import nats
import pytest


async def test_postgres_syncs_to_disk_and_gives_each_database_a_plain_role(database_url):
    connection = await asyncpg.connect(database_url)
    assert await connection.fetchval("SHOW fsync") == "on"
    assert await connection.fetchval("SHOW is_superuser") == "off"
    assert await connection.fetchval("SELECT lower('ȚARCU')") == "țarcu"
    await connection.close()


async def test_postgres_refuses_a_wrong_password(database_url):
    with pytest.raises(asyncpg.InvalidPasswordError):
        await asyncpg.connect(database_url, password="wrong")


async def test_a_role_cannot_open_another_database(database_url, postgres_server):
    other = urlsplit(postgres_server.new_database()).username
    with pytest.raises(asyncpg.InsufficientPrivilegeError):
        await asyncpg.connect(database_url, database=other)


async def test_nats_refuses_a_client_without_the_password(nats_server):
    with pytest.raises(nats.errors.Error, match="Authorization"):
        await nats.connect(
            f"nats://127.0.0.1:{urlsplit(nats_server.url).port}", allow_reconnect=False
        )


async def test_nats_keeps_its_streams_through_a_kill(nats_server):
    client = await nats.connect(nats_server.url)
    await client.jetstream().add_stream(name="kept")
    await client.close()
    nats_server.kill()
    nats_server.start()
    client = await nats.connect(nats_server.url)
    assert (await client.jetstream().stream_info("kept")).config.name == "kept"
    await client.close()
