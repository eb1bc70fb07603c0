from workbench.services.runner import Runner

JOBS = [(1, Runner().tend)]
