"""Everything that changes a league. Each change holds the league's lock, and ends by moving its season on."""
