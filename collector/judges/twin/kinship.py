"""One problem is one finding: gathering a step's disagreements under their causes."""

from collections.abc import Sequence

from ...screens.items import peers
from ...screens.layout import row_of
from ...screens.text import normal
from .comparison import Comparison
from .consequences import follows
from .disagreement import Disagreement

RANK = {"one_sided": 0, "order": 1, "wording": 2, "value": 3}  # the likelier cause first
MOST_CAUSES = 50
MANY_ROWS = 3  # twice as many, where the tree does not say that they are rows


def problems(comparison: Comparison, found: Sequence[Disagreement], *, acted: bool) -> list[Disagreement]:
    """The disagreements that are causes, each with what follows from it in `also`."""
    if len(found) < 2:
        return list(found)
    left, right = comparison.views
    if acted and left.unmoved != right.unmoved:
        return [Disagreement("no_effect", ([], []), also=list(found))]
    if _on_other_screens(comparison, found):
        return [Disagreement("other_screen", ([], []), also=list(found))]
    causes: list[Disagreement] = []
    for each in sorted(_by_column(_by_form(found)), key=lambda d: (RANK.get(d.sort, len(RANK)), _is_slight(d))):
        cause = next((cause for cause in causes[:MOST_CAUSES] if follows(each, cause, comparison)), None)
        if cause:
            cause.also += [each, *each.also]
        else:
            causes.append(each)
    return causes


def _by_form(found: Sequence[Disagreement]) -> list[Disagreement]:
    """Several entries that are blank on one side only are a form that was cleared there, or kept on the other."""
    fields = [each for each in found if each.sort == "value" and each.items[0][0].kind == "field"]
    pickers = [each for each in fields if each.items[0][0].element.role == "select"]  # one that is reset is not blank
    for side in (0, 1):
        blank = [each for each in fields if not each.values[side]]
        if blank and len({*blank, *pickers}) > 1:
            reset = [each for each in found if each.sort == "choice" or each.values[side] in ("unchecked", "disabled")]
            sums = [each for each in found if pickers and each.sort == "value" and each not in fields]
            first, *rest = entries = dict.fromkeys(blank + pickers + reset + sums)
            first.also = rest
            return [each for each in found if each is first or each not in entries]
    return list(found)


def _by_column(found: Sequence[Disagreement]) -> list[Disagreement]:
    """The same thing wrong in many rows of a list, as a broken filter or price rule gives, is one problem."""
    columns: list[list[Disagreement]] = []
    for each in found:
        alike = (c for c in columns[-12:] if c[0].sort == each.sort and peers(c[0].everything[0], each.everything[0]))
        if column := next(alike, None):
            column.append(each)
        else:
            columns.append([each])
    kept = []
    for first, *rest in columns:
        if len(rest) + 1 >= (MANY_ROWS if row_of(first.everything[0].element) else 2 * MANY_ROWS):
            first.also, rest = first.also + rest, []
        kept += [first, *rest]
    return kept


def _on_other_screens(comparison: Comparison, found: Sequence[Disagreement]) -> bool:
    views, pairs = comparison.views, comparison.alignment.pairs
    equal = sum(a.key == b.key and a.element.zone == "app" for a, b in pairs if a.kind == "text")
    texts = min(sum(item.kind == "text" and item.element.zone == "app" for item in view.items) for view in views)
    if equal < texts / 4 and sum(len(d.everything) for d in found if d.sort != "value") >= 6:
        return True
    if len({any(item.in_dialog for item in view.items) for view in views}) > 1 and len(found) > 2:
        return True
    # The same layout, about something other than what was tapped.
    renamed = [d for d in found if d.sort == "wording"]
    opened = any(normal(text) == d.items[n][0].key for d in renamed for n in (0, 1) for text in views[n].tapped)
    heading = next((item for item in comparison.alignment.left if item.in_dialog and item.kind == "text"), None)
    facts = sum(d.sort in ("value", "wording") and not d.items[0][0].tappable for d in found)
    other_record = facts > 2 and any(d.items[0][0] is heading for d in found if d.sort in ("value", "wording"))
    return len(found) > 2 and (other_record or (opened and not any(view.in_place for view in views)))


def _is_slight(disagreement: Disagreement) -> bool:
    """A lone icon or badge, which is more often an effect than a cause."""
    items = disagreement.everything
    return disagreement.sort == "one_sided" and all(i.kind == "icon" or i.key.isdigit() for i in items)
