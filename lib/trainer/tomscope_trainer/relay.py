"""The line to the command that started this process (lib/server/python/relay.ts)."""

import json
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from typing import Any

from tomscope_trainer.protocol import UserError, advice_for, begin_work, first_line


def ask(name: str, body: object = None) -> Any:
    # Not urllib, which would send a request for this machine through the user's proxy.
    connection = HTTPConnection("127.0.0.1", int(os.environ["TOMSCOPE_RELAY_PORT"]))
    try:
        connection.request("POST", f"/{os.environ['TOMSCOPE_RELAY_KEY']}/{name}", json.dumps(body))
        response = connection.getresponse()
        reply = json.load(response)
    finally:
        connection.close()
    if response.status != 200:
        raise UserError(reply["message"])
    return reply


def _end_with_the_command() -> None:
    """This request is never answered, so it ends when the command does, however that dies."""
    with suppress(OSError, HTTPException):
        ask("wait")
    os._exit(1)


def run_relayed(main: Callable[[], None]) -> None:
    begin_work()
    threading.Thread(target=_end_with_the_command, daemon=True).start()
    try:
        main()
    except Exception as error:
        advice = advice_for(error)
        ask("failure", advice or f"Python failed with {type(error).__name__}: {first_line(error)}")
        if advice is None:
            raise
        raise SystemExit(1) from error
