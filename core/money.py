"""Money in words."""


def dollars(amount: int) -> str:
    return f"−${-amount:,}" if amount < 0 else f"${amount:,}"
