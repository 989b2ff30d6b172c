"""Runs the GoogleTest program as a part of the lit suite."""
# flake8: noqa: F821 (lit provides `config`)
import os

import lit.formats

config.name = "clang-f16-unit"
config.test_format = lit.formats.GoogleTest(".", "-unittests")
config.test_source_root = config.test_exec_root = os.path.join(config.build_dir, "bin")
config.environment["ASAN_OPTIONS"] = "detect_leaks=0:allow_user_poisoning=0"  # See ../lit.cfg.py.
