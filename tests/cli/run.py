"""Runs the test_*.py files of this folder on the programs in build/."""

import sys
import unittest
from pathlib import Path

sys.dont_write_bytecode = True
result = unittest.TextTestRunner(sys.stdout).run(unittest.defaultTestLoader.discover(str(Path(__file__).parent)))
failed = len({getattr(test, "test_case", test).id() for test, _ in result.failures + result.errors})
print(f"{result.testsRun - failed} passed, {failed} failed")
sys.exit(not result.wasSuccessful())
