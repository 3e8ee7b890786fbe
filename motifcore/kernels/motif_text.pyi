from ..arrays import Floats

class LongLineError(ValueError): ...

def split_lines(
    text: str, longest: int, blanks: str = "", labels: bool = False, consensus: bool = False
) -> list[tuple[int, str, Floats | None]]: ...
