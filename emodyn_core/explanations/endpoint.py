"""Replies from an OpenAI-compatible endpoint. The key is sent there, and kept nowhere."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import requests
from requests.adapters import HTTPAdapter, Retry

from emodyn_core.errors import EmodynError
from emodyn_core.explanations.prompts import Chat

_AT_ONCE = 4


@dataclass(frozen=True)
class Endpoint:
    url: str
    model: str
    key: str = field(default="", repr=False)
    timeout: float = 60
    retries: int = 4
    backoff: float = 1

    def __post_init__(self) -> None:
        if not self.url.startswith(("http://", "https://")) or not self.host:
            raise EmodynError("Give the endpoint’s address, such as http://localhost:11434/v1.")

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
        retry = Retry(
            self.retries,
            backoff_factor=self.backoff,
            allowed_methods=None,
            status_forcelist=(408, 429, 500, 502, 503, 504),
            raise_on_status=False,
        )
        pool = ThreadPoolExecutor(_AT_ONCE)
        with requests.Session() as session:
            session.mount(self.url, HTTPAdapter(max_retries=retry))
            try:
                yield from enumerate(pool.map(lambda chat: self._ask(session, chat), chats))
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
            if reply.status_code != 200:
                advice = (
                    "Check the key."
                    if reply.status_code in (401, 403)
                    else "Check its address and the model’s name."
                )
                raise self._stopped(f"answered {reply.status_code}. {advice}")
            return str(reply.json()["choices"][0]["message"]["content"] or "")
        except (requests.JSONDecodeError, LookupError, TypeError):
            raise self._stopped("does not answer as a chat endpoint. Check its address.") from None
        except (requests.RequestException, UnicodeError):  # Its message could hold the key.
            raise self._stopped("cannot be reached, or took too long.") from None

    def _stopped(self, why: str) -> EmodynError:
        return EmodynError(f"{self.host} {why} The replies so far are kept: run it again to go on.")
