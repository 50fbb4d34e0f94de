"""Impartial and repeated games."""

from fractions import Fraction

import numpy as np
import pytest

import coin


def test_positions():
    assert coin.game("nim", np.array([3, 4, 5])).move == [1, 4, 5]
    assert coin.game("nim", [2**64 - 1, 2**64 - 1]).outcome == "loss"
    assert coin.game("kayles", 1, misere=True).outcome == "loss"
    assert coin.game("graph", ["a"], moves=[("a", "b"), ("b", "a")]).outcome == "draw"
    assert len(coin.game("nim", [3, 5, 7], all_moves=True).moves) == 3


def test_whole_games():
    assert coin.game("subtract:1,3,4", period=True).period == 7
    assert coin.game("octal:0.123", misere=True, quotient=True).order == 20
    with pytest.raises(ValueError, match="position"):
        coin.game("nim")
    with pytest.raises(ValueError, match="chess"):
        coin.game("chess", [1])


def test_an_automaton_from_a_table_is_its_five_numbers():
    grim = {"state": ["kind", "cross"], "pass": [1, 0], "both": ["kind", "cross"]}
    grim |= dict.fromkeys(["only_it", "only_other", "neither"], ["cross", "cross"])
    strategies = {"mine": grim, "named": "grim", "other": "always-keep"}
    study = coin.repeat.pair([5, 3, 1, 0], discount=Fraction(2, 3), strategy=strategies)
    assert study.payoffs["mine"]["other"] == study.payoffs["named"]["other"] == Fraction(2, 3)


def test_a_star_has_no_critical_ratio():
    assert coin.repeat.evolve(links=[(0, 1), (0, 2), (0, 3)]).critical_ratio is None
    neutral = coin.repeat.evolve(5, benefit=2, cost=1, selection=0)
    assert neutral.fixation == pytest.approx(0.2)
