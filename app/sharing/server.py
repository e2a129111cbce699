"""The page and its socket, behind the secret and the limits. It runs on the app's own loop."""

import asyncio
import logging
import socket
from base64 import b64encode
from collections import Counter, defaultdict
from contextlib import suppress
from functools import cache, partial
from hashlib import sha256
from hmac import compare_digest
from importlib import resources

from aiohttp import WSMsgType, web
from pydantic import ValidationError

from app.sharing import limits, messages
from app.sharing.address import Address, listen, reachable_at
from app.sharing.limits import Allowance
from app.sharing.room import Phone, Room

_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Server": "Skyrune",
}
_WRONG_LINK = "This link does not work. Ask your game master for the present one.\n"
_DEVICES = {"iPhone": "iPhone", "iPad": "iPad", "Android": "Android", "Macintosh": "Mac", "Windows": "PC"}
_REMEMBERED_DEVICES = 1000

# A stranger's bad request is no fault of ours, and must not be printed over the fight.
_SILENT = logging.Logger("sharing", logging.CRITICAL + 1)


@cache
def _page() -> tuple[str, str]:
    """The page in one piece, and a policy under which the browser loads and runs nothing else."""
    folder = resources.files("app.sharing") / "page"
    html, style, *scripts = (
        (folder / name).read_text(encoding="utf-8")
        for name in ("index.html", "page.css", "parts.js", "fight.js", "hero.js", "roll.js", "link.js")
    )
    script = "\n".join(scripts)
    hashes = [b64encode(sha256(each.encode()).digest()).decode() for each in (style, script)]
    policy = (
        f"default-src 'none'; style-src 'sha256-{hashes[0]}'; script-src 'sha256-{hashes[1]}'; "
        "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    html = html.replace("<style></style>", f"<style>{style}</style>")
    return html.replace("<script></script>", f"<script>{script}</script>"), policy


class _Door(web.Server):
    """It turns connections away before anything is read from them."""

    def __init__(self, server: "Server") -> None:
        super().__init__(server.handle, access_log=None, logger=_SILENT)
        self._devices: dict[web.RequestHandler, str] = {}
        self._deadlines: dict[web.RequestHandler, asyncio.TimerHandle] = {}
        self._rates = defaultdict[str, Allowance](
            partial(Allowance, limits.CONNECTIONS_A_SECOND, limits.CONNECTIONS_AT_ONCE)
        )

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        device = (transport.get_extra_info("peername") or ("",))[0]
        if len(self._rates) > _REMEMBERED_DEVICES:
            self._rates.clear()
        has_room = (
            len(self._devices) < limits.CONNECTIONS
            and Counter(self._devices.values())[device] < limits.CONNECTIONS_FROM_ONE_DEVICE
        )
        if self._rates[device].take() and has_room:
            self._devices[handler] = device
            self._deadlines[handler] = asyncio.get_running_loop().call_later(
                limits.GREETING_SECONDS, transport.abort
            )
        else:
            transport.abort()

    def admit(self, handler: web.RequestHandler) -> None:
        if deadline := self._deadlines.pop(handler, None):
            deadline.cancel()

    def connection_lost(self, handler: web.RequestHandler, exc: BaseException | None = None) -> None:
        super().connection_lost(handler, exc)
        self.admit(handler)
        self._devices.pop(handler, None)

    def drop_everyone(self) -> None:
        for handler in self.connections:
            if handler.transport:
                handler.transport.abort()


class Server:
    def __init__(self, room: Room, address: Address) -> None:
        """The port is taken at once, so that one in use is refused here. `run` serves it."""
        self.room, self._socket = room, listen(address)
        self.address = address._replace(port=self._socket.getsockname()[1])
        try:
            room.claims.serve_at(self.address.port)
        except BaseException:
            self._socket.close()
            raise
        self._door = _Door(self)
        self._listener: asyncio.Server | None = None
        self._stopped = asyncio.Event()

    def links(self) -> list[str]:
        return [f"http://{each}/{self.room.claims.secret}/" for each in reachable_at(self.address)]

    async def run(self) -> None:
        """Serve until stopped or cancelled."""
        try:
            if not self._stopped.is_set():
                loop = asyncio.get_running_loop()
                self._listener = await loop.create_server(self._door, sock=self._socket, start_serving=False)
                with self.room.following():
                    await self._listener.start_serving()
                    await self._stopped.wait()
        finally:
            self.stop()

    def stop(self) -> None:
        """The port is free when this returns."""
        self._stopped.set()
        (self._listener or self._socket).close()
        self._door.drop_everyone()

    def change_link(self) -> None:
        self.room.start_afresh()
        self._door.drop_everyone()

    async def handle(self, request: web.BaseRequest) -> web.StreamResponse:
        secret, _, rest = request.path.removeprefix("/").partition("/")
        if not self._is_ours(request):
            return _plain(403, "Open the link exactly as your game master shows it.\n")
        if not compare_digest(secret.encode(errors="replace"), self.room.claims.secret.encode()):
            return _plain(404, _WRONG_LINK)
        if request.method != "GET" or request.body_exists:
            return _plain(405, "Only the page is served here.\n")
        if rest == "live" and "Origin" in request.headers:
            return await self._converse(request)
        if rest:
            return _plain(404, _WRONG_LINK)
        html, policy = _page()
        # Some browsers do not count a socket as 'self'.
        policy += f"; connect-src 'self' ws://{request.host}"
        response = web.Response(
            text=html, content_type="text/html", headers=_HEADERS | {"Content-Security-Policy": policy}
        )
        response.force_close()
        return response

    def _is_ours(self, request: web.BaseRequest) -> bool:
        """Another site's page may neither use its own name for this server, nor call it from there."""
        local, machine = (request.get_extra_info("sockname") or ("",))[0], socket.gethostname().lower()
        ours = {
            str(self.address._replace(host=each))
            for each in (local, "localhost", machine, f"{machine}.local")
        }
        host = request.headers.get("Host", "").lower()
        named = host in ours or f"{host}:80" in ours
        return named and request.headers.get("Origin", f"http://{host}").lower() == f"http://{host}"

    async def _converse(self, request: web.BaseRequest) -> web.StreamResponse:
        live = web.WebSocketResponse(
            max_msg_size=limits.MESSAGE_BYTES,
            heartbeat=limits.HEARTBEAT_SECONDS,
            autoping=False,
            compress=False,
        )
        live.headers.update(_HEADERS)
        if not live.can_prepare(request):
            return _plain(400, "Only the page is served here.\n")
        await live.prepare(request)
        kind = next(
            (name for mark, name in _DEVICES.items() if mark in request.headers.get("User-Agent", "")), ""
        )
        phone = Phone(f"{kind} {request.remote}".strip())
        sending = asyncio.create_task(self._send(live, phone))
        try:
            await self._receive(live, phone, request.protocol)
        finally:
            sending.cancel()
            self.room.leave(phone)
            # A polite close would wait on a client that has just shown itself to be rude or gone.
            if request.transport:
                request.transport.abort()
        return live

    async def _receive(self, live: web.WebSocketResponse, phone: Phone, handler: web.RequestHandler) -> None:
        allowance, secret = (
            Allowance(limits.MESSAGES_A_SECOND, limits.MESSAGES_AT_ONCE),
            self.room.claims.secret,
        )
        async for frame in live:
            if not allowance.take() or self._stopped.is_set() or secret != self.room.claims.secret:
                return
            if frame.type is WSMsgType.PING:
                await live.pong(frame.data)
            elif frame.type is WSMsgType.TEXT:
                try:
                    message = messages.read(frame.data)
                except ValidationError:
                    return
                if isinstance(message, messages.Hello) == bool(phone.key):
                    return
                self._door.admit(handler)
                self.room.hear(phone, message)
            elif frame.type is not WSMsgType.PONG:
                return
            # However many messages came at once, a key gets its turn between them.
            await asyncio.sleep(0)

    async def _send(self, live: web.WebSocketResponse, phone: Phone) -> None:
        """A slow phone holds up this task alone, and skips to the newest view. Nothing queues for it."""
        with suppress(ConnectionError):
            while True:
                await live.send_str(await phone.news())


def _plain(status: int, text: str) -> web.Response:
    response = web.Response(status=status, text=text, headers=_HEADERS)
    response.force_close()
    return response
