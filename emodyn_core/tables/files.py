"""From a path or an upload to the bytes of plain files, and from bytes to text."""

import glob
import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath

from emodyn_core import demo
from emodyn_core.errors import EmodynError

MAX_UNPACKED_BYTES = demo.MOST_UNPACKED_MB * 10**6 if demo.is_on() else 10**9
MAX_MEMBERS = 10_000
MAX_DEPTH = 3

_results: ContextVar[Path | None] = ContextVar("results", default=None)
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_WILDCARD = re.compile(r"[*?[]")
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19]")


@dataclass(frozen=True)
class File:
    """A file's name and contents, such as an upload or a member of an archive."""

    name: str
    data: bytes = field(repr=False)


Source = str | Path | File
Pick = Callable[[list[str]], list[str]]


def unpack(source: Source, *, pick: Pick | None = None) -> list[File]:
    """The plain files in a file, folder, glob, gzip or zip. A workbook counts as one plain file.

    `pick` is given the names in a zip or folder, and returns those to read.
    """
    unpacker = _Unpacker(pick or list)
    if isinstance(source, File):
        return list(unpacker.open(source))
    with _opening(source):
        return list(unpacker.open_path(Path(source).expanduser()))


def locate(source: str | Path, pick: Pick) -> dict[str, Path]:
    """The files that `unpack` would open, by the names that it gives them, without reading any."""
    with _opening(source):
        return _located(Path(source).expanduser(), pick)


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    """Meanwhile, a folder or glob passes over this subfolder, so no run reads its own results."""
    token = _results.set(folder.expanduser().resolve())
    try:
        yield
    finally:
        _results.reset(token)


def _located(path: Path, pick: Pick) -> dict[str, Path]:
    if path.is_dir():
        root, pattern = path, "**/*"
    elif path.exists() or not _WILDCARD.search(str(path)):
        path.stat()
        return {path.name: path}
    else:
        root = next(p for p in path.parents if p.is_dir() or not _WILDCARD.search(str(p)))
        pattern = str(path.relative_to(root))
    matched = (root / name for name in glob.iglob(pattern, root_dir=root, recursive=True))  # noqa: PTH207
    found = [
        p
        for each in matched
        for p in (each.rglob("*") if root != path and each.is_dir() else [each])
    ]
    names = sorted({p.relative_to(root).as_posix() for p in found if p.is_file()})
    if (out := _results.get()) and root.resolve() in out.parents:
        names = [name for name in names if not (root.resolve() / name).is_relative_to(out)]
    return {name: root / name for name in pick(_visible(str(path), names))}


