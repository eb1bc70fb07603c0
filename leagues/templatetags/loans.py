from typing import Any

from django import template

from leagues.models import Fixture
from leagues.queries.loans import paper_loans

register = template.Library()


@register.inclusion_tag("leagues/parts/loan.html")
def loan_note(fixture: Fixture) -> dict[str, Any]:
    """What may be borrowed if the fixture is played on paper."""
    loans = sorted(paper_loans(fixture), key=lambda loan: loan.fielded)
    if not loans:
        return {}
    return {"loan": loans[0], "rival": loans[1], "percent": fixture.season.circuit.gear_loan}
