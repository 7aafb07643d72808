"""Putting together what judges need, the same way for a live run and a re-grade."""

from typing import TYPE_CHECKING

from ...store.database import Store
from ..config.packs import Pack
from ..config.secrets import Secrets
from ..config.settings import Config
from ..judges.context import Context

if TYPE_CHECKING:
    from ..claude.session import Claude

OTHER_SCREENS = """
select distinct 'a screen of ' || app, screens.text
from (select max(id) as id, app from runs where app != ? and kind = 'run' and regrade_of is null group by app) as latest
join steps on run_id = latest.id
join results on step_id = steps.id
join screens on screens.tree = results.tree
limit 300
"""


def judging_context(
    config: Config, pack: Pack, store: Store, secrets: Secrets, platforms: dict[str, str], app: str, *, fresh: bool
) -> "tuple[Context, Claude | None]":
    others = [(name, text) for name, text in store.rows(OTHER_SCREENS, [app])]
    context, claude = Context(pack, platforms, ocr=config.ocr, shelf=store, other_screens=others), None
    # Both are slow to import, and most runs need neither.
    if config.model:
        from ..claude.session import Claude

        context.adviser = claude = Claude(config.model, store, secrets, fresh=fresh, app=app)
    if config.oracles:
        from ..judges.oracles import step_oracles

        context.oracles = step_oracles(config)
    return context, claude
