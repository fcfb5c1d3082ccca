"""Read the lines of a text file, and name the line of any byte that cannot be decoded."""

import io
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from boostbounds._utils.errors import StudyError
from boostbounds.data import limits

CHUNK_CHARACTERS = 1 << 20
UNDECODED = re.compile("[\0\udc80-\udcff]")
ENCODING_ADVICE = "Set `encoding`: cp1252 for most files from Windows, or utf-16 or utf-16-le."


def read_lines(file: Path, encoding: str, skip: int = 0) -> Iterator[tuple[int, str]]:
    """Each line with its number. Wrong bytes are left to `check_decoded`: comments may hold any."""
    lines = chain.from_iterable(map(io.StringIO, read_chunks(file, encoding, skip)))
    return enumerate(lines, skip + 1)


def read_chunks(file: Path, encoding: str, skip: int = 0) -> Iterator[str]:
    """The text after `skip` lines, in pieces that end where a line ends."""
    try:
        with file.open(encoding=encoding, errors="surrogateescape") as text:
            n_lines = 0
            while chunk := text.read(CHUNK_CHARACTERS):
                begun = len(chunk) - chunk.rfind("\n")
                rest = text.readline(limits.LONGEST_LINE)
                if begun + len(rest) > limits.LONGEST_LINE:
                    number = n_lines + chunk.count("\n") + 1
                    raise StudyError(
                        f"line {number} has over {limits.LONGEST_LINE:,} characters, which is the "
                        "limit. Save the table with one row to a line, or with fewer columns."
                    )
                chunk = (chunk if n_lines else chunk.removeprefix("\ufeff")) + rest
                to_skip, n_lines = max(skip - n_lines, 0), n_lines + chunk.count("\n")
                if n_lines >= skip:
                    yield chunk.split("\n", to_skip)[-1]
    except UnicodeError as error:
        raise StudyError(f"{file.name} is not {encoding} text. {ENCODING_ADVICE}") from error
    except LookupError as error:
        raise StudyError(f"{encoding!r} is no known `encoding`. {ENCODING_ADVICE}") from error


def check_decoded(number: int, line: str, encoding: str) -> str:
    if ("\0" in line or not line.isascii()) and UNDECODED.search(line):
        raise StudyError(
            f"line {number} is not {encoding} text. {ENCODING_ADVICE}",
            encoding="utf-16" if "\0" in line else "cp1252",
        )
    return line
