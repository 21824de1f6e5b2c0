"""Who may reach the server."""

from dataclasses import dataclass

from starlette.datastructures import URL, Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

LOCAL_NAMES = {"localhost", "127.0.0.1", "::1"}


@dataclass
class Gate:
    """Answer only to local host names, and only to our own pages.

    Otherwise any web page could reach the data by pointing its own name at this machine. Streamlit
    would also look up this machine's public address to judge a foreign origin.
    """

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self.app
        if scope["type"] != "lifespan" and not _is_local(Headers(scope=scope)):
            refusal = PlainTextResponse("emodyn answers only on this computer.", 403)
            answer = refusal if scope["type"] == "http" else WebSocketClose()
        await answer(scope, receive, send)


def _is_local(headers: Headers) -> bool:
    host = headers.get("host", "")
    try:
        origin = URL(headers.get("origin", f"//{host}")).netloc
        return origin == host and URL(f"//{host}").hostname in LOCAL_NAMES
    except ValueError:
        return False
