"""Where `--init` finds each part."""

from pathlib import Path

from fairr_jax.runtime.model_folder import (
    ENTAILMENT,
    READERS,
    SHIPPED_MODEL,
    LayoutName,
    ModuleName,
    is_slots_part,
    load_config,
    named_model,
    stored_field,
)

NAMED = ("shipped", "english")


def initial_part(init: str | None, module: ModuleName, layout: LayoutName | None) -> Path | None:
    """The part that a module with this layout continues; with no layout, the model's own."""
    if not init:
        return None
    if module == "reader" and init in NAMED:
        return READERS["english" if init == "english" or layout == "paper" else "small"]
    if module in ("reader", ENTAILMENT) and stored_field(Path(init), "module") == module:
        return Path(init)
    part = (SHIPPED_MODEL if init in NAMED else named_model(init)) / module
    return SHIPPED_MODEL / module if is_slots_part(part) else part


def layout_of(part: Path | None, module: ModuleName) -> LayoutName | None:
    """None if there is no such part."""
    return load_config(part, module).layout if part and (part / "config.json").is_file() else None
