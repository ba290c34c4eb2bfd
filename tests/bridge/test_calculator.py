"""Operators and rules called on degrees, against the paper's formulas and plain probability."""

import re
from fractions import Fraction
from itertools import product

import numpy
import pytest

from symprob import InputError, KnowledgeBase, calculus
from symprob.building import at_least


def test_the_papers_operators_on_five_degrees():
    l5 = calculus("l5")
    words = {word.lower: word.name for word in l5.scale.words}

    def times(a, b):
        return min(a, b, max(2, a + b - 5))

    for a, b in product(words, repeat=2):
        assert l5.sum(words[a], b) == words[min(5, a + b - 1)]
        assert l5.t_norm(a, b) == words[max(1, a + b - 5)]
        assert l5.implication(a, b) == words[min(5, 5 - a + b)]
        assert l5.product(a, b) == words[times(a, b)]
        run = [words[c] for c in words if times(a, c) == b]
        assert l5.division(a, b) == (None if not run else (run[0], run[-1]) if run[1:] else run[0])


def test_intervals_and_other_products():
    l7 = calculus("l7")
    assert l7.complement(at_least("very probable")) == ("impossible", "very_little_probable")
    assert l7.complement(l7.complement((2, "probable"))) == ("very_little_probable", "probable")
    assert calculus("l7", "minimum").product("probable", "rather_probable") == "probable"
    own = KnowledgeBase.parse("scale(mine, [impossible, low, even, high, certain]).").scale
    assert calculus(own).complement("low") == "high"


def test_rules_on_a_banded_scale_are_probability():
    banded = calculus("icd203")
    assert banded.rule("sharp_bayes", [0.15], [0.8], [0.85], [0.2]) == Fraction(12, 29)
    assert banded.rule("independent_vote", 2, [0.5, 0.5, 0.5]) == Fraction(1, 2)
    assert banded.rule("conditional", (0, 1), 0.25) == (Fraction(1, 4), 1)
    assert banded.rule("conditional", 0.25, 0.5) is None
    assert banded.complement(numpy.float32(0.3)) == Fraction(7, 10)
    assert banded.product("likely", 0.5) == (Fraction(55, 200), Fraction(80, 200))
    assert set(banded.rules) - set(calculus("l7").rules) >= {"forecast", "independent_vote"}


def test_rules_on_comparisons_take_the_ratio_first():
    banded, l7 = calculus("icd203"), calculus("l7")
    assert banded.rule("compared", (2, 3), (0.1, 0.4)) == (Fraction(1, 5), 1)
    assert banded.rule("contest", at_least(3)) == (Fraction(3, 4), 1)
    assert banded.rule("likelihood_ratio", 4, 0.5, 0.2) == Fraction(4, 5)
    assert banded.rule("likelihood_ratio", 4, (0, 0.5), 0.2) == (0, 1)  # its condition may be impossible
    # The taxi cab: the witness is four times as likely to say blue of a blue cab.
    assert banded.rule("bayes_by_ratios", 1, [0.25], 0.15, [0.85]) == Fraction(12, 29)
    assert l7.rule("compared", at_least(1), "probable") == ("probable", "certain")
    assert l7.rule("compared", (0, 1), 4) == ("impossible", "probable")
    assert l7.rule("compared", 1, 4) == "probable"


@pytest.mark.parametrize("scale", ["l7", "icd203"])
def test_every_listed_rule_can_be_called(scale):
    calculator, anything = calculus(scale), ("impossible", "certain")
    for name in calculator.rules:
        with pytest.raises(InputError, match="it takes") as refusal:
            calculator.rule(name, *[anything] * 9)
        needs = re.findall("a (count|ratio|degree|list)", str(refusal.value))
        ratio = at_least(1 if scale == "l7" else 0)
        operands = {"count": 1, "ratio": ratio, "degree": anything, "list": [anything] * 2}
        premises = [operands[need] for need in needs]
        # Premises that say nothing give nothing, and only a rule with none says more.
        assert (calculator.rule(name, *premises) in (anything, (0, 1))) == bool(premises), name


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda l7: l7.complement("probabel"), "did you mean `probable`"),
        (lambda l7: l7.complement("at_least(probable)"), "at_least"),
        (lambda l7: l7.complement(True), "not a word"),
        (lambda l7: l7.complement(9), "degrees 1 to 7"),
        (lambda l7: l7.complement(0.5), "number"),
        (lambda l7: l7.complement(("certain", "probable")), "between"),
        (lambda l7: l7.sum(), "of 0 degrees"),
        (lambda l7: l7.rule("compared", 2, "probable"), "no ratios"),
        (lambda l7: l7.rule("compared", "probable", 4), r"takes \(a ratio, a degree\)"),
        (lambda l7: l7.rule("contest", 1), "no rule contest"),
        (lambda l7: l7.rule("halt"), "its rules are p1"),
        (lambda l7: l7.rule("detachment", "probable"), r"takes \(a degree, a degree\)"),
        (lambda l7: l7.rule("sharp_total_certainty", [4, 4], [4]), "as many"),
    ],
)
def test_slips(call, message):
    with pytest.raises(InputError, match=message):
        call(calculus("l7"))
