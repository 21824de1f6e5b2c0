"""What a researcher has loaded and chosen, kept on disk.

workspace.json              {"format": 1, "settings": {…}}
<shelf>/<id>/entry.json     {"format": 1, "name": …, "added": …, "files": […], "settings": {…}}
<shelf>/<id>/0, 1, …        the uploaded files, unchanged
"""

import json
import os
import secrets
import shutil
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from emodyn_core import demo
from emodyn_core.errors import EmodynError
from emodyn_core.tables import File
from emodyn_core.wording import free_name

FORMAT = 1
_WRITING = threading.RLock()


@dataclass(frozen=True)
class Record:
    """A JSON file of settings, replaced whole so that a crash leaves the old or the new."""

    path: Path

    @property
    def settings(self) -> dict[str, Any]:
        return self.read().get("settings", {})

    def update(self, settings: Mapping[str, Any]) -> None:
        with _WRITING:
            self.write(settings=self.settings | dict(settings))

    def forget(self, *names: str) -> None:
        with _WRITING:
            self.write(settings={k: v for k, v in self.settings.items() if k not in names})

    def read(self) -> dict[str, Any]:
        try:
            record = json.loads(self.path.read_bytes())
        except FileNotFoundError:
            return {}
        except (OSError, ValueError) as error:
            raise EmodynError(
                f"“{self.path}” cannot be read. Restore it from a backup, or move it away."
            ) from error
        if record.get("format", FORMAT) > FORMAT:
            raise EmodynError(f"“{self.path}” was saved by a newer emodyn. Update to open it.")
        return record

    def write(self, **fields: Any) -> None:
        with _WRITING, _saving(self.path.parent):
            text = json.dumps(self.read() | fields | {"format": FORMAT}, indent=1)
            draft = self.path.with_suffix(f".{os.getpid()}.draft")
            draft.touch(mode=0o600)
            with draft.open("w", encoding="utf-8") as stream:
                stream.write(text)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(self.path)


@dataclass(frozen=True)
class Entry(Record):
    """One upload. Its files never change, so an entry is a sound cache key."""

    @property
    def id(self) -> str:
        return self.path.parent.name

    @property
    def name(self) -> str:
        return self.read().get("name", "")

    @property
    def file_names(self) -> list[str]:
        return self.read().get("files", [])

    @property
    def files(self) -> list[File]:
        names = self.file_names
        try:
            return [File(n, self.path.with_name(str(i)).read_bytes()) for i, n in enumerate(names)]
        except OSError as error:
            raise EmodynError(f"A file of “{self.name}” is gone. Upload it again.") from error

    def delete(self) -> None:
        with _WRITING, _saving(self.path.parent):
            self.path.unlink(missing_ok=True)
            shutil.rmtree(self.path.parent)


@dataclass(frozen=True)
class Workspace(Record):
    @classmethod
    def at(cls, folder: str | Path | None = None) -> "Workspace":
        """In `folder`, else in EMODYN_WORKSPACE, else in the user's data folder."""
        folder = folder or os.environ.get("EMODYN_WORKSPACE") or user_data_path("emodyn", False)
        return cls(Path(folder).expanduser().resolve() / "workspace.json")

    @property
    def folder(self) -> Path:
        return self.path.parent

    def entries(self, shelf: str) -> dict[str, Entry]:
        """By id, the oldest first."""
        entries = (Entry(path) for path in (self.folder / shelf).glob("*/entry.json"))
        return {entry.id: entry for entry in sorted(entries, key=lambda e: e.read()["added"])}

    def current(self, shelf: str) -> Entry | None:
        """The entry chosen last, else the newest."""
        entries = self.entries(shelf)
        return entries.get(self.settings.get(shelf, "")) or next(reversed(entries.values()), None)

    def add(
        self, shelf: str, name: str, files: Sequence[File], settings: Mapping[str, Any] = {}
    ) -> Entry:
        """Keep files under a name of their own, and make them the shelf's current entry."""
        if demo.is_on():
            self._require_room(sum(len(file.data) for file in files))
        entry = Entry(self.folder / shelf / secrets.token_hex(8) / "entry.json")
        with _saving(self.folder), _saving(entry.path.parent):
            for number, file in enumerate(files):
                entry.path.with_name(str(number)).write_bytes(file.data)
        entry.write(
            name=self.free_name(shelf, name),
            added=datetime.now(UTC).isoformat(),
            files=[file.name for file in files],
            settings=dict(settings),
        )
        self.update({shelf: entry.id})
        return entry

    def copy(self, folder: Path) -> "Workspace":
        """Of one that is not in use. Files that are never changed in place are linked."""

        def copy_file(source: str, target: str) -> None:
            is_fixed = Path(source).name.isdigit() or source.endswith(".parquet")
            (os.link if is_fixed else shutil.copy2)(source, target)

        with _saving(folder):
            shutil.copytree(self.folder, folder, copy_function=copy_file, dirs_exist_ok=True)
        return Workspace.at(folder)

    def _require_room(self, size: int) -> None:
        used = sum(path.stat().st_size for path in self.folder.rglob("[0-9]*") if path.is_file())
        if used + size > demo.MOST_STORED_MB * 10**6:
            raise EmodynError(
                f"This demo keeps {demo.MOST_STORED_MB} MB for you. Delete a data set or a model."
            )

    def free_name(self, shelf: str, name: str) -> str:
        taken = {entry.name for entry in self.entries(shelf).values()}
        return free_name(name, taken.__contains__)


@contextmanager
def _saving(folder: Path) -> Iterator[None]:
    """Make the folder, for its owner alone, and turn a full or locked disk into a message."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise EmodynError(
            f"Nothing can be saved in “{folder}”: {error.strerror}. "
            "Free some space, or start emodyn with another --workspace."
        ) from error
