"""What the checks against outside programs share. Each takes the path of `luseq`."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FIXTURE = ROOT / "fixtures/entrance/entrance.luseq.json"
LUSEQ = Path(sys.argv.pop(1)).resolve()


class Case(unittest.TestCase):
    """Runs in an empty folder."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        os.chdir(self.folder)
        self.addCleanup(os.chdir, ROOT)

    def call(self, *words, status=0, text=True):
        done = subprocess.run([str(word) for word in words], capture_output=True, text=text)
        self.assertEqual(done.returncode, status, f"{words}\n{done.stdout}\n{done.stderr}")
        return done

    def luseq(self, *words, status=0):
        return self.call(LUSEQ, *words, status=status)

    def evaluate(self, sequence):
        return [json.loads(line) for line in self.luseq("eval", sequence).stdout.splitlines()]
