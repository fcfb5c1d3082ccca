"""Find the file behind a dataset: the user's own, a bundled copy, or a download."""

from dataclasses import dataclass
from pathlib import Path

from boostbounds.data.openml_cache import download_once
from boostbounds.errors import StudyError
from boostbounds.locations import BUNDLE
from boostbounds.settings import Dataset
from boostbounds.storage import load_json, sha256


@dataclass(frozen=True)
class Source:
    origin: str  # "file", "bundle" or "openml"
    file: str
    sha256: str
    target: str | None = None
    ignored: tuple[str, ...] = ()


def local_file(dataset: Dataset) -> Path | None:
    """The file to read, unless the dataset is drawn or downloaded."""
    if dataset.path:
        return Path(dataset.path).expanduser()
    entry = None if dataset.download else _bundle_entry(dataset)
    return BUNDLE / entry["file"] if entry else None


def locate(dataset: Dataset, cache: str, server: str, timeout: float) -> Source:
    file = local_file(dataset)
    if file is None:
        assert dataset.openml is not None
        file, about = download_once(dataset.openml, Path(cache).expanduser(), server, timeout)
        source = Source("openml", str(file), about["sha256"], about["target"], (*about["ignored"],))
    elif not file.is_file():
        raise StudyError(f"there is no file {str(file)!r}. Paths start from {Path.cwd()}.")
    elif entry := _bundle_entry(dataset):
        source = Source("bundle", str(file), sha256(file))
        if source.sha256 != entry["sha256"]:
            raise StudyError(f"the bundled file {file} is damaged. Restore it, or reinstall.")
    else:
        source = Source("file", str(file), sha256(file))
    if dataset.checksum and dataset.checksum.lower() != source.sha256:
        raise StudyError(
            f"its SHA-256 is {source.sha256}, not the pinned {dataset.checksum}. "
            "If the change is expected, update `checksum`."
        )
    return source


def _bundle_entry(dataset: Dataset) -> dict[str, str] | None:
    return load_json(BUNDLE / "index.json").get(str(dataset.openml or dataset.bundled))
