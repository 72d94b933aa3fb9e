"""What is remembered is never mistaken for something else."""

import z3

from learnlaws.proofs.kernel.symbolic.memory import remembered


def test_a_result_is_worked_out_once_for_each_function_and_arguments():
    calls = []

    @remembered
    def printed(node, suffix):
        calls.append(suffix)
        return f"{node}{suffix}"

    asked = [("a", "!"), ("a", "!"), ("a", "?"), ("b", "!")]
    assert [printed(z3.Int(name), suffix) for name, suffix in asked] == ["a!", "a!", "a?", "b!"]
    assert calls == ["!", "?", "!"]
    assert printed.__name__ == "printed"
    assert remembered(lambda *_: "another")(z3.Int("a"), "!") == "another"


def test_a_node_is_not_mistaken_for_one_that_was_freed():
    printed = remembered(str)
    assert [printed(z3.Int(f"a{i}")) for i in range(20)] == [f"a{i}" for i in range(20)]
