import json
import re
import subprocess
import sys
from html.parser import HTMLParser
from importlib.resources import files

import jsonschema

from learnlaws.cli.main import main

HEADER = "from learnlaws.proofs.kernel import *\n"
BERNOULLI = (
    HEADER
    + """from learnlaws.spec.logic import power

@claim("mine/bernoulli", "(1 + x)^n ≥ 1 + n·x.", evidence=[Witness(x=-4, n=3)],
       expected=Verdict.REFUTED, repairs=["mine/bernoulli/repaired"])
def always(x: Real, n: Int):
    return given(a_count=n >= 0).then(power(1 + x, n) >= 1 + n * x)

@claim("mine/bernoulli/repaired", "It holds for x ≥ −1.")
def from_minus_one(x: Real, n: Int):
    return given(a_count=n >= 0, not_too_low=x >= -1).then(power(1 + x, n) >= 1 + n * x)

@Smt(twin=without("not_too_low"), decreasing=lambda n: n).proves(from_minus_one)
def _(by, n):
    by.induction(n=n - 1)
"""
)

# Uses nothing but the solvers' own packages. Prints each file's status, and both answers.
REPLAY = """
import pathlib, re, sys, cvc5, z3
for path in sorted(pathlib.Path(sys.argv[1]).rglob("*.smt2")):
    [status] = re.findall(r"(?m)^\\(set-info :status (\\w+)\\)", path.read_text("utf-8"))
    first = z3.Solver(ctx=z3.Context())
    first.set(rlimit=50_000_000)
    first.from_file(str(path))
    second = cvc5.Solver(cvc5.TermManager())
    second.setOption("rlimit", "50000")
    second.setOption("enum-inst", "true")
    parser = cvc5.InputParser(second)
    parser.setFileInput(cvc5.InputLanguage.SMT_LIB_2_6, str(path))
    while not (command := parser.nextCommand()).isNull():
        answer = command.invoke(second, parser.getSymbolManager())
    print(status, first.check(), answer.split()[0])
"""


def replayed(folder):
    done = subprocess.run(
        [sys.executable, "-I", "-c", REPLAY, folder], capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def audit_file(tmp_path, capsys, source, *options):
    (tmp_path / "claims.py").write_bytes(source.encode() if isinstance(source, str) else source)
    status = main(["audit", "--file", str(tmp_path / "claims.py"), *options])
    return status, *capsys.readouterr()


def validate(document):
    """Against its schema, which must also describe each field that the document has."""
    name = document["schema"].removeprefix("learnlaws.").replace("/", "-")
    text = files("learnlaws.report").joinpath(f"schemas/{name}.json").read_text("utf-8")

    def closed(node):
        return node | {"additionalProperties": False} if "properties" in node else node

    jsonschema.validate(document, json.loads(text, object_hook=closed))


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self._texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self._texts.append(data)

    @property
    def text(self):
        return "".join(self._texts)

    def values(self, name):
        return [attributes[name] for _, attributes in self.tags if name in attributes]

    def assert_links_are_sound(self):
        ids = self.values("id")
        links = [*self.values("src"), *(a for a in self.values("href") if a[:8] != "https://")]
        links = {re.sub(r"^\?[^#]*", "", link) for link in links if link[:5] != "data:"}
        assert len(ids) == len(set(ids))
        assert links <= {f"#{id}" for id in ids}


PAPER = {
    "paper.toml": """title = "On powers"
link = "https://example.org/powers"
[names]
"mine/thm-2.1" = "Theorem 2.1"
[symbols]
base = "β"
""",
    "lemmas/squares.py": HEADER
    + """@claim("mine/square", "x² ≥ x for x ≥ 1.", evidence=[Smt(without("large"))])
def square(x: Real):
    return given(large=x >= 1).then(x * x >= x)
""",
    "results.py": HEADER
    + """from fractions import Fraction
from lemmas.squares import square

@claim("mine/thm-2.1", "β² ≥ β for β ≥ 0.", evidence=[Witness(base=Fraction(1, 2))], headline=True,
       expected=Verdict.REFUTED, finding="false", repairs=["mine/thm-2.1/repaired"])
def printed(base: Real):
    return given(positive=base >= 0).then(base * base >= base, left=base * base, right=base)

Claim("mine/thm-2.1/repaired", "It holds for β ≥ 1.", parts=[square])
""",
}


def write_paper(folder, changes=()):
    for name, content in (PAPER | dict(changes)).items():
        if content is not None:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(content, "utf-8")
    return str(folder)
