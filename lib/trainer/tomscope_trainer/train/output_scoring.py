"""Keeps the tokens of prompts out of the output layer, as TRL does only on a GPU."""

from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch


@contextmanager
def scoring_only_outputs() -> Iterator[None]:
    # In this module of TRL the name chooses the positions to score, and not the kernel.
    with patch("trl.trainer.utils._use_triton", new=lambda _device: True):
        yield