@contextmanager
def _opening(source: str | Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        raise EmodynError(f"“{source}” does not exist. Check its name and folder.") from error
    except OSError as error:
        raise EmodynError(
            f"“{error.filename or source}” cannot be opened: {error.strerror}. "
            "Check that you may read it and that no other program has it open."
        ) from error


def decode(file: File, encoding: str | None = None) -> str:
    """A file's text without a byte-order mark: UTF-8, UTF-16 or Windows-1252, unless named."""
    if encoding:
        try:
            text = file.data.decode(encoding)
        except LookupError as error:
            raise EmodynError(
                f"The encoding “{encoding}” is unknown. Try utf-8, cp1250, cp1251 or shift_jis."
            ) from error
        except UnicodeError as error:
            raise EmodynError(
                f"“{file.name}” is not written in {encoding}. Name another encoding, or none."
            ) from error
    else:
        text = _decode_unnamed(file)
    start = text[:4096]
    if start.startswith("%PDF-") or len(_CONTROL_CHARACTER.findall(start)) > 2 + len(start) / 50:
        raise _not_text(file)
    return text.removeprefix("\ufeff")


def _decode_unnamed(file: File) -> str:
    import charset_normalizer

    fitting = charset_normalizer.from_bytes(file.data, cp_isolation=_ENCODINGS, threshold=10)
    if not fitting:
        raise _not_text(file)
    # With its own threshold and ranking, UTF-8 that is rich in symbols loses to Windows-1252.
    return str(max(fitting, key=lambda match: match.encoding == "utf_8"))


def require_size(name: str, size: int) -> None:
    """Refuse data that would pass the limit once unpacked."""
    if size > MAX_UNPACKED_BYTES:
        demo.forbid(f"Reading more than {demo.MOST_UNPACKED_MB} MB of unpacked data")
        raise EmodynError(
            f"“{name}” takes the data past the limit of {MAX_UNPACKED_BYTES / 1e9:g} GB once "
            "unpacked. Leave out the columns that you don't need, or split it into files for the "
            "command’s --scheduler."
        )


def _not_text(file: File) -> EmodynError:
    return EmodynError(
        f"“{file.name}” is a binary file, or text in an unusual encoding. "
        "Save it as CSV UTF-8, or name its encoding."
    )


def _visible(container: str, names: list[str]) -> list[str]:
    if not (visible := [name for name in names if not _is_hidden(name)]):
        raise EmodynError(f"“{container}” holds no files. Choose one that does.")
    return visible


def unzipped_name(name: str) -> str:
    return re.sub(r"(?i)\.gz(ip)?$", "", name)


def _is_hidden(name: str) -> bool:
    """Whether a path is something that a system or Excel leaves beside the real files."""
    parts = PurePosixPath(name.replace("\\", "/")).parts
    return any(
        part.startswith((".", "~$")) or part in ("__MACOSX", "Thumbs.db", "desktop.ini")
        for part in parts
    )


@dataclass
class _Unpacker:
    """Opens nested archives, and counts them against one set of limits."""

    pick: Pick
    size: int = 0
    members: int = 0

    def open_path(self, path: Path) -> Iterator[File]:
        for name, member in _located(path, partial(self._choose, str(path))).items():
            self._spend(name, member.stat().st_size)
            yield from self.open(File(name, member.read_bytes()))

    def open(self, file: File, depth: int = 0) -> Iterator[File]:
        try:
            if file.data.startswith(b"\x1f\x8b"):
                members = [self._gunzip(file)]
            elif file.data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
                with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
                    if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
                        self._spend(file.name, sum(i.file_size for i in archive.infolist()))
                        yield file
                        return
                    members = self._unzip(file.name, archive)
            else:
                yield file
                return
        except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError) as error:
            raise EmodynError(
                f"“{file.name}” is damaged or incomplete. Download or save it again."
            ) from error
        except RuntimeError as error:
            raise EmodynError(
                f"“{file.name}” has a password or an unusual compression. Unpack it first."
            ) from error
        if depth == MAX_DEPTH:
            raise EmodynError(
                f"“{file.name}” is an archive nested more than {MAX_DEPTH} deep. Unpack it first."
            )
        for member in members:
            yield from self.open(member, depth + 1)

    def _gunzip(self, file: File) -> File:
        # The size that a gzip states wraps at 4 GB and covers only its last part, so count.
        chunks = []
        with gzip.GzipFile(fileobj=io.BytesIO(file.data)) as stream:
            while chunk := stream.read(1 << 24):
                self._spend(file.name, len(chunk))
                chunks.append(chunk)
        return File(unzipped_name(file.name), b"".join(chunks))

    def _unzip(self, name: str, archive: zipfile.ZipFile) -> list[File]:
        inner = sorted(info.filename for info in archive.infolist() if not info.is_dir())
        chosen = [archive.getinfo(member) for member in self._choose(name, _visible(name, inner))]
        self._spend(name, sum(info.file_size for info in chosen))
        return [File(info.filename, archive.open(info).read(info.file_size + 1)) for info in chosen]

    def _choose(self, container: str, names: list[str]) -> list[str]:
        chosen = self.pick(names)
        self.members += len(chosen)
        if self.members > MAX_MEMBERS:
            raise EmodynError(
                f"“{container}” holds more than {MAX_MEMBERS:,} files. Combine them into fewer."
            )
        return chosen

    def _spend(self, name: str, size: int) -> None:
        self.size += size
        require_size(name, self.size)
