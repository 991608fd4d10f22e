"""Commands that move models to and from PyTorch."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from fairr_jax.cli import options
from fairr_jax.cli.train import ModuleChoice
from fairr_jax.errors import InputError

app = typer.Typer()
_Module = Annotated[ModuleChoice | None, typer.Option(help="Only this one.")]


@app.command()
def export(
    model: Annotated[
        Path, typer.Argument(help="`base`, or a model folder with the paper's layout.")
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Gets a folder for each module.")],
    module: _Module = None,
    checkpoint: options.Checkpoint = None,
) -> None:
    """Write Hugging Face folders that PyTorch loads."""
    from fairr_jax.reasoning.loading import model_folder
    from fairr_jax.runtime.model_folder import MODULES
    from fairr_jax.training.exchange import export_model

    export_model(model_folder(model), out, [module.value] if module else MODULES, checkpoint)


@app.command("import")
def import_(
    source: Annotated[
        str,
        typer.Argument(
            help="What `export` wrote; with --module, also one Hugging Face folder or hub name, "
            "or one of the authors' Lightning checkpoints."
        ),
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The model folder to make or add to.")],
    module: _Module = None,
    base: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The pretrained model behind a Lightning checkpoint."),
    ] = None,
) -> None:
    """Read Hugging Face folders or Lightning checkpoints into a model folder."""
    from fairr_jax.runtime.model_folder import MODULES, ModuleName
    from fairr_jax.training.exchange import import_model

    wanted: Sequence[ModuleName] = [module.value] if module else MODULES
    sources = {name: str(Path(source, name)) for name in wanted if Path(source, name).is_dir()}
    if not (module or Path(source).exists()):
        raise InputError(f"{source}: no such folder; a hub name needs --module")
    if not (sources or module):
        raise InputError(f"{source}: has no folder named after a module; say which with --module")
    import_model(sources or dict.fromkeys(wanted, source), out, base)
