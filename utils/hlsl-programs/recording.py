"""DXC's words, kept so that a compiler can be held to them without DXC.

A line holds a seed, a digest of its program, and CASE:WORD,WORD... for each case that is not left
out. The digest shows when the generator has changed.
"""
import hashlib
import pathlib

from program import Program, Words

HEADER = "# DXC's results, written by `python3 utils/hlsl-programs record`.\n"


def digest(program: Program) -> str:
    return hashlib.sha256(program.source.encode()).hexdigest()[:8]


class Recording:
    def __init__(self, folder: pathlib.Path) -> None:
        self.path = folder / "dxc.txt"
        lines = self.path.read_text().splitlines(keepends=True) if self.path.exists() else []
        self.lines = {int(line.split()[0]): line for line in lines if line[0].isdigit()}

    @property
    def seeds(self) -> list[int]:
        return sorted(self.lines)

    def find(self, program: Program) -> Words | None:
        fields = self.lines.get(program.seed, "").split()
        if fields[1:2] != [digest(program)]:
            return None
        return {int(number): [int(word, 16) for word in words.split(",")]
                for number, words in (field.split(":") for field in fields[2:])}

    def add(self, program: Program, words: Words) -> None:
        """Appends at once, so that an interrupted run loses nothing."""
        cases = (f"{n}:{','.join(f'{word:x}' for word in words[n])}" for n in words)
        self.lines[program.seed] = " ".join([str(program.seed), digest(program), *cases]) + "\n"
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.path.open("a") as file:
            file.write(self.lines[program.seed])

    def compact(self) -> None:
        """Drops the lines that later ones have replaced."""
        if self.lines:
            self.path.write_text(HEADER + "".join(self.lines[seed] for seed in self.seeds))
