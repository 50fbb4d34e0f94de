"""Impartial and repeated games."""

import itertools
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
    each = coin.game("grundy", [6, 7, 8], layout="each")
    assert [case.outcome for case in each] == ["win", "loss", "win"]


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


def take_one_or_two(heap):
    return [heap - take for take in (1, 2) if take <= heap]


def test_a_function_agrees_with_the_same_rules_by_name():
    for heap in range(8):
        for misere in (False, True):
            own = coin.game(take_one_or_two, heap, misere=misere, all_moves=True)
            named = coin.game("subtract:1,2", heap, misere=misere, all_moves=True)
            assert (own.outcome, own.grundy) == (named.outcome, named.grundy)
            assert own.moves == [sum(after) for after in named.moves]


def test_a_function_may_be_deep_loop_or_use_any_hashable():
    assert coin.game(take_one_or_two, 150_000).outcome == "loss"
    draw = coin.game(lambda at: {(): [None], None: [()]}[at], None)
    assert (draw.outcome, draw.grundy, draw.move) == ("draw", None, ())


def test_a_function_keeps_to_the_bounds_and_its_faults_reach_the_caller():
    with pytest.raises(coin.BoundReached, match="max_memory"):
        coin.game(lambda n: [n + 1], 0, max_memory="1M")
    with pytest.raises(coin.BoundReached, match="timeout"):
        coin.game(lambda n: itertools.repeat(n), 0, timeout=0.01)
    with pytest.raises(ZeroDivisionError):
        coin.game(lambda n: [n - 1 + 0 // n], 5)
    with pytest.raises(TypeError, match="use a tuple"):
        coin.game(lambda n: [[n]], 5)
    with pytest.raises(TypeError, match="list of positions"):
        coin.game(lambda n: None, 5)
    with pytest.raises(ValueError, match="table="):
        coin.game(take_one_or_two, 5, table=3)


def test_links_may_have_weights():
    ring = {"from": list("abcd"), "to": list("bcda"), "weight": [1, 0.1, 1, 0.1]}
    assert coin.repeat.evolve(links=ring).critical_ratio == pytest.approx(121 / 81)
    rows = list(zip(*ring.values(), strict=True))
    assert coin.repeat.evolve(links=rows).critical_ratio == pytest.approx(121 / 81)
