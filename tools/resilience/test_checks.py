"""The trials' checks must be able to fail. Run as `python3 -m unittest tools.resilience.test_checks`."""

import unittest

from .limits.neighbours import OTHER_TENANT, Visit
from .limits.neighbours import judge as judge_visits
from .replica import Failure
from .soak import judge
from .workload import check_log


class LogTest(unittest.TestCase):
    def test_an_unanswered_input_may_be_there_or_not(self) -> None:
        check_log([1, 2, 4], {1: 1, 4: 3})

    def test_a_lost_input_fails(self) -> None:
        with self.assertRaisesRegex(Failure, r"\[2\] are lost"):
            check_log([1, 3], {1: 1, 2: 2, 3: 2})

    def test_a_repeated_input_fails(self) -> None:
        with self.assertRaisesRegex(Failure, "twice"):
            check_log([1, 2, 2], {1: 1})

    def test_two_writers_fail_even_if_both_inputs_were_kept(self) -> None:
        with self.assertRaisesRegex(Failure, r"\[3\] were answered from another state"):
            check_log([1, 2, 3], {1: 1, 2: 2, 3: 2})


class NeighbourTest(unittest.TestCase):
    def test_short_waits_pass(self) -> None:
        self.assertEqual(judge_visits([Visit(OTHER_TENANT, "list", 0.99), Visit("a classmate", "list", 3)])[1], [])

    def test_one_long_wait_or_one_refusal_fails(self) -> None:
        for who, seconds, refusal in ((OTHER_TENANT, 1, ""), (OTHER_TENANT, 0, "503"), ("a classmate", 0, "429")):
            visits = [Visit(who, "list", seconds, refusal), Visit(OTHER_TENANT, "list", 0.1)]
            self.assertEqual(len(judge_visits(visits)[1]), 1)


class FlatnessTest(unittest.TestCase):
    def test_settling_and_a_spike_are_flat(self) -> None:
        self.assertTrue(judge("It", [10, 50, 90, 100, 101, 99, 100, 150, 101], 0.05)[0])

    def test_steady_growth_is_not(self) -> None:
        self.assertFalse(judge("It", range(100, 130), 0.05)[0])
