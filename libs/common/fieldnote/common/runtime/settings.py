"""Every setting, read from `FIELDNOTE_*` variables."""

import re
from datetime import date
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from pydantic import Field, IPvAnyNetwork, SecretStr, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from fieldnote.common.runtime import clock

_WEBHOOK_SECRET = re.compile(r"whsec_([A-Za-z0-9+/]{4}){8,}([A-Za-z0-9+/]{2}[A-Za-z0-9+/=]=)?")
_SITE = re.compile(r"https://([\w.-]+|\[[0-9a-fA-F:]+\])(:\d{1,5})?/?")
_BUCKET_URL = re.compile(
    r"https?://([\w.-]+|\[[0-9a-fA-F:]+\])(:\d{1,5})?(/[\w-][\w.-]*)+/?", re.ASCII
)
_PLAIN_URL = re.compile(r"https?://([\w.-]+|\[[0-9a-fA-F:]+\])(:\d{1,5})?(/[^\s?#]*)?")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="FIELDNOTE_", env_ignore_empty=True, frozen=True)

    database_url: SecretStr
    """postgresql://user:password@host:port/database"""
    nats_url: SecretStr
    """nats://user:password@host:port, or several with commas between them."""
    nats_replicas: int = Field(1, ge=1, le=5)
    """How many of a cluster's servers hold each queue."""
    objects: Path
    """The object store's folder. With a bucket, only this process's copies and scratch files."""
    s3_url: str | None = None
    """https://host:port/bucket, and perhaps /prefix"""
    s3_key_id: SecretStr | None = None
    """Without one, the role of the AWS machine or pod is used."""
    s3_secret: SecretStr | None = None
    s3_region: str = Field("us-east-1", pattern=r"^[A-Za-z0-9_-]+$")
    s3_cache_bytes: int = Field(10 * 2**30, ge=0)
    """Of local copies, for each process."""

    hindsight_url: str | None = None
    hindsight_key: SecretStr | None = None
    hindsight_start_s: float = 0
    """For how long a Hindsight that has not answered yet is `starting` rather than `down`."""

    host: str = "127.0.0.1"
    port: int = 8700
    public_url: str | None = None
    """Where people reach the web app, such as https://fieldnote.example.org:8443"""
    tls_certificate: Path | None = None
    """With one, the gateway also serves HTTPS, on the port of `public_url`."""
    tls_key: Path | None = None
    """Default: the certificate's file holds it too."""
    tls_host: str = "0.0.0.0"
    admin_key: SecretStr | None = None
    """The gateway makes it a key of the admin, once."""
    admin_key_file: Path | None = None
    """Whenever this file is missing, the gateway writes a new admin key to it."""
    max_upload_bytes: int = 8 * 2**30
    max_requests_a_minute: int = Field(60_000, gt=0)
    """Of one user, at one gateway."""
    max_requests_under_way: int = Field(512, gt=0)
    """Of one user, at one gateway. Everyone together may have four times as many."""
    max_wrong_keys_a_minute: int = Field(600, gt=0)
    """From one address, at one gateway."""
    max_open_inquiries: int = Field(500, gt=0)
    """One user's turns, and their other inquiries. Everyone may have ten times as many."""
    inquiry_deadline_s: float = 900

    stac_url: str = "https://earth-search.aws.element84.com/v1"
    """The STAC API that is searched when stored scenes do not answer a request."""
    stac_collections: Annotated[tuple[str, ...], NoDecode] = ("sentinel-2-l2a",)
    geocoder_url: str = "https://nominatim.openstreetmap.org"
    base_map_url: str | None = None
    """Of raster tiles, with {z}, {x} and {y}. Its host learns where each user looks."""
    base_map_attribution: str = ""
    base_map_max_zoom: int = Field(19, ge=0, le=24)

    time_zone: ZoneInfo = ZoneInfo("Asia/Kolkata")
    """Whose days a plot's record keeps."""
    catalogue: Path | None = None
    """A folder of additions to the pesticide catalogue."""
    weather_url: str = "https://api.open-meteo.com/v1/forecast"
    emergency_number: str = "108"
    poison_number: str = "1800 116 117"
    crisis_number: str = "14416"
    webhook_url: SecretStr | None = None
    """Receives every notice."""
    webhook_secret: SecretStr | None = None
    """`whsec_`, then at least 24 random bytes in base64."""
    notice_hour: int = Field(8, ge=0, le=23)
    """When, on its day, a follow-up is raised. Nobody wants it at midnight."""

    tavily: bool = True
    tavily_url: str = "https://api.tavily.com"
    tavily_key: SecretStr | None = None
    """Without one, Tavily is asked in its keyless mode."""
    searxng_url: str | None = None
    starter_feeds: bool = True
    allowed_networks: Annotated[tuple[IPvAnyNetwork, ...], NoDecode] = ()
    """Private networks from which pages and feeds may be fetched, separated by commas."""
    mandi_url: str = "https://api.data.gov.in"
    mandi_key: SecretStr | None = None

    llm_url: str | None = None
    """Of any OpenAI-compatible server, such as http://127.0.0.1:8080/v1"""
    llm_model: str | None = None
    llm_key: SecretStr | None = None
    llm_timeout_s: float = Field(60, gt=0)
    llm_max_tokens: int = Field(2048, gt=0)
    """Of a reply, with any reasoning before it."""

    speech_model: str = "openai/whisper-large-v3-turbo"
    """A Whisper on the model hub, or the absolute path of its folder; or what a server calls it."""
    speech_url: str | None = None
    """Of any OpenAI-compatible server, which then transcribes in place of the local model."""
    speech_key: SecretStr | None = None
    speech_timeout_s: float = Field(120, gt=0)
    speech_download_wait_s: float = Field(10, gt=0)
    """How long a recording waits for the model's download, before it becomes a voice note."""
    voices: Annotated[tuple[str, ...], NoDecode] = ()
    """Piper's, such as te_IN-venkatesh-medium. A language without one is spoken by espeak-ng."""

    models: Path | None = None
    """Where downloaded models are kept. Default: the model hub client's own cache."""
    offline: bool = False
    """Call no internet service. First-start downloads still happen."""
    metrics_port: int | None = None
    log_level: str = "INFO"

    pool_size: int = 10
    """Connections to Postgres for each process."""
    server_timeout_s: float = Field(30, gt=0)
    """A connection to Postgres or NATS that leaves us waiting this long is given up."""
    lease_s: float = 15
    """A delivery that shows no sign of life for this long is handed out again."""
    max_attempts: int = 5
    retry_delay_s: float = 0.5
    """Before the second attempt. It doubles with each further one."""

    @field_validator("s3_url")
    @classmethod
    def _names_bucket(cls, url: str | None) -> str | None:
        if url and (not _BUCKET_URL.fullmatch(url) or urlsplit(url).port == 0):
            raise ValueError("it must be like https://s3.example.org/bucket, with no password")
        return url

    @field_validator("s3_secret")
    @classmethod
    def _completes_key(cls, secret: SecretStr | None, info: ValidationInfo) -> SecretStr | None:
        if "s3_key_id" in info.data and bool(info.data["s3_key_id"]) != bool(secret):
            raise ValueError("a key needs both this and FIELDNOTE_S3_KEY_ID")
        return secret

    @field_validator("public_url")
    @classmethod
    def _is_site(cls, url: str | None) -> str | None:
        if url and (not _SITE.fullmatch(url) or urlsplit(url).port == 0):
            raise ValueError("it must be like https://fieldnote.example.org, with no path")
        return url

    @field_validator("tls_certificate")
    @classmethod
    def _has_site(cls, path: Path | None, info: ValidationInfo) -> Path | None:
        if path and info.data.get("public_url", "") is None:
            raise ValueError("it needs --public-url or FIELDNOTE_PUBLIC_URL, the name it is for")
        return path

    @field_validator("admin_key")
    @classmethod
    def _is_hard_to_guess(cls, key: SecretStr | None) -> SecretStr | None:
        if key and not re.fullmatch("[!-~]{32,}", key.get_secret_value()):
            raise ValueError("it needs 32 random characters, such as from `openssl rand -hex 32`")
        return key

    @field_validator("webhook_secret")
    @classmethod
    def _can_sign(cls, secret: SecretStr | None, info: ValidationInfo) -> SecretStr | None:
        usable = secret and _WEBHOOK_SECRET.fullmatch(secret.get_secret_value())
        if info.data.get("webhook_url") and not usable:
            raise ValueError("a webhook needs one, such as whsec_$(openssl rand -base64 32)")
        return secret

    @field_validator("base_map_url")
    @classmethod
    def _names_tiles(cls, url: str | None) -> str | None:
        if url and not (
            _PLAIN_URL.fullmatch(url.partition("?")[0])
            and all(part in url for part in ("{z}", "{x}", "{y}"))
        ):
            raise ValueError(
                "it must be like https://tiles.example.org/{z}/{x}/{y}.png, on one host"
            )
        return url

    @field_validator("base_map_attribution")
    @classmethod
    def _credits_tiles(cls, credit: str, info: ValidationInfo) -> str:
        if info.data.get("base_map_url") and not credit.strip():
            raise ValueError("a base map needs one, such as “© OpenStreetMap contributors”")
        return credit

    @field_validator("llm_url", "speech_url")
    @classmethod
    def _is_plain_url(cls, url: str | None) -> str | None:
        if url and not _PLAIN_URL.fullmatch(url):
            raise ValueError("it must be like http://127.0.0.1:8080/v1, with no password or query")
        return url

    @field_validator("llm_model")
    @classmethod
    def _goes_with_url(cls, name: str | None, info: ValidationInfo) -> str | None:
        if "llm_url" in info.data and bool(info.data["llm_url"]) != bool(name):
            raise ValueError("a language model needs both this and FIELDNOTE_LLM_URL")
        return name

    @field_validator("llm_key", "speech_key", "s3_key_id", "s3_secret")
    @classmethod
    def _can_be_sent(cls, key: SecretStr | None, info: ValidationInfo) -> SecretStr | None:
        if key and info.field_name == "llm_key" and info.data.get("llm_model", "") is None:
            raise ValueError("it is of no use without FIELDNOTE_LLM_URL and FIELDNOTE_LLM_MODEL")
        if key and not re.fullmatch("[!-~]+", key.get_secret_value()):
            raise ValueError("it holds a space, a line break or a letter that no header can")
        return key

    @field_validator("allowed_networks", "stac_collections", "voices", mode="before")
    @classmethod
    def _split(cls, listed: object) -> object:
        return listed.replace(",", " ").split() if isinstance(listed, str) else listed

    def public_port(self) -> int:
        return urlsplit(self.public_url or "").port or 443

    def today(self) -> date:
        return clock.now().astimezone(self.time_zone).date()

    def base_map(self) -> str | None:
        """The address of its tiles, if a browser may fetch them."""
        return self.base_map_url if self.base_map_url and self.may_call(self.base_map_url) else None

    def may_call(self, url: str) -> bool:
        """Offline, only a stand-in on loopback is called."""
        host = urlsplit(url).hostname or ""
        try:
            return not self.offline or host == "localhost" or ip_address(host).is_loopback
        except ValueError:
            return False
