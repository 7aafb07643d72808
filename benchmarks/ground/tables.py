"""Printing scores."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from statistics import median

from .scoring import Scored
from .verdicts import DEFECT_VERDICTS, SOUND_VERDICTS, Score


def print_table(heading: str, rows: Mapping[str, Mapping[str, object]]) -> None:
    columns = list(next(iter(rows.values())))
    width = max(map(len, [heading, *rows]))
    print(f"\n{heading:{width}}  " + "  ".join(f"{column:>6}" for column in columns))
    for name, row in rows.items():
        print(f"{name:{width}}  " + "  ".join(f"{row[column]!s:>{max(6, len(column))}}" for column in columns))


def defect_row(scores: Sequence[Score]) -> dict[str, object]:
    trials = [one for one in scores if one.truth.defects]
    verdicts = Counter(verdict for one in trials for verdict in one.verdicts)
    found = [one for one in trials if set(one.verdicts) <= {"caught", "review"}]
    each = sum(one.findings for one in found) / sum(len(one.verdicts) for one in found) if found else 0
    doubles = [one for one in trials if one.truth.kind == "two defects"]
    return {
        "defects": verdicts.total(),
        **{verdict: verdicts[verdict] for verdict in DEFECT_VERDICTS},
        "alarm elsewhere": sum(one.astray for one in found),
        "findings each": f"{each:.2f}",
        "two in one": f"{sum(one.merged for one in doubles)}/{len(doubles)}",
    }


def sound_row(scores: Sequence[Score]) -> dict[str, object]:
    sound = [one for one in scores if one.truth.kind == "sound"]
    verdicts = Counter(one.verdicts[0] for one in sound)
    differing = [one for one in scores if one.truth.kind == "differs"]
    return {
        "steps": len(sound),
        **{verdict: verdicts[verdict] for verdict in SOUND_VERDICTS},
        "review after triage": sum(one.still_in_review for one in sound),
        "true differences seen": f"{sum(one.right for one in differing)}/{len(differing)}",
    }


def print_scores(results: Sequence[Scored], *, totals: bool) -> None:
    everything = [one for scored in results for one in scored.scores]
    by_app = {} if totals else {scored.name: scored.scores for scored in results}
    by_kind = defaultdict(list)
    for one in sorted(everything, key=lambda one: one.truth.kind):
        if one.truth.defects and not totals:
            star = " *" if all(defect.pixels_only for defect in one.truth.defects) and len(one.verdicts) == 1 else ""
            by_kind[one.truth.kind + star].append(one)
    if by_kind:
        print_table("By kind (* pixels only)", {kind: defect_row(scores) for kind, scores in by_kind.items()})
    groups = by_app | {"total": everything}
    print_table("Defects", {name: defect_row(scores) for name, scores in groups.items()})
    print_table("Sound steps", {name: sound_row(scores) for name, scores in groups.items()})
    passes = {"first": "a walked pair, first time", "second": "second time", "mutated": "a pair with a defect"}
    times = {words: [s for scored in results for s in getattr(scored, name)] for name, words in passes.items()}
    said = [f"{words} {median(seconds) * 1000:.0f} ms" for words, seconds in times.items() if seconds]
    print(f"\nMedian CPU to judge: {'; '.join(said)}.")


def print_wrong(name: str, one: Score) -> None:
    about = one.truth.differs or "; ".join(defect.note for defect in one.truth.defects)
    remark = " (in one finding)" if one.merged else " (alarm elsewhere)" if one.astray else ""
    print(f"{' + '.join(one.verdicts)}{remark}: {name}: {one.truth.id}  {about}")
    for difference in one.news:
        print(f"    {difference.kind}: {difference.title}")
    for check in one.step.checks:
        if check.status == "blocked" and all(difference.kind != "review" for difference in check.differences):
            print(f"    blocked ({check.reason}): {check.detail}")
