"""`drs-roles workflow`"""

import typer

from . import workflow_models

command = typer.Typer(help="The steps that project.yml runs.", no_args_is_help=True)
command.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})(
    workflow_models.train
)
