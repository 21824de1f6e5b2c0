"""The demo's gate. Anyone may enter, as a visitor with an allowance."""

import secrets
from dataclasses import dataclass

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from emodyn_core import demo
from emodyn_core.errors import EmodynError
from pages.common.demo import visitors
from pages.common.visits import (
    adding,
    cookie_header,
    hang_up,
    is_own_origin,
    is_page,
    without_origin,
)

_SPENT = f"You have sent this demo its limit of {demo.MOST_SENT_MB} MB. Install emodyn to go on."


@dataclass
class DemoGate:
    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        visit = HTTPConnection(scope)
        cookie = visit.cookies.get(visitors.COOKIE)
        if refusal := _refusal(visit, cookie):
            is_socket = scope["type"] == "websocket"
            reply = WebSocketClose() if is_socket else PlainTextResponse(refusal, 403)
            return await reply(scope, receive, send)
        if not cookie and is_page(visit):
            send = _giving(visit, cookie := secrets.token_urlsafe(32), send)
        with visitors.visiting(cookie):
            return await self.app(without_origin(scope), _metered(cookie, receive, send), send)


def _refusal(visit: HTTPConnection, cookie: str | None) -> str | None:
    if not is_own_origin(visit):
        return "The demo answers only its own pages."
    return _SPENT if _has_overspent(cookie) else None


def _has_overspent(cookie: str | None) -> bool:
    visitor = visitors.ALL.present.get(cookie)
    return visitor is not None and visitor.bytes_sent > demo.MOST_SENT_MB * 1e6


def _metered(cookie: str | None, receive: Receive, send: Send) -> Receive:
    """Uploads, answers and typing all count. Past the allowance, the connection ends."""

    async def receive_counted() -> Message:
        message = await receive()
        size = len(message.get("body") or message.get("bytes") or message.get("text") or "")
        try:
            if size:
                visitors.ALL.admit(cookie).bytes_sent += size
            is_allowed = not _has_overspent(cookie)
        except EmodynError:  # Their page may still run, to say why they are not admitted.
            is_allowed = "body" not in message
        if is_allowed:
            return message
        if message["type"] != "websocket.receive":
            return {"type": "http.disconnect"} if "body" in message else message
        return await hang_up(send)

    return receive_counted


def _giving(visit: HTTPConnection, cookie: str, send: Send) -> Send:
    """The reply is not stored, or a proxy could give two people one cookie."""
    header = cookie_header(visit, visitors.COOKIE, cookie)
    return adding(send, {"set-cookie": header, "cache-control": "no-store"})
