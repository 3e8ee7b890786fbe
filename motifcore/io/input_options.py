"""The options that all commands share for reading sequences and peaks."""

from dataclasses import dataclass, fields
from numbers import Integral

from ..errors import OptionError
from .text import Source

WHOLE = "whole"
MAX_SIZE = 1_000_000


@dataclass(frozen=True)
class InputOptions:
    """The keywords of `read_sequences`, but for the genome."""

    size: int | str | None = None
    top: int | None = None
    blacklist: Source | None = None
    coverage: Source | None = None
    weights: str | None = None
    soft_mask: bool = False

    def __post_init__(self) -> None:
        if self.size not in (None, WHOLE):
            wanted = f"{WHOLE} or a number from 1 to {MAX_SIZE:,}"
            self._require_count("size", wanted, MAX_SIZE)
        if self.top is not None:
            self._require_count("top", "a whole number of at least 1", 1 << 62)
        if self.weights not in (None, "header", "rank", "signal"):
            raise OptionError(f"--weights must be header, rank or signal, not {self.weights!r}")
        truth = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
        if (soft_mask := truth.get(str(self.soft_mask or False).lower())) is None:
            raise OptionError(f"--soft-mask must be true or false, not {self.soft_mask!r}")
        object.__setattr__(self, "soft_mask", soft_mask)

    def _require_count(self, name: str, wanted: str, maximum: int) -> None:
        """Text is parsed, as it comes from a flag or a sheet."""
        value = getattr(self, name)
        count = int(value) if isinstance(value, str) and value[:20].isdecimal() else value
        if not isinstance(count, Integral) or not 1 <= int(count) <= maximum:
            raise OptionError(f"--{name} must be {wanted}, not {value!r}")
        object.__setattr__(self, name, int(count))


INPUT_OPTIONS = ("genome", *(field.name for field in fields(InputOptions)))
