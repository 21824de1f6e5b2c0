"""The researcher key. It exists from the moment that a workspace is first shared."""

import hashlib
import hmac
import os
import secrets
from dataclasses import dataclass
from urllib.parse import urlsplit

from emodyn_core.errors import EmodynError
from emodyn_core.workspace import Record, Workspace

_SHORTEST_KEY = 20


@dataclass(frozen=True)
class Sharing(Record):
    @classmethod
    def of(cls, workspace: Workspace) -> "Sharing":
        return cls(workspace.folder / "access.json")

    @property
    def key(self) -> str | None:
        """EMODYN_RESEARCHER_KEY serves hosts that don't keep their disk."""
        fixed = os.environ.get("EMODYN_RESEARCHER_KEY")
        if fixed and len(fixed) < _SHORTEST_KEY:
            raise EmodynError(f"EMODYN_RESEARCHER_KEY needs at least {_SHORTEST_KEY} characters.")
        return fixed or self.settings.get("key")

    @property
    def cookie_name(self) -> str:
        """Browsers share cookies between ports, so each workspace has its own."""
        return f"emodyn_{_digest(str(self.path))[:12]}"

    def turn_on(self, browser: str | None = None) -> str:
        """The key. If this makes it, the browser with that cookie stays signed in."""
        if (key := self.key) is None:
            key = secrets.token_urlsafe(32)
            self.update({"key": key, "browser": browser and _digest(browser)})
        return key

    def accepts(self, secret: str) -> bool:
        """The key, or the mark of the browser that made it. Another key ends that mark too."""
        key, stored = self.key, self.settings
        known = (key and _digest(key), key == stored.get("key") and stored.get("browser"))
        return any(digest and hmac.compare_digest(digest, _digest(secret)) for digest in known)


def checked_url(url: str) -> str:
    """A server's address, without a closing slash."""
    try:
        parts = urlsplit(url.strip())
        is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_sound = False
    if not is_sound or parts.path.strip("/") or parts.query:
        raise EmodynError(
            f"“{url}” is not a server’s address. Start with http:// or https://, "
            "and end with the host’s name or port."
        )
    return f"{parts.scheme}://{parts.netloc}"


def public_url() -> str | None:
    url = os.environ.get("EMODYN_PUBLIC_URL")
    return checked_url(url) if url else None


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
