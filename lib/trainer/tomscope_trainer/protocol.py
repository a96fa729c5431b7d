"""How a command talks to the app that started it (lib/server/python/run-module.ts)."""

import json
import sys
from collections.abc import Callable
from contextlib import redirect_stdout


class UserError(Exception):
    """A failure that the user can act on. Its message is one line and is shown as it is."""


def progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__


def reply_with(command: Callable[[], object]) -> None:
    """Print one JSON object, {"result": ...} or {"error": "..."}, and nothing else on stdout."""
    reply: dict[str, object]
    try:
        with redirect_stdout(sys.stderr):
            reply = {"result": command()}
    except UserError as error:
        reply = {"error": str(error)}
    print(json.dumps(reply))
