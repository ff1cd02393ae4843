"""Who may call the daemon, and how a refusal or a fault is reported."""

import hmac
import logging
import traceback

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from sidecat.errors import SidecatError

MOST_BODY_BYTES = 32 << 20
_LOOPBACK_NAMES = ("127.0.0.1", "localhost")
_EXTENSION_SCHEMES = ("chrome-extension://", "moz-extension://")
_TOO_LARGE = f"The body is larger than {MOST_BODY_BYTES >> 20} MiB."


def _refusal(status: int, message: str) -> web.Response:
    return web.json_response({"error": message}, status=status)


def guard(token: str, port: int) -> Middleware:
    hosts = {f"{name}:{port}" for name in _LOOPBACK_NAMES}
    authorization = f"Bearer {token}".encode()

    def objection(request: web.Request) -> web.Response | None:
        # A web page can point its own name at 127.0.0.1, but it cannot change the Host that its requests carry.
        if request.headers.get("Host", "").lower() not in hosts:
            return _refusal(403, f"The Host header must be 127.0.0.1:{port}.")
        origin = request.headers.get("Origin")
        if origin is not None and not origin.startswith(_EXTENSION_SCHEMES):
            return _refusal(403, "Web pages may not call Sidecat.")
        offered = request.headers.get("Authorization", "").encode(errors="replace")
        if request.path not in ("/", "/hello") and not hmac.compare_digest(offered, authorization):
            return _refusal(401, "Send the token from daemon.json as `Authorization: Bearer TOKEN`.")
        if (request.content_length or 0) > MOST_BODY_BYTES:
            return _refusal(413, _TOO_LARGE)
        return None

    @web.middleware
    async def guarded(request: web.Request, handler: Handler) -> web.StreamResponse:
        if (refusal := objection(request)) is not None:
            return refusal
        try:
            return await handler(request)
        except web.HTTPRequestEntityTooLarge:
            return _refusal(413, _TOO_LARGE)
        except web.HTTPException as error:
            return _refusal(error.status, f"{error.reason}: {request.method} {request.path}")
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError, web.RequestPayloadError) as error:
            return _refusal(400, f"The body is not a valid request: {error}")
        except SidecatError as error:
            return _refusal(422, str(error))
        except Exception as error:
            # An exception's message may quote a query, so the log gets only its type and place.
            logging.error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
            return _refusal(500, "Sidecat failed on this request. daemon.log in its data folder says where.")

    return guarded
