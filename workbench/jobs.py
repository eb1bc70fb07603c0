from workbench.services.runner import Runner

_runner = Runner()


def tend_the_lab() -> None:
    _runner.tend()


JOBS = [(1, tend_the_lab)]
