"""Report a failure of a user's code in one line, with its file and line number."""

import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from boostbounds._utils.errors import StudyError
from boostbounds.plugins.importing import prefer
from boostbounds.plugins.watching import watched


class BadReturn(Exception):
    """A user's function returned something invalid. The message says what, and what is expected."""


@contextmanager
def calling(function: Callable[..., Any], unless: Any = ()) -> Iterator[None]:
    """Watch a call to a user's function, and turn its exceptions into a StudyError.

    Exceptions of the kind `unless` pass unchanged.
    """
    code = function.__code__
    prefer(Path(code.co_filename).parent)
    try:
        with watched():
            yield
    except unless:
        raise
    except (Exception, SystemExit) as error:
        place = last_place(error, code.co_filename, code.co_firstlineno)
        did = f"returned {error}" if isinstance(error, BadReturn) else f"raised {cause(error)}"
        raise StudyError(f"{place}: {function.__name__} {did}", general=True) from error


def last_place(error: BaseException, file: str, otherwise: int) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == file and frame.lineno]
    return place_of(file, lines[-1] if lines else otherwise)


def place_of(file: str, line: int) -> str:
    inside = Path(file).is_relative_to(Path.cwd())
    return f"{Path(file).relative_to(Path.cwd()) if inside else file}, line {line}"


def cause(error: BaseException) -> str:
    return f"{type(error).__name__}: {str(error)[:300]}"
