"""One dataset from OpenML: its description by the `openml` package, and the file that it names.

The file is streamed here, since the package would hold it in memory, with no time-out.
"""

import hashlib
import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import requests

from boostbounds._utils.errors import StudyError
from boostbounds._utils.storage import replacing
from boostbounds.data import openml_attempts as attempts
from boostbounds.data.openml_attempts import Fault, Refusal, Server
from boostbounds.data.openml_calls import ask

REFUSALS = {
    111: "is unknown. Check `openml`.",
    112: "is private. Download it with your account and use `path`.",
}
ADVICE = "`openml_server`; or save the file and use `path`"


@dataclass(frozen=True)
class Description:
    name: str
    targets: list[str]
    ignored: list[str]
    status: str | None
    arff_url: str
    arff_md5: str | None
    parquet_url: str | None


def download(
    identifier: int, folder: Path, address: str, timeout: float
) -> tuple[Path, Description]:
    """Save the ARFF file in `folder`, or the Parquet file if the server refuses that one."""
    subject = f"OpenML id {identifier}"
    server = Server(address, timeout, subject, REFUSALS, ADVICE, "`openml_timeout`")
    about = description(identifier, server, folder)
    file = folder / "dataset.arff"
    try:
        server.retry(partial(_save, about.arff_url, about.arff_md5, file))
    except StudyError as failure:
        # The file stays in the cache, so a transient failure must not decide its format.
        if not (isinstance(failure.__cause__, Refusal) and about.parquet_url):
            raise
        file = folder / "dataset.parquet"
        server.retry(partial(_save, about.parquet_url, None, file))
    return file, about


def description(identifier: int, server: Server, folder: Path | None = None) -> Description:
    """What the server says of a dataset. A deactivated one is refused."""
    about = ask(server, partial(_describe, identifier), folder)
    if about.status == "deactivated":
        raise StudyError(
            f"{server.subject} is deactivated, which usually marks faulty data. "
            "Use the id of an active version."
        )
    return about


def _describe(identifier: int, openml: Any) -> Description:
    cache = Path(openml.config.get_cache_directory())
    dataset = openml.datasets.get_dataset(identifier)
    # The package shows the status and the Parquet file's address only in its copy of the reply.
    reply = ElementTree.parse(next(cache.rglob("description.xml")))
    return Description(
        dataset.name,
        _listed(dataset.default_target_attribute),
        sorted({*_listed(dataset.row_id_attribute), *_listed(dataset.ignore_attribute)}),
        reply.findtext("{*}status"),
        dataset.url,
        dataset.md5_checksum,
        reply.findtext("{*}parquet_url"),
    )


def _listed(names: str | list[str] | None) -> list[str]:
    return [names] if isinstance(names, str) else list(names or ())


def _save(url: str, md5: str | None, file: Path, seconds: float) -> None:
    with replacing(file) as scratch:
        try:
            with requests.get(url, stream=True, timeout=seconds) as reply:
                _check_status(reply)
                digest = _stream(reply, scratch)
        except requests.RequestException as error:
            raise attempts.connection_fault(error, seconds) from error
        if file.suffix == ".parquet":
            _check_is_parquet(scratch)
            # OpenML gives no checksum, but its store tags a file of one part with the MD5.
            tag = re.fullmatch(r'"([0-9a-f]{32})"', reply.headers.get("ETag", ""))
            md5 = tag[1] if tag else None
        if md5 and md5.lower() != digest:
            raise Fault("the file does not match its checksum")


def _check_status(reply: requests.Response) -> None:
    if reply.status_code == requests.codes.ok:
        return
    error = re.search(r"<oml:code>(\d+)<.*?<oml:message>(.*?)<", reply.text, re.S)
    if error:
        raise attempts.openml_fault(int(error[1]), error[2])
    raise attempts.http_fault(reply.status_code)


def _stream(reply: requests.Response, file: Path) -> str:
    """Write the reply's body, and return its MD5."""
    digest = hashlib.md5(usedforsecurity=False)
    with file.open("wb") as saved:
        for block in reply.iter_content(2**16):
            saved.write(block)
            digest.update(block)
    return digest.hexdigest()


def _check_is_parquet(file: Path) -> None:
    from pyarrow import ArrowInvalid, parquet  # slow to import

    try:
        parquet.read_metadata(file)
    except (ArrowInvalid, OSError) as error:
        raise Fault("the reply is not a whole Parquet file") from error
