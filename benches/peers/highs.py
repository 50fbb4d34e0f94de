"""Runs HiGHS on an MPS file for some seconds, and prints its best cost and its bound.

    highs.py FILE SECONDS

The cost is `inf` if it has found no plan.
"""

import sys

import highspy


def main(path: str, seconds: str) -> None:
    solver = highspy.Highs()
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("time_limit", float(seconds))
    solver.setOptionValue("mip_rel_gap", 0.0)
    solver.readModel(path)
    solver.run()
    info = solver.getInfo()
    print(f"{info.objective_function_value:.3f} {info.mip_dual_bound:.3f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
