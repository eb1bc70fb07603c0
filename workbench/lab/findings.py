"""What a trial's totals mean, in numbers and in plain words."""

from typing import Literal

from msgspec import Struct

from games.balance import BLUE
from workbench.lab.counting import Estimate
from workbench.lab.plan import Entry

# `noise` is a difference that chance explains. `untouched` means that the very same games were played.
Verdict = Literal["stronger", "weaker", "noise", "untouched", "added", "removed", "favoured", "unfavoured", "even", ""]
VERDICTS = {
    "stronger": "Stronger",
    "weaker": "Weaker",
    "noise": "Only noise",
    "untouched": "Not affected",
    "added": "New",
    "removed": "Cannot be bought",
    "favoured": "Has the advantage",
    "unfavoured": "At a disadvantage",
    "even": "Even, within noise",
    "": "",
}


class Finding(Struct, frozen=True):
    entry: Entry
    # Each share has its own 95% interval. The shift's is widened for the number of comparisons.
    before: Estimate | None
    after: Estimate | None
    shift: Estimate | None
    verdict: Verdict

    @property
    def verdict_text(self) -> str:
        return VERDICTS[self.verdict]

    @property
    def stands_out(self) -> bool:
        return self.verdict not in ("noise", "untouched", "even", "")

    @property
    def latest(self) -> Estimate | None:
        return self.after or self.before


class Report(Struct, frozen=True):
    findings: list[Finding]
    # Whether anything stands clear of the noise.
    found: bool
    summary: list[str]


def report_on(entries: list[Entry], finished: bool) -> Report:
    """An unfinished trial gets no verdicts, since stopping when the figures look good would make noise look real."""
    compared = any(entry.touched or entry.detail_after is not None for entry in entries)
    paired = [entry for entry in entries if entry.touched and entry.points.pairs]
    timed = next((entry for entry in paired if entry.key == BLUE), None)
    comparisons = len(paired) + bool(timed) if compared else len(entries)
    findings = [_finding(entry, compared, comparisons, finished) for entry in entries]
    if not finished:
        return Report(findings, False, [])
    if not compared:
        found = any(finding.stands_out for finding in findings)
        return Report(findings, found, [_standing(finding) for finding in findings])
    news = [sentence for finding in findings if (sentence := _news(finding))]
    if timed and timed.rounds.estimate(comparisons).excludes(0):
        was, now = (score.rounds / score.games for score in (timed.before, timed.after))
        news.append(f"Games get {'longer' if now > was else 'shorter'}: from {was:.1f} rounds to {now:.1f} on average.")
    noise = [finding.shift for finding in findings if finding.verdict == "noise" and finding.shift]
    return Report(findings, bool(news), news + _the_rest(bool(news), noise))


def percent(share: float) -> str:
    return f"{share:.0%}"


def _finding(entry: Entry, compared: bool, comparisons: int, finished: bool) -> Finding:
    before, after = (score.share() if score.games else None for score in (entry.before, entry.after))
    shift = entry.points.estimate(comparisons) if entry.touched and entry.points.pairs else None
    verdict: Verdict
    if not finished:
        verdict = ""
    elif not compared:
        share = entry.before.share(comparisons)
        verdict = "even" if not share.excludes(0.5) else "favoured" if share.value > 0.5 else "unfavoured"
    elif not (before and after):
        verdict = "added" if after else "removed"
    elif not shift:
        verdict = "untouched"
    else:
        verdict = "noise" if not shift.excludes(0) else "stronger" if shift.value > 0 else "weaker"
    return Finding(entry, before, after, shift, verdict)


def _range(share: Estimate) -> str:
    return f"{percent(share.value)} of its games (likely {percent(share.low)} to {percent(share.high)})"


def _standing(finding: Finding) -> str:
    assert finding.before
    meaning = {"favoured": "a real advantage", "unfavoured": "a real disadvantage"}
    return (
        f"{finding.entry.label} won {_range(finding.before)}: "
        f"{meaning.get(finding.verdict, 'any lean from even is only noise')}."
    )


def _news(finding: Finding) -> str:
    label, before, after = finding.entry.label, finding.before, finding.after
    if finding.verdict in ("stronger", "weaker") and before and after:
        return f"{label}: {finding.verdict}, from {percent(before.value)} of games won to {percent(after.value)}."
    if finding.verdict == "added" and after:
        return f"{label}: new, and won {_range(after)}."
    if finding.verdict == "removed":
        return f"{label}: a new team can no longer buy it."
    return ""


def _the_rest(news: bool, noise: list[Estimate]) -> list[str]:
    if not noise:
        return [] if news else ["No difference: the old and new tables gave the very same games."]
    hidden = min(max(max(-shift.low, shift.high) for shift in noise), 1)
    opening = "Every other change in win rate" if news else "No difference found. Every change in win rate"
    return [f"{opening} is only noise. A real change of up to {hidden * 100:.0f} points could hide in this few games."]
