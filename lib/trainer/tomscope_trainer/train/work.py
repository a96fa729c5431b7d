"""What the app asks for, as lib/schema/training/training-work.ts describes it."""

from typing import TypedDict

from tomscope_trainer.prompts import Asked


class Settings(TypedDict):
    method: str
    strategy: str
    preset: str
    steps: int
    batch: int
    group: int
    learningRate: float
    loraRank: int
    temperature: float
    kl: float
    maxTokens: int
    seed: int
    validateEvery: int
    checkpointEvery: int


class Machine(TypedDict):
    processes: int
    vllm: bool


class Example(Asked):
    item: dict[str, object]
    completion: str


class Work(TypedDict):
    model: str
    folder: str
    checkpoint: str | None
    machine: Machine
    settings: Settings
    convention: str | None
    trained: dict[str, object]
    examples: list[Example]
    order: list[int]
    validation: list[Asked]
    validated: int
