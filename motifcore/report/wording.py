"""Numbers as a reader wants them."""

import math
from collections.abc import Sequence

NOTHING = "\N{EN DASH}"
LONGEST_LABEL = 40


def cell(value: object) -> str:
    if value is None or value == "" or (isinstance(value, float) and math.isnan(value)):
        return NOTHING
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int) or (isinstance(value, float) and 1000 <= abs(value) < 1e9):
        return f"{value:,.0f}"
    return f"{value:.4g}" if isinstance(value, float) else str(value)


def percent(share: float) -> str:
    """Only none is 0%, and only all is 100%."""
    if 0 < share < 0.0005 or 0.9995 <= share < 1:
        return "<0.1%" if share < 0.5 else ">99.9%"
    return f"{share:.1%}" if 0 < share < 0.095 or 0.995 <= share < 1 else f"{share:.0%}"


def from_log10(log10: float | None, missing: str = NOTHING) -> str:
    """A P- or E-value from its logarithm, which may lie far below the smallest float."""
    if log10 is None or not math.isfinite(log10):
        return missing
    if log10 >= -3:
        return f"{10**log10:.2g}" if log10 < 1.99 else f"{10**log10:,.0f}"
    exponent = math.floor(log10)
    mantissa, carry = f"{10 ** (log10 - exponent):.1e}".split("e")
    return f"{mantissa}e{exponent + int(carry)}"


def either(names: Sequence[str]) -> str:
    """A; A or B; A, B or C."""
    return " or ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def shortened(label: str) -> str:
    """Without its middle, since names often differ only at one end."""
    half = LONGEST_LABEL // 2
    return label if len(label) <= LONGEST_LABEL else f"{label[:half]}…{label[1 - half :]}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
