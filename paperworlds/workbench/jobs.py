from paperworlds.workbench.runner import Runner

JOBS = [(1, Runner().tend)]
