from ..arrays import Codes, Column, Ints

AMBIGUOUS: int
BLANK: int
FOREIGN: int

def split_fasta(
    text: bytes | Codes, table: Column
) -> tuple[Codes, bytes, Ints, int, int, int, bool]: ...
def spell(codes: Codes) -> Codes: ...
def join_fasta(names: bytes, letters: Codes, lengths: Ints) -> Codes: ...
