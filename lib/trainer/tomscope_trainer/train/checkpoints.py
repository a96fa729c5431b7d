"""Which checkpoints stay on disk. lib/server/training/weights.ts reads them."""

import json
import re
import shutil
from pathlib import Path

from transformers.trainer import OPTIMIZER_NAME

from tomscope_trainer.train.work import Work

TRAINED_FILE = "tomscope-training.json"
CHECKPOINT = re.compile(r"checkpoint-(\d+)")


def is_validated(work: Work, step: int) -> bool:
    return step % work["settings"]["validateEvery"] == 0 or step == work["settings"]["steps"]


def mark_as_whole(folder: Path, work: Work, step: int) -> None:
    (folder / TRAINED_FILE).write_text(json.dumps({**work["trained"], "step": step}))


def keep_checkpoint(work: Work, step: int) -> None:
    """Of the earlier ones only those stay that were validated, since one may be the best."""
    folder = Path(work["folder"])
    mark_as_whole(folder / f"checkpoint-{step}", work, step)
    for other in folder.iterdir():
        name = CHECKPOINT.fullmatch(other.name)
        if name is None or int(name[1]) == step:
            continue
        if is_validated(work, int(name[1])):
            # Twice the size of the trained weights, and only the latest checkpoint is resumed.
            (other / OPTIMIZER_NAME).unlink(missing_ok=True)
        else:
            shutil.rmtree(other)
