"""A model's files on a model hub."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx2
from huggingface_hub import constants, errors, get_hf_file_metadata, hf_hub_download, hf_hub_url

from fieldnote.common.contracts.models import HubFolder
from fieldnote.common.contracts.refusals import Refusal
from fieldnote.common.runtime.settings import Settings

_TIMEOUT_S = 30


class Hub:
    """Every file comes from one commit: the one that the revision named when first asked."""

    def __init__(self, folder: HubFolder, settings: Settings, scratch: Path) -> None:
        if not settings.may_call(constants.ENDPOINT):
            raise Refusal(
                "FIELDNOTE_OFFLINE is set, so the model hub is not called. Download the model's "
                "folder, and add that."
            )
        self.folder, self._scratch = folder, scratch

    def size(self, name: str) -> int | None:
        """None if there is no such file."""
        where = self.folder
        with self._explained():
            url = hf_hub_url(
                where.repository, name, subfolder=where.subfolder, revision=where.revision
            )
            try:
                found = get_hf_file_metadata(url, timeout=_TIMEOUT_S)
            except errors.RemoteEntryNotFoundError:
                return None
        if found.size is None or not found.commit_hash:
            raise Refusal("What HF_ENDPOINT names does not answer as a model hub.", "unavailable")
        self.folder = where.model_copy(update={"revision": found.commit_hash})
        return found.size

    def fetch(self, name: str) -> Path:
        where = self.folder
        with self._explained():
            return Path(
                hf_hub_download(
                    where.repository,
                    name,
                    subfolder=where.subfolder,
                    revision=where.revision,
                    local_dir=self._scratch,
                )
            )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        name = self.folder.repository
        try:
            yield
        except errors.GatedRepoError as error:
            raise Refusal(
                f"repository: {name} is gated. Accept its terms on the hub, and start Fieldnote "
                "with your HF_TOKEN."
            ) from error
        except (errors.RepositoryNotFoundError, errors.HFValidationError) as error:
            raise Refusal(
                f"repository: the hub has no {name}. For a private one, start Fieldnote with "
                "your HF_TOKEN."
            ) from error
        except errors.RevisionNotFoundError as error:
            raise Refusal(f"revision: {name} has no {self.folder.revision}.") from error
        except errors.HfHubHTTPError as error:
            status = error.response.status_code
            passing = status == 429 or status >= 500
            raise Refusal(
                f"The model hub answered {status} for {name}.",
                "unavailable" if passing else "invalid",
            ) from error
        except (httpx2.HTTPError, ConnectionError, errors.LocalEntryNotFoundError) as error:
            raise Refusal("The model hub cannot be reached.", "unavailable") from error
