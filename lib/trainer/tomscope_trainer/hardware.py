"""What this process computes on. For `--cpu`, the app hides every GPU from it."""

import platform
import subprocess

import torch
from transformers.utils.import_utils import is_triton_available

from tomscope_trainer.protocol import UserError


def has_gpu() -> bool:
    return torch.cuda.is_available()


def has_bfloat16() -> bool:
    """Only in hardware: emulated, it is slower than full precision."""
    if has_gpu():
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return torch.cpu._is_avx512_bf16_supported()


def describe_hardware(device: torch.device, processes: int) -> str:
    if device.type == "cuda":
        return f"{processes} × {torch.cuda.get_device_name(device)}"  # noqa: RUF001
    return f"CPU ({platform.machine()}), threads: {processes * torch.get_num_threads()}"


def require_gpus(processes: int, vllm: bool) -> None:
    gpus = torch.cuda.device_count() if has_gpu() else 0
    if 0 < gpus < processes:
        raise UserError(f"Each process needs a GPU, and this machine has {gpus}. Ask for fewer.")
    if vllm and gpus == 0:
        raise UserError("vLLM needs an NVIDIA GPU, and PyTorch finds none on this machine.")


def require_compiler() -> None:
    """On a GPU, TRL computes its loss with Triton, which builds a C module on first use."""
    if not (has_gpu() and is_triton_available()):
        return
    from triton.runtime import driver

    try:
        driver.active.get_current_device()
    except (RuntimeError, subprocess.CalledProcessError) as error:
        raise UserError(
            "Training on a GPU needs a C compiler and Python's headers. "
            "On Debian and Ubuntu, install the packages gcc and python3-dev."
        ) from error
