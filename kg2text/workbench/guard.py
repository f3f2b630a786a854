"""Only this machine's browser, on the page that was printed, may ask anything."""

from secrets import compare_digest

from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp

HOST, PAGE = "127.0.0.1", "/page/"
_MOST_BYTES = 1 << 29  # An earlier export is the largest thing that is sent.
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",  # The address holds the token.
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def refusal(status: int, message: str) -> Response:
    return JSONResponse({"error": message}, status)


class Guard(BaseHTTPMiddleware):
    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        super().__init__(app)
        self._token, self._hosts = token.encode(), {f"{HOST}:{port}", f"localhost:{port}"}

    async def dispatch(self, request: Request, call_next: RequestResponseEndpoint) -> Response:
        response = self._refusal(request) or await call_next(request)
        response.headers.update(_HEADERS)
        return response

    def _refusal(self, request: Request) -> Response | None:
        # Another site's name may be made to lead here, and its page may send requests.
        host, headers = request.headers.get("host", "").lower(), request.headers
        if host not in self._hosts or headers.get("origin", f"http://{host}") != f"http://{host}":
            return refusal(403, "only the workbench's own page may ask")
        token = headers.get("authorization", "").removeprefix("Bearer ") or request.query_params.get("token", "")
        is_code = request.scope["path"].startswith(PAGE)  # The page's scripts and styles hold no data.
        if not (is_code or compare_digest(token.encode(), self._token)):
            return refusal(401, "open the address that kg2text serve printed, with its token")
        if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > _MOST_BYTES:
            return refusal(413, f"a request must give its length, which may be up to {_MOST_BYTES >> 20} MiB")
        return None
