"""Replies from an OpenAI-compatible endpoint. The key is sent there, and kept nowhere."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter, Retry

from emodyn_core import demo
from emodyn_core.errors import EmodynError
from emodyn_core.explanations.prompts import Chat

_AT_ONCE = 4
_PASSING = (408, 429, 500, 502, 503, 504)
_ABOUT_THE_SENTENCE = ("content_filter", "content_policy", "context_length")


@dataclass(frozen=True)
class Endpoint:
    url: str
    model: str
    key: str = field(default="", repr=False)
    timeout: float = 60
    retries: int = 4
    backoff: float = 1

    def __post_init__(self) -> None:
        demo.forbid("Sending text to an endpoint")
        if not self.url.startswith(("http://", "https://")) or not self.host:
            raise EmodynError("Give the endpoint’s address, such as http://localhost:11434/v1.")
        if (address := urlsplit(self.url)).username or address.password or address.query:
            raise EmodynError(
                "An endpoint’s address is saved, so it may not hold a login or a “?”. "
                "Give the key apart from it."
            )

    @property
    def host(self) -> str:
        try:
            return urlsplit(self.url).hostname or ""
        except ValueError:
            return ""

    @property
    def notice(self) -> str:
        return f"The sentences will be sent to {self.host}."

    def replies(self, chats: list[Chat], _: list[int]) -> Iterator[tuple[int, str]]:
        """Each with its chat's number, as it arrives, so that a stalled one holds none back."""
        retry = Retry(
            self.retries,
            backoff_factor=self.backoff,
            allowed_methods=None,
            status_forcelist=_PASSING,
            raise_on_status=False,
        )
        pool = ThreadPoolExecutor(_AT_ONCE)
        with requests.Session() as session:
            session.mount("http://", adapter := HTTPAdapter(max_retries=retry))
            session.mount("https://", adapter)
            try:
                asked = {pool.submit(self._ask, session, chat): i for i, chat in enumerate(chats)}
                yield from ((asked[done], done.result()) for done in as_completed(asked))
            finally:
                pool.shutdown(cancel_futures=True)

    def _ask(self, session: requests.Session, chat: Chat) -> str:
        try:
            reply = session.post(
                self.url.rstrip("/").removesuffix("/chat/completions") + "/chat/completions",
                json={"model": self.model, "messages": chat, "temperature": 0},
                headers={"Authorization": f"Bearer {self.key.strip()}"} if self.key else {},
                timeout=self.timeout,
                allow_redirects=False,
            )
            if reply.status_code == 400 and any(c in reply.text for c in _ABOUT_THE_SENTENCE):
                return ""  # It would be refused again, so it fails and the run goes on.
            if reply.status_code != 200:
                raise self._stopped(f"answered {reply.status_code}. {_advice(reply.status_code)}")
            return str(reply.json()["choices"][0]["message"]["content"] or "")
        except (requests.JSONDecodeError, LookupError, TypeError):
            raise self._stopped("does not answer as a chat endpoint. Check its address.") from None
        except (requests.RequestException, UnicodeError):  # Its message could hold the key.
            raise self._stopped("cannot be reached, or took too long.") from None

    def _stopped(self, why: str) -> EmodynError:
        return EmodynError(f"{self.host} {why} The replies so far are kept: run it again to go on.")


def _advice(status: int) -> str:
    if status in _PASSING:
        return "It is busy, or your quota is spent."
    return "Check the key." if status in (401, 403) else "Check its address and the model’s name."
