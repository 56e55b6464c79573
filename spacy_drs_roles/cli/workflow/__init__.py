"""`drs-roles workflow`"""

import typer

from . import data_steps, labeller_steps, language_steps, merger_steps, requirements, result_steps

command = typer.Typer(
    help="The steps that project.yml runs.\n\nExample: drs-roles workflow fetch -o assets/pmb",
    no_args_is_help=True,
)
command.command()(data_steps.fetch)
command.command()(requirements.check)
command.command()(data_steps.corpus)
command.command()(data_steps.seen)
command.command()(language_steps.translations)
command.command()(language_steps.carry_over)
# The extra arguments are overrides of the config, as in `spacy train`.
command.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})(
    labeller_steps.train
)
command.command()(labeller_steps.teach)
command.command()(labeller_steps.prune)
command.command()(labeller_steps.bundle)
command.command()(merger_steps.lexicon)
command.command()(merger_steps.fit_merger)
command.command()(result_steps.gains)
command.command()(result_steps.prose_scores)
command.command()(result_steps.table2)
command.command()(result_steps.synsets)
command.command()(result_steps.senses)
