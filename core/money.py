"""Money in words."""


def dollars(amount: int) -> str:
    return f"−${-amount:,}" if amount < 0 else f"${amount:,}"


def signed_dollars(amount: int) -> str:
    return ("+" if amount > 0 else "") + dollars(amount)
