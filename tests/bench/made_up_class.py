"""Writes a made-up class of Ataxx agents with planted copies, and prints the copies as JSON.

An agent has a design, which decides its moves, and a style, which decides its text. Independent
students draw both by lot from small menus, so they often share a helper or a way to play.
"""

import json
import random
import sys
from dataclasses import dataclass, replace
from pathlib import Path

INDEPENDENT = 30
EARLIER = 6

BOARDS = [
    """def {read}({text}):
    {cells} = {{}}
    for {y}, {row} in enumerate({text}.split()[0].split("/")):
        {x} = 0
        for {c} in {row}:
            if {c}.isdigit():
                for _ in range(int({c})):
                    {cells}[{x}, 6 - {y}] = "."
                    {x} += 1
            else:
                {cells}[{x}, 6 - {y}] = {c}
                {x} += 1
    return {cells}
""",
    """def {read}({text}):
    {row} = "".join("." * int({c}) if {c} in "1234567" else {c} for {c} in {text}.split(" ")[0])
    return {{({x}, {y}): {row}[(6 - {y}) * 8 + {x}] for {x} in range(7) for {y} in range(7)}}
""",
    """def {read}({text}):
    {text} = {text}[: {text}.index(" ")].replace("/", "")
    for {c} in range(1, 8):
        {text} = {text}.replace(str({c}), {c} * ".")
    {cells} = dict()
    for {x} in range(49):
        {cells}[({x} % 7, 6 - {x} // 7)] = {text}[{x}]
    return {cells}
""",
    """def {read}({text}):
    {cells} = {{({x}, {y}): "." for {y} in range(7) for {x} in range(7)}}
    {x}, {y} = 0, 6
    for {c} in {text}.partition(" ")[0]:
        if {c} == "/":
            {x}, {y} = 0, {y} - 1
        elif {c} in "xo-":
            {cells}[{x}, {y}] = {c}
            {x} = {x} + 1
        else:
            {x} = {x} + int({c})
    return {cells}
""",
]
COUNTS = [
    """def {count}({cells}, {x}, {y}, {c}):
    {n} = 0
    for {i} in (-1, 0, 1):
        for {j} in (-1, 0, 1):
            if ({i} or {j}) and {cells}.get(({x} + {i}, {y} + {j})) == {c}:
                {n} += 1
    return {n}
""",
    """def {count}({cells}, {x}, {y}, {c}):
    return sum(1 for ({i}, {j}), {n} in {cells}.items()
               if {n} == {c} and max(abs({i} - {x}), abs({j} - {y})) == 1)
""",
    """def {count}({cells}, {x}, {y}, {c}):
    {row} = []
    for {i} in range(max(0, {x} - 1), min(7, {x} + 2)):
        for {j} in range(max(0, {y} - 1), min(7, {y} + 2)):
            if ({i}, {j}) != ({x}, {y}):
                {row}.append({cells}[{i}, {j}])
    return {row}.count({c})
""",
    """def {count}({cells}, {x}, {y}, {c}):
    {row} = [({x} + {n} // 3 - 1, {y} + {n} % 3 - 1) for {n} in range(9) if {n} != 4]
    return len([{i} for {i} in {row} if {i} in {cells} and {cells}[{i}] == {c}])
""",
]
SQUARES = [
    """    {x}, {y} = ord({move}[-2]) - 97, int({move}[-1]) - 1
    {i}, {j} = ord({move}[0]) - 97, int({move}[1]) - 1
""",
    """    {i} = "abcdefg".index({move}[0])
    {j} = "1234567".index({move}[1])
    {x} = "abcdefg".index({move}[len({move}) - 2])
    {y} = "1234567".index({move}[len({move}) - 1])
""",
    """    {row} = [ord({c}) % 16 - 1 for {c} in {move}]
    ({i}, {j}), ({x}, {y}) = {row}[:2], {row}[-2:]
""",
]
CHOICES = [
    """    return max({moves}, key=lambda {move}: {rate}({cells}, {move}, {me}, {foe}))
""",
    """    {best}, {top} = None, -9999
    for {move} in {moves}:
        {n} = {rate}({cells}, {move}, {me}, {foe})
        if {n} > {top}:
            {best}, {top} = {move}, {n}
    return {best}
""",
    """    {row} = [{rate}({cells}, {move}, {me}, {foe}) for {move} in {moves}]
    return {moves}[{row}.index(max({row}))]
""",
    """    {moves}.sort(key=lambda {c}: -{rate}({cells}, {c}, {me}, {foe}))
    return {moves}[0]
""",
]
# Each feature of a move, in Python and in JavaScript.
FEATURES = {
    "captures": ("{count}({cells}, {x}, {y}, {foe})", "near(x, y, foe)"),
    "clone": ("(len({move}) == 2)", "(move.length < 3 ? 1 : 0)"),
    "friends": ("{count}({cells}, {x}, {y}, {me})", "near(x, y, me)"),
    "gaps": ('-{count}({cells}, {x}, {y}, ".")', '-near(x, y, ".")'),
    "edge": ("(({x} in (0, 6)) + ({y} in (0, 6)))", "((x % 6 == 0) + (y % 6 == 0))"),
    "centre": (
        "-(abs({x} - 3) + abs({y} - 3))",
        "-(Math.abs(x - 3) + Math.abs(y - 3))",
    ),
    "hole": (
        "-(len({move}) // 4) * {count}({cells}, {i}, {j}, {me})",
        "(move.length > 2 ? -near(i, j, me) : 0)",
    ),
}
TIE_BREAKS = {
    "first": ('list(turn["moves"])', "turn.moves"),
    "last": ('turn["moves"][::-1]', "turn.moves.reverse()"),
    "sorted": ('sorted(turn["moves"])', "turn.moves.sort()"),
    "random": ('random.sample(turn["moves"], len(turn["moves"]))', "turn.moves"),
}
NAMES = "read text cells x y row c count n i j move moves rate me foe best top total"
MAIN = """if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps({"move": choose(json.loads(line))}), flush=True)
"""
UNUSED = """def show(board, out=sys.stderr):
    for rank in reversed(range(7)):
        out.write(" ".join(board[file, rank] for file in range(7)) + "\\n")
"""
JAVASCRIPT = """require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const turn = JSON.parse(line);
  const [layout, me] = turn.position.split(" ");
  const foe = me == "x" ? "o" : "x";
  const rows = layout.replace(/\\d/g, (n) => ".".repeat(n)).split("/").reverse();
  const near = (x, y, mark) =>
    [0, 1, 2, 3, 5, 6, 7, 8].filter((k) => rows[y + (k % 3) - 1]?.[x + ((k / 3) | 0) - 1] == mark).length;
  const rate = (move) => {
    const [i, j, x, y] = [...(move + move).slice(0, 4)].map((c) => (c.charCodeAt(0) % 16) - 1);
    return SUM;
  };
  console.log(JSON.stringify({ move: MOVES.reduce((a, b) => (rate(b) > rate(a) ? b : a)) }));
});
"""


