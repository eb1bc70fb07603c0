"""Works a review out in a process of its own."""

from core.idle_process import IdleProcess, do_work
from reviews.maths.analysis import Analysis, Report, Work

# Below every computer player, since a match waits for those, and above the balance lab, since a person waits for this.
NICENESS = 14


def start_reviewing(work: Work) -> IdleProcess[Report]:
    return IdleProcess(__name__, work, Report, Report(), NICENESS)


if __name__ == "__main__":
    do_work(Work, lambda work: Analysis(work).reports())
