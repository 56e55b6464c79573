"""`drs-roles workflow`"""

import typer

from . import data as workflow_data
from . import merger as workflow_merger
from . import models as workflow_models
from . import tables as workflow_tables

command = typer.Typer(
    help="The steps that project.yml runs.\n\nExample: drs-roles workflow fetch -o assets/pmb",
    no_args_is_help=True,
)
command.command()(workflow_data.fetch)
command.command()(workflow_data.corpus)
# The extra arguments are overrides of the config, as in `spacy train`.
command.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})(
    workflow_models.train
)
command.command()(workflow_models.teach)
command.command()(workflow_models.pool)
command.command()(workflow_models.bundle)
command.command()(workflow_merger.lexicon)
command.command()(workflow_merger.fit_merger)
command.command()(workflow_tables.gains)
command.command()(workflow_tables.table2)
command.command()(workflow_tables.synsets)
