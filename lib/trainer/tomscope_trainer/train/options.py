"""The options of TRL and PEFT that SFT and GRPO share."""

from typing import Any

from peft import LoraConfig

from tomscope_trainer.hardware import has_bfloat16, has_gpu
from tomscope_trainer.train.work import Work

# Sequences in one forward pass. A step's others follow, and their gradients are added up.
MOST_AT_ONCE = 8


def lora_options(work: Work) -> LoraConfig | None:
    rank = work["settings"]["loraRank"]
    if rank == 0:
        return None
    return LoraConfig(
        r=rank, lora_alpha=2 * rank, target_modules="all-linear", task_type="CAUSAL_LM"
    )


def trainer_options(work: Work, sequences_per_step: int) -> dict[str, Any]:
    settings, machine = work["settings"], work["machine"]
    share = sequences_per_step // machine["processes"]
    at_once = max(size for size in range(1, MOST_AT_ONCE + 1) if share % size == 0)
    return {
        "output_dir": work["folder"],
        "max_steps": settings["steps"],
        "per_device_train_batch_size": at_once,
        "gradient_accumulation_steps": share // at_once,
        "learning_rate": settings["learningRate"],
        "warmup_steps": min(5, settings["steps"] // 10),
        "seed": settings["seed"],
        "use_cpu": not has_gpu(),
        "bf16": has_bfloat16(),
        # It trades time for memory, and a CPU is short of time.
        "activation_checkpointing": has_gpu(),
        "dataloader_pin_memory": has_gpu(),
        "ddp_find_unused_parameters": False,
        # Padding to round lengths only pays with cuDNN's attention, which is switched off.
        "pad_to_multiple_of": None,
        "logging_steps": 1,
        # By default a loss that is not a number is logged as 0.
        "logging_nan_inf_filter": False,
        "save_strategy": "no",
        "report_to": "none",
        "disable_tqdm": True,
    }
