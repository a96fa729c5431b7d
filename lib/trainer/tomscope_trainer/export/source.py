"""Finds the model to export and refuses it early, before its weights are downloaded."""

from dataclasses import dataclass
from pathlib import Path

from huggingface_hub import snapshot_download
from huggingface_hub.errors import (
    GatedRepoError,
    HfHubHTTPError,
    HFValidationError,
    LocalEntryNotFoundError,
    RepositoryNotFoundError,
)
from transformers import AutoTokenizer, PreTrainedConfig, PreTrainedTokenizerBase

from tomscope_trainer.protocol import UserError, first_line, progress

# Decoders of plain rotary attention, which the builder and Transformers.js both know.
ARCHITECTURES = ("LlamaForCausalLM", "MistralForCausalLM", "Qwen2ForCausalLM", "Qwen3ForCausalLM")
SETTINGS_FILES = ["*.json", "*.jinja", "merges.txt", "tokenizer.model"]
WEIGHT_FILES = "model*.safetensors"


@dataclass(frozen=True)
class Source:
    name: str
    """The Hub id, or a folder's own name. Never a path, since runs record it and get shared."""
    revision: str | None
    folder: Path
    tokenizer: PreTrainedTokenizerBase


def find_source(model: str) -> Source:
    is_local = Path(model).is_dir()
    folder = Path(model).resolve() if is_local else _download(model, SETTINGS_FILES)
    _require_known_architecture(model, folder)
    tokenizer = _load_chat_tokenizer(model, folder)

    # The Hub's cache names a snapshot's folder after its commit.
    revision = None if is_local else folder.name
    if not is_local:
        progress(f"Fetching the weights of {model}")
        _download(model, [WEIGHT_FILES], revision)
    if not any(folder.glob(WEIGHT_FILES)):
        raise UserError(f"{model} has no model.safetensors. Save its weights as safetensors.")
    return Source(folder.name if is_local else model, revision, folder, tokenizer)


def _download(model: str, patterns: list[str], revision: str | None = None) -> Path:
    try:
        return Path(snapshot_download(model, revision=revision, allow_patterns=patterns))
    except HFValidationError as error:
        raise UserError(f"{model} is neither a folder nor a model id like owner/name.") from error
    except GatedRepoError as error:
        raise UserError(
            f"{model} is gated. Accept its terms on Hugging Face, then set HF_TOKEN."
        ) from error
    except RepositoryNotFoundError as error:
        raise UserError(
            f"{model} is neither a folder nor a model on Hugging Face. "
            "Check the spelling, or set HF_TOKEN if it is private."
        ) from error
    except (LocalEntryNotFoundError, HfHubHTTPError) as error:
        raise UserError(
            f"Could not get {model} from Hugging Face ({first_line(error.__cause__ or error)}). "
            "Check the id and the network, or give a local folder."
        ) from error


def _require_known_architecture(model: str, folder: Path) -> None:
    if not (folder / "config.json").is_file():
        raise UserError(f"{model} has no config.json. Give a model saved by save_pretrained().")
    try:
        config, _ = PreTrainedConfig.get_config_dict(folder)
    except OSError as error:
        raise UserError(f"{model}: config.json is not valid JSON. Save the model again.") from error
    architecture = (config.get("architectures") or ["model of no named architecture"])[0]
    if architecture not in ARCHITECTURES:
        raise UserError(
            f"{model} is a {architecture}, which cannot be exported. "
            f"Choose one of these: {', '.join(ARCHITECTURES)}."
        )


def _load_chat_tokenizer(model: str, folder: Path) -> PreTrainedTokenizerBase:
    try:
        tokenizer: PreTrainedTokenizerBase = AutoTokenizer.from_pretrained(
            folder, trust_remote_code=False, padding_side="left"
        )
    except (OSError, ValueError) as error:
        raise UserError(
            f"{model} has no tokenizer that loads. Save one beside the weights."
        ) from error
    if not tokenizer.chat_template:
        raise UserError(f"{model} has no chat template. Export its instruct or chat version.")
    if tokenizer.pad_token is None:
        tokenizer.pad_token = tokenizer.eos_token
    return tokenizer
