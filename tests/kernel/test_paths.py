"""Which instructions of its own file a statement runs."""

import statistics
import sys
from functools import wraps

from learnlaws.proofs.kernel.paths import followed, parting


def sign(n):
    if n < 0:
        return statistics.mean([-1])
    return 1


def one_line(n):
    return n if n else -1


def path_of(function, n):
    with followed(function, path := {}):
        function(n)
    return path


def place(function, below):
    return f"{__file__}:{function.__code__.co_firstlineno + below}"


def test_only_the_statements_own_file_is_followed():
    [(code, lines)] = path_of(sign, -1).items()
    assert code is sign.__code__
    assert {line - code.co_firstlineno for line in lines.values()} == {1, 2}
    assert path_of(abs, -1) == {}


def test_a_wrapped_statement_is_followed_in_its_own_file():
    wrapper = wraps(sign)(eval("lambda n: sign(n)", {"sign": sign}))
    assert path_of(wrapper, 1) == path_of(sign, 1) != {}


def test_paths_part_at_the_first_instruction_that_only_numbers_reach():
    assert parting(path_of(sign, 1), path_of(sign, 2)) is None
    assert parting(path_of(sign, 1), path_of(sign, -1)) == place(sign, 2)
    assert parting(path_of(sign, -1), path_of(sign, 1)) == place(sign, 3)
    assert parting(path_of(one_line, 1), path_of(one_line, 0)) == place(one_line, 1)


def test_a_function_that_only_numbers_run_is_no_parting():
    assert parting(path_of(sign, 1), path_of(one_line, 1)) is None


def test_a_debuggers_trace_is_put_back():
    def debugger(*_):
        return None

    before = sys.gettrace()
    sys.settrace(debugger)
    try:
        path_of(sign, 1)
        assert sys.gettrace() is debugger
    finally:
        sys.settrace(before)
