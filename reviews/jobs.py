from reviews.services.runner import Runner

# With nothing to do it only looks at its own memory, and seldom at the database.
JOBS = [(0.5, Runner().tend_reviews)]
