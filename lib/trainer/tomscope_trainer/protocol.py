"""How a command talks to the app that started it (lib/server/python/run-module.ts)."""

import gc
import json
import re
import sys
from collections.abc import Callable
from contextlib import redirect_stdout

# Each library has an error of its own for these, and most are a plain RuntimeError.
SHORTAGES = {
    r"CUDA.*out of memory|CUBLAS_STATUS_ALLOC_FAILED": (
        "The GPU ran out of memory. Stop whatever else uses it, "
        "or try LoRA, a smaller model, a smaller batch or fewer tokens."
    ),
    r"MemoryError|can't allocate memory": (
        "Memory ran out. Try LoRA, a smaller model, a smaller batch or fewer tokens."
    ),
    r"No space left on device|PytorchStreamWriter failed|unexpected pos \d+ vs": (
        "The weights could not be written. Make room on the disk, then try again."
    ),
}


class UserError(Exception):
    """A failure that the user can act on. Its message is one line and is shown as it is."""


def begin_work() -> None:
    """What the imports made is never garbage, so it is left out of every later search."""
    gc.freeze()
    gc.enable()


def progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__


def advice_for(error: Exception) -> str | None:
    """`None` for a failure that is not the user's to mend."""
    if isinstance(error, UserError):
        return str(error)
    text = f"{type(error).__name__}: {error}"
    return next((advice for sign, advice in SHORTAGES.items() if re.search(sign, text)), None)


def reply_with(command: Callable[[], object]) -> None:
    """Print one JSON object, {"result": ...} or {"error": "..."}, and nothing else on stdout."""
    begin_work()
    reply: dict[str, object]
    try:
        with redirect_stdout(sys.stderr):
            reply = {"result": command()}
    except Exception as error:
        if (advice := advice_for(error)) is None:
            raise
        reply = {"error": advice}
    print(json.dumps(reply))
