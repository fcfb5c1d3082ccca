"""Downloads from OpenML, kept in a cache that runs can share."""

from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, ValidationError

from boostbounds._utils.errors import StudyError
from boostbounds._utils.storage import locked, save_json, sha256


class Record(BaseModel):
    """OpenML's metadata for a download. It is stored beside the file, as about.json."""

    model_config = ConfigDict(defer_build=True)

    name: str
    target: str | None  # several are joined by commas
    ignored: tuple[str, ...]
    sha256: str
    file: Literal["dataset.arff", "dataset.parquet"] = "dataset.arff"


def place_in_cache(identifier: int, cache: Path, server: str) -> Path:
    # Ids mean different data on different hosts, such as OpenML's test server.
    return cache / "openml" / str(urlsplit(server).hostname) / str(identifier)


def download_once(
    identifier: int, cache: Path, server: str, timeout: float, pin: str | None = None
) -> tuple[Path, Record]:
    """The cached file, and its record. `pin` is the SHA-256 that the caller expects."""
    folder = place_in_cache(identifier, cache, server)
    try:
        if not (record := _cached(folder, pin)):
            folder.mkdir(parents=True, exist_ok=True)
            with locked(folder / ".lock"):
                record = _cached(folder, pin) or _download(identifier, folder, server, timeout)
    except OSError as error:
        raise StudyError(
            f"OpenML id {identifier} cannot be saved in {folder}: {error.strerror}. "
            "Delete that folder or make room, or set `cache` to another."
        ) from error
    return folder / record.file, record


def split_names(joined: str) -> list[str]:
    """The columns in one of OpenML's lists, such as `a,b` or `"a", "b"`."""
    return [name for part in joined.split(",") if (name := part.strip('" '))]


def _cached(folder: Path, pin: str | None) -> Record | None:
    """The record of the cached file, or None if it must be downloaded.

    That is so if the entry is absent or damaged, or if it is Parquet and the pin may be the ARFF
    file's.
    """
    parquet = folder / "dataset.parquet"
    try:
        record = Record.model_validate_json((folder / "about.json").read_bytes())
        if pin and parquet.exists() and sha256(parquet) == pin:  # even if ARFF has come since
            return record.model_copy(update={"file": parquet.name, "sha256": pin})
        if pin and record.file == parquet.name:
            return None
        return record if record.sha256 == sha256(folder / record.file) else None
    except (OSError, ValidationError):
        return None


def _download(identifier: int, folder: Path, server: str, timeout: float) -> Record:
    from boostbounds.data.openml_download import download  # only a download pays for its imports

    file, about = download(identifier, folder, server, timeout)
    record = Record.model_validate(
        {
            "name": about.name,
            "target": ",".join(about.targets) or None,
            "ignored": about.ignored,
            "sha256": sha256(file),
            "file": file.name,
        }
    )
    save_json(record.model_dump(), folder / "about.json")
    return record
