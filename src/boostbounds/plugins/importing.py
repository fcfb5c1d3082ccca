"""Import a user's modules from their source, and each plug-in's from its own folder."""

import pkgutil
import sys
from collections import defaultdict
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from boostbounds.plugins.watching import READ, is_the_users

_folders: list[Path] = []
"""The folders of the plug-ins, the preferred one first."""
_shelved: dict[Path, dict[str, ModuleType]] = defaultdict(dict)
"""Each folder's modules that are out of `sys.modules` while another folder is preferred."""


class TextLoader(SourceFileLoader):
    """A loader that always compiles the source, since cached bytecode is trusted by its date."""

    def get_code(self, fullname: str) -> CodeType:
        source = self.get_data(self.path)
        code = compile(source, self.path, "exec", dont_inherit=True)
        READ.note_source(fullname, source)
        return code


class _Finder:
    @staticmethod
    def find_spec(name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if path is None:
            here = [
                entry for entry in sys.path if Path(entry).absolute() in (*_folders, Path.cwd())
            ]
            path = [*(entry for entry in sys.path if entry not in here), *map(str, _folders), *here]
        spec = PathFinder.find_spec(name, path)
        if spec and type(spec.loader) is SourceFileLoader and is_the_users(str(spec.origin)):
            spec.loader = TextLoader(name, str(spec.origin))
        return spec


def import_from(folders: list[Path]) -> None:
    """Search these folders for modules too, after Python's own path."""
    _folders.extend(folder for folder in dict.fromkeys(folders) if folder not in _folders)
    if _Finder not in sys.meta_path:
        sys.meta_path.insert(sys.meta_path.index(PathFinder), _Finder)


def prefer(folder: Path) -> None:
    """Make this folder's module the one imported, where two plug-ins have modules of one name."""
    if folder not in _folders[1:]:
        return
    clashing = _clashes(*sorted(_folders))
    for name in [name for name in sys.modules if name.partition(".")[0] in clashing]:
        _shelved[_folders[0]][name] = sys.modules.pop(name)
    sys.modules.update(_shelved.pop(folder, {}))
    _folders.sort(key=lambda other: other != folder)


@cache
def _clashes(*folders: Path) -> set[str]:
    names = [module.name for folder in folders for module in pkgutil.iter_modules([str(folder)])]
    return {name for name in names if names.count(name) > 1}
