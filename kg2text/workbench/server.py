"""The workbench's addresses, and the server that answers at them."""

import json
import os
import socket
from collections.abc import Callable
from pathlib import Path
from secrets import token_urlsafe
from types import FrameType
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from kg2text.common.errors import InputError
from kg2text.describing.output.edits import State
from kg2text.describing.output.printing import Form
from kg2text.workbench.files import ConflictError, version_of
from kg2text.workbench.guard import HOST, PAGE, Guard, refusal
from kg2text.workbench.progress import Progress, SupersededError
from kg2text.workbench.reviewing import Query, Review
from kg2text.workbench.session import Record, Session
from kg2text.workbench.writing import Desk

_FOLDER = Path(__file__).with_name("page")


class Given:
    """A request's fields, each of the type that is asked for."""

    def __init__(self, fields: Any) -> None:
        self._fields = fields if isinstance(fields, dict) else {}

    def __call__(self, name: str, kind: Any = str) -> Any:
        value = self._fields.get(name)
        if not isinstance(value, kind) or (
            isinstance(value, list) and not all(isinstance(each, str) for each in value)
        ):
            raise InputError(f"the request lacks {name}, or it is of the wrong type")
        return value

    def choice(self, name: str, among: Any) -> Any:
        if self(name) not in list(among):
            raise InputError(f"{name} must be one of {', '.join(among)}")
        return among(self(name))

    @property
    def of_class(self) -> str | None:
        return self("class", str | None)

    @property
    def query(self) -> Query:
        return Query(*(self(name, str | None) or "" for name in Query._fields))


Answer = Callable[[Given], Record | str]


def _route(path: str, answer: Answer, method: str = "POST") -> Route:
    async def respond(request: Request) -> Response:
        try:
            fields = json.loads(await request.body()) if method == "POST" else dict(request.query_params)
        except (ValueError, RecursionError):
            return refusal(400, "the request is not JSON")
        try:
            result = await run_in_threadpool(answer, Given(fields))
        except SupersededError:
            result = {"superseded": True}
        except InputError as error:
            return refusal(409 if isinstance(error, ConflictError) else 400, str(error))
        except OSError as error:
            return refusal(500, f"{error.filename}: {error.strerror}")
        if isinstance(result, str):
            return Response(result.encode(errors="backslashreplace"), media_type="text/plain")
        return Response(json.dumps(result), media_type="application/json")

    return Route(f"/api/{path}", respond, methods=[method])


def _save(session: Session, text: str, seen: str) -> Record:
    session.saved(text)  # `describe` must be able to read whatever is saved.
    session.lexicon.save(text, seen)
    return {"version": version_of(text)}


def _routes(session: Session) -> list[BaseRoute]:
    desk, review = Desk(session), Review(session)
    posted: dict[str, Answer] = {
        "paragraphs": lambda given: session.first_paragraphs(given.of_class),
        "open": lambda given: desk.open(given("text"), given.of_class),
        "preview": lambda given: desk.preview(
            given("text"), given.of_class, given("index", int | None), given("sentences", list | None)
        ),
        "check": lambda given: desk.check(given("text"), given.of_class),
        "start": lambda given: desk.start(given("text"), given.of_class),
        "request": lambda given: desk.request(given("text"), given.of_class, given("language")),
        "answer": lambda given: desk.answer(given("text"), given.of_class, given("index", int | None), given("reply")),
        "confirm": lambda given: desk.confirm(given("text"), given("index", int), given("path"), given("unit")),
        "save": lambda given: _save(session, given("text"), given("seen")),
        "review": lambda given: review.page(given.of_class, given.query, given("start", int)),
        "edit": lambda given: review.edit(
            given.of_class, given("key"), given("id"), given.choice("state", State), given("text"), given("seen")
        ),
        "approve": lambda given: review.approve_all(given.of_class, given("key"), given.query, given("count", int)),
        "export": lambda given: session.export(
            given.of_class,
            given.choice("form", Form),
            given("strict", bool),
            given("max_chars", int | None),
            given("earlier", str | None),
        ),
    }
    return [
        Route("/", lambda _: FileResponse(_FOLDER / "index.html")),
        Mount(PAGE.rstrip("/"), StaticFiles(directory=_FOLDER)),
        _route("describe", lambda given: session.about(given("about")), "GET"),
        _route("overview", lambda _: session.overview(), "GET"),
        _route("classes", lambda _: session.classes(), "GET"),
        _route("progress", lambda _: {"running": session.progress.records()}, "GET"),
        *(_route(path, answer) for path, answer in posted.items()),
    ]


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, progress: Progress) -> None:
        super().__init__(config)
        self._progress = progress

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """It would otherwise wait for a long check to end."""
        self._progress.end_all()
        super().handle_exit(sig, frame)


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        raise InputError(
            f"port {port} cannot be used: {os.strerror(error.errno or 0)}; --port 0 takes a free one"
        ) from None


def serve(session: Session, listener: socket.socket, announce: Callable[[str], None]) -> None:
    """Until the process is interrupted."""
    token, port = token_urlsafe(24), listener.getsockname()[1]
    app = Starlette(routes=_routes(session), middleware=[Middleware(Guard, token=token, port=port)])
    announce(f"http://{HOST}:{port}/?token={token}")
    config = uvicorn.Config(app, log_level="error", lifespan="off", proxy_headers=False, timeout_graceful_shutdown=1)
    _Server(config, session.progress).run([listener])
