"""Writes the benchmark's traces as one Inspect log. Usage: inspect_log.py TRACES LOG"""

import json
import sys
from pathlib import Path

from inspect_ai.log import EvalConfig, EvalDataset, EvalLog, EvalSample, EvalSpec, write_eval_log
from inspect_ai.model import ChatMessageAssistant, ChatMessageUser, ModelOutput
from inspect_ai.scorer import Score


def sample_of(number: int, row: dict[str, str]) -> EvalSample:
    prompt = f"{row['story']}\n{row['question']}"
    return EvalSample(
        id=number,
        epoch=1,
        input=prompt,
        target=row["answer"],
        messages=[ChatMessageUser(content=prompt), ChatMessageAssistant(content=row["output"])],
        output=ModelOutput.from_content(row["model"], row["output"]),
        scores={"match": Score(value="C")},
    )


rows = [json.loads(line) for line in Path(sys.argv[1]).read_text().splitlines()]
spec = EvalSpec(
    created="2027-01-01T00:00:00+00:00",
    task="bench",
    dataset=EvalDataset(samples=len(rows)),
    model="mockllm/model",
    config=EvalConfig(),
)
samples = [sample_of(number, row) for number, row in enumerate(rows, start=1)]
write_eval_log(EvalLog(status="success", eval=spec, samples=samples), sys.argv[2])
