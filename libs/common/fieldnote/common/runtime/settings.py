"""Every setting, read from `FIELDNOTE_*` variables."""

from pathlib import Path

from pydantic import SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="FIELDNOTE_", env_ignore_empty=True, frozen=True)

    database_url: SecretStr
    """postgresql://user:password@host:port/database"""
    nats_url: SecretStr
    """nats://user:password@host:port"""
    objects: Path
    """The object store's folder, shared by the gateway and imagery."""

    hindsight_url: str | None = None
    hindsight_key: SecretStr | None = None
    hindsight_start_s: float = 0
    """For how long a Hindsight that has not answered yet is `starting` rather than `down`."""

    host: str = "127.0.0.1"
    port: int = 8700
    admin_key_file: Path | None = None
    """Whenever this file is missing, the gateway writes a new admin key to it."""
    max_upload_bytes: int = 8 * 2**30
    inquiry_deadline_s: float = 900

    models: Path | None = None
    """Where downloaded models are kept. Default: the model hub client's own cache."""
    offline: bool = False
    """Call no internet service. First-start downloads still happen."""
    metrics_port: int | None = None
    log_level: str = "INFO"

    pool_size: int = 10
    """Connections to Postgres for each process."""
    lease_s: float = 15
    """A delivery that shows no sign of life for this long is handed out again."""
    max_attempts: int = 5
    retry_delay_s: float = 0.5
    """Before the second attempt. It doubles with each further one."""