@dataclass(frozen=True)
class Agent:
    weights: tuple[tuple[str, int], ...]
    tie_break: str
    style: tuple[int, ...]


def any_style(dice):
    return tuple(dice.randrange(count) for count in (4, 4, 3, 4, 3))


def independent(dice):
    """A third of the class writes the plain greedy player from the lecture."""
    weights = [("captures", 2), ("clone", 1)]
    if dice.random() > 1 / 3:
        weights = [("captures", dice.randint(4, 12)), ("clone", dice.randint(2, 10))]
        extras = dice.sample(list(FEATURES)[2:], dice.randint(1, 3))
        weights += [(feature, dice.randint(1, 4)) for feature in extras]
    return Agent(tuple(weights), dice.choice(list(TIE_BREAKS)), any_style(dice))


def retuned(agent, dice):
    weights = tuple(
        (name, max(1, weight + dice.choice((-1, 1)))) for name, weight in agent.weights
    )
    return replace(agent, weights=weights)


def restyled(agent, dice):
    counts = (4, 4, 3, 4, 3)
    style = tuple(
        (own + dice.randrange(1, n)) % n for own, n in zip(agent.style, counts)
    )
    return replace(agent, style=style)


def python(agent, dice, extra=""):
    """The agent's text, with names, comments and an order of functions of its own."""
    board, count, squares, choice, adding = agent.style
    terms = [f"{weight} * {FEATURES[name][0]}" for name, weight in agent.weights]
    total = [
        "    return " + " + ".join(terms),
        "    {total} = 0\n"
        + "".join(f"    {{total}} += {t}\n" for t in terms)
        + "    return {total}",
        "    return sum([" + ", ".join(terms) + "])",
    ][adding]
    rate = (
        "def {rate}({cells}, {move}, {me}, {foe}):\n" + SQUARES[squares] + total + "\n"
    )
    choose = f"""def choose(turn):
    {{moves}} = {TIE_BREAKS[agent.tie_break][0]}
    if len({{moves}}) == 1:
        return {{moves}}[0]
    {{cells}} = {{read}}(turn["position"])
    {{me}}, {{foe}} = "xo" if " x " in turn["position"] else "ox"
{CHOICES[choice]}"""
    names = {name: f"{name}_{dice.randrange(1000)}" for name in NAMES.split()}
    parts = [
        part.format(**names) for part in (BOARDS[board], COUNTS[count], rate, choose)
    ]
    parts = [f"# step {dice.randrange(100)}\n{part}" for part in [*parts, extra]]
    dice.shuffle(parts)
    return "\n".join(["import json\nimport random\nimport sys\n", *parts, MAIN])


def javascript(agent):
    total = " + ".join(
        f"{weight} * {FEATURES[name][1]}" for name, weight in agent.weights
    )
    return JAVASCRIPT.replace("SUM", total).replace(
        "MOVES", TIE_BREAKS[agent.tie_break][1]
    )


def main(folder, seed):
    dice = random.Random(seed)
    names = [f"s{n}" for n in range(INDEPENDENT)] + [
        f"earlier/e{n}" for n in range(EARLIER)
    ]
    agents = {name: independent(dice) for name in names}

    def write(name, text, ending="py"):
        path = folder / (name if "/" in name else f"watch/{name}")
        path.parent.mkdir(exist_ok=True)
        path.with_suffix(f".{ending}").write_text(text)

    for name, agent in agents.items():
        write(name, python(agent, dice))
    disguises = {
        "renamed": lambda agent: python(agent, dice),
        "retuned and padded": lambda agent: python(retuned(agent, dice), dice, UNUSED),
        "rewritten": lambda agent: python(restyled(agent, dice), dice),
        "translated": javascript,
        "rewritten and retuned": lambda agent: python(
            restyled(retuned(agent, dice), dice), dice
        ),
    }
    planted = []
    kinds = [*disguises, *disguises]
    originals = dice.sample(names[:INDEPENDENT], len(kinds)) + names[INDEPENDENT:][:2]
    for number, (kind, original) in enumerate(
        zip([*kinds, "renamed", "rewritten"], originals)
    ):
        text = disguises[kind](agents[original])
        write(f"c{number}", text, "js" if kind == "translated" else "py")
        is_of_lecture = len(agents[original].weights) == 2
        planted.append(
            {"kind": kind, "pair": [f"c{number}", original], "lecture": is_of_lecture}
        )
    print(json.dumps(planted))


main(Path(sys.argv[1]), int(sys.argv[2]))
