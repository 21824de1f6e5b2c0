"""Who may reach the server.

Until a workspace is shared, anyone on this computer may, and nobody else. Afterwards only the
researcher key counts, since a tunnel or a proxy looks local. Annotators' links reach only their
own routes, and never a Streamlit session.
"""

import re
import secrets
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

import streamlit as st
from starlette.requests import HTTPConnection
from starlette.responses import FileResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from emodyn_core import demo
from emodyn_core.sharing import Sharing, public_url
from emodyn_core.site import SITE
from emodyn_core.studies.people import share_if_linked
from pages.common.state import workspace
from pages.common.visits import (
    adding,
    cookie_header,
    hang_up,
    is_own_origin,
    is_page,
    without_origin,
)

_OPEN_TO_ALL = re.compile(
    r"/join/[^/]+(/exchange|/withdraw|/)?|/open/[^/]+(/join|/)?|/labelling/[\w.]+|/_stcore/health"
)
_YEAR = 365 * 24 * 3600


def sharing() -> Sharing:
    return Sharing.of(workspace())


def share_from_this_browser() -> None:
    """Call this before making any link."""
    access = sharing()
    if access.key is None and not demo.is_on():
        access.turn_on(st.context.cookies.get(access.cookie_name))
        _print_way_in()


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


def announce() -> None:
    """Turn sharing on where others can reach the server, and print the way in."""
    share_if_linked(workspace())
    if not is_loopback(st.get_option("server.address")) or public_url():
        sharing().turn_on()
    _print_way_in()


def _print_way_in() -> None:
    url = own_url()
    if key := sharing().key:
        lead, url = "emodyn is shared. Keep this researcher link to yourself:", f"{url}/?key={key}"
    else:
        lead = "emodyn is running, on this computer only:"
    print(f"\n  {lead}\n\n  {url}\n", flush=True)


def own_url() -> str:
    host = st.get_option("server.address")
    if host in (None, "", "0.0.0.0", "::"):
        host = "localhost"
    return (
        public_url()
        or f"http://{f'[{host}]' if ':' in host else host}:{st.get_option('server.port')}"
    )


@dataclass
class Gate:
    """Stands before every request, so that no page or file depends on a check of its own."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        visit, access = HTTPConnection(scope), sharing()
        if scope["type"] == "websocket":
            return await self._session(visit, access, receive, send)
        if _OPEN_TO_ALL.fullmatch(scope["path"]) and (access.key or _is_local(visit)):
            return await self.app(scope, receive, send)
        if access.key and "key" in visit.query_params:
            return await _sign_in(visit, access)(scope, receive, send)
        if not _is_researcher(visit, access):
            return await _refusal(access)(scope, receive, send)
        return await self.app(scope, receive, _marking(visit, access, send))

    async def _session(
        self, visit: HTTPConnection, access: Sharing, receive: Receive, send: Send
    ) -> None:
        if not _is_researcher(visit, access):
            return await WebSocketClose()(visit.scope, receive, send)

        async def receive_while_allowed() -> Message:
            """A session that began before the sharing ends with it."""
            message = await receive()
            if message["type"] == "websocket.receive" and not _is_researcher(visit, access):
                return await hang_up(send)
            return message

        return await self.app(without_origin(visit.scope), receive_while_allowed, send)


def _sign_in(visit: HTTPConnection, access: Sharing) -> Response:
    """The whole link may be pasted in place of the key."""
    key = visit.query_params["key"].rpartition("key=")[2].strip()
    if not access.accepts(key):
        return RedirectResponse("/#wrong-key", 303)
    return RedirectResponse("/", 303, {"set-cookie": _cookie(visit, access, key)})


def _marking(visit: HTTPConnection, access: Sharing, send: Send) -> Send:
    """Each local browser gets a mark, by which the one that first shares is known."""
    headers = {"x-frame-options": "SAMEORIGIN"}
    if is_page(visit) and access.cookie_name not in visit.cookies:
        headers["set-cookie"] = _cookie(visit, access, secrets.token_urlsafe(32))
    return adding(send, headers)


def _is_researcher(visit: HTTPConnection, access: Sharing) -> bool:
    if not is_own_origin(visit):
        return False
    return (
        access.accepts(visit.cookies.get(access.cookie_name, ""))
        if access.key
        else _is_local(visit)
    )


def _is_local(visit: HTTPConnection) -> bool:
    """The name counts too: any web page can point its own name at this machine."""
    try:
        name = urlsplit(f"//{visit.headers.get('host', '')}").hostname
    except ValueError:
        return False
    return is_loopback(name) and visit.client is not None and is_loopback(visit.client.host)


def _cookie(visit: HTTPConnection, access: Sharing, secret: str) -> str:
    return cookie_header(visit, access.cookie_name, secret, _YEAR)


def _refusal(access: Sharing) -> Response:
    if access.key is None:
        return PlainTextResponse("emodyn answers only on this computer.", 403)
    return FileResponse(
        SITE / "pages/common/labelling/sign_in.html", 403, {"cache-control": "no-store"}
    )
