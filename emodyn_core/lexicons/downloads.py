"""Fetch a lexicon from its maker. Nothing calls this but a user's click."""

from pathlib import PurePosixPath

import requests

from emodyn_core import __version__, demo
from emodyn_core.errors import EmodynError
from emodyn_core.lexicons.catalogue import Published
from emodyn_core.tables import File

MAX_DOWNLOAD_BYTES = 200_000_000
_TIMEOUT_SECONDS = 20

# NRC's server is reported to refuse the default User-Agent of `requests`.
_HEADERS = {"User-Agent": f"Mozilla/5.0 (compatible; emodyn/{__version__})", "Accept": "*/*"}


def download(lexicon: Published) -> File:
    """The maker's zip, as it is."""
    demo.forbid("Downloading")
    try:
        data = _fetch(lexicon)
    except requests.RequestException as error:
        raise _failed(lexicon, "the server could not be reached") from error
    if len(data) > MAX_DOWNLOAD_BYTES:
        raise _failed(lexicon, f"it is larger than {MAX_DOWNLOAD_BYTES // 10**6} MB")
    if not data.startswith(b"PK"):
        raise _failed(lexicon, "the server sent something other than a zip")
    return File(PurePosixPath(lexicon.download).name, data)


def _fetch(lexicon: Published) -> bytes:
    """The body, cut off soon after the limit."""
    url = lexicon.download
    with requests.get(url, headers=_HEADERS, timeout=_TIMEOUT_SECONDS, stream=True) as reply:
        if not reply.ok:
            raise _failed(lexicon, f"the server answered {reply.status_code}")
        data = bytearray()
        for chunk in reply.iter_content(1 << 20):
            data += chunk
            if len(data) > MAX_DOWNLOAD_BYTES:
                break
    return bytes(data)


def _failed(lexicon: Published, why: str) -> EmodynError:
    return EmodynError(
        f"{lexicon.name} was not downloaded, because {why}. "
        f"Get it in your browser from {lexicon.download} and upload it here."
    )
