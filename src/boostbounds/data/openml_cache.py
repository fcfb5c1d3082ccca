"""Downloads through the openml client, kept in a cache that runs can share.

The client's own cache is neither atomic nor safe across processes, so each attempt gives it a
scratch folder, and only a file that has passed its checksum is kept.
"""

import shutil
import tempfile
import time
import warnings
from functools import partialmethod
from pathlib import Path
from typing import Any
from unittest.mock import patch
from urllib.parse import urlsplit

from filelock import FileLock

from boostbounds.errors import StudyError
from boostbounds.storage import load_json, replacing, save_json, sha256

ATTEMPTS = 5
TIMEOUTS_BEFORE_GIVING_UP = 3
UNKNOWN = 111


def download_once(
    identifier: int, cache: Path, server: str, timeout: float
) -> tuple[Path, dict[str, Any]]:
    """The cached ARFF file, and what OpenML says of it. A damaged entry is fetched again."""
    # Ids mean different data on different hosts, such as OpenML's test server.
    folder = cache / "openml" / str(urlsplit(server).hostname) / str(identifier)
    file, record = folder / "dataset.arff", folder / "about.json"
    if not _is_whole(file, record):
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock"):
            if not _is_whole(file, record):
                save_json(_with_retries(identifier, file, server, timeout), record)
    return file, load_json(record)


def _is_whole(file: Path, record: Path) -> bool:
    try:
        return load_json(record)["sha256"] == sha256(file)
    except (OSError, ValueError, KeyError):
        return False


def _with_retries(identifier: int, file: Path, server: str, timeout: float) -> dict[str, Any]:
    give_up = time.monotonic() + TIMEOUTS_BEFORE_GIVING_UP * timeout
    for attempt in range(ATTEMPTS):
        try:
            return _download(identifier, file, server, timeout)
        except StudyError:
            raise
        except Exception as error:  # a 503 page, for one, surfaces from the client as a KeyError
            cause = _explain(error, timeout)
            print(f"Attempt {attempt + 1}: {cause} ({error!r})")
        if attempt == ATTEMPTS - 1 or time.monotonic() > give_up:
            break
        time.sleep(min(timeout, 12) / 24 * 2**attempt)
    raise StudyError(
        f"OpenML id {identifier} could not be downloaded from {server}: {cause}. "
        "Check `openml_server` and the connection, then run again; or save the file and use `path`."
    )


def _download(identifier: int, file: Path, server: str, timeout: float) -> dict[str, Any]:
    import openml  # slow, and it makes folders in the home directory
    import requests

    def refuse_server_errors(response: requests.Response, **_: Any) -> None:
        if response.status_code >= 500:
            response.raise_for_status()

    # The client has no time-out, and would send the user's key to whatever server is set.
    guarded = partialmethod(
        requests.Session.request, timeout=timeout, hooks={"response": refuse_server_errors}
    )
    with (
        tempfile.TemporaryDirectory() as scratch_cache,
        patch.object(requests.Session, "request", guarded),
        patch.dict("os.environ", OPENML_SKIP_PARQUET="true"),  # its Parquet has no checksum
        patch.multiple(
            openml.config,
            server=server.rstrip("/"),
            apikey="",
            connection_n_retries=1,
            _root_cache_directory=Path(scratch_cache),
        ),
        warnings.catch_warnings(action="ignore"),
    ):
        try:
            dataset = openml.datasets.get_dataset(identifier, download_data=True)
        except openml.exceptions.OpenMLPrivateDatasetError as error:
            raise StudyError(
                f"OpenML id {identifier} is private. Download it with your account and use `path`."
            ) from error
        except openml.exceptions.OpenMLServerException as error:
            if error.code == UNKNOWN:
                raise StudyError(f"OpenML id {identifier} is unknown. Check `openml`.") from error
            raise
        description = next(Path(scratch_cache).rglob("description.xml")).read_bytes()
        if b"status>deactivated<" in description:
            raise StudyError(
                f"OpenML id {identifier} is deactivated, which usually marks faulty data. "
                "Use the id of an active version."
            )
        with replacing(file) as scratch:
            shutil.copyfile(str(dataset.data_file), scratch)
    ignored = [dataset.row_id_attribute or "", *(dataset.ignore_attribute or [])]
    return {
        "name": dataset.name,
        "target": dataset.default_target_attribute,
        "ignored": sorted(
            {name.strip('" ') for names in ignored for name in names.split(",")} - {""}
        ),
        "sha256": sha256(file),
    }


def _explain(error: Exception, timeout: float) -> str:
    kind, text = type(error).__name__, str(error)
    if kind == "OpenMLHashException":
        return "the file does not match its checksum"
    if "timed out" in text:
        return f"the server stalled for {timeout:g} s"
    if kind == "HTTPError":
        return f"the server answered HTTP {text[:3]}"
    if kind == "ChunkedEncodingError":
        return "the reply was truncated"
    if kind == "ConnectionError":
        return "the server cannot be reached"
    return f"the reply could not be used ({kind}: {text[:120]})"
