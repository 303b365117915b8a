import os
import re
import subprocess
import sys

import pytest

from games.challenges.schedules import importing
from tests.support.processes import ROOT

EXAMPLES = {
    f"{page.name}:{number}": code
    for page in sorted((ROOT / "docs").glob("*.md"))
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S))
}


@pytest.mark.database_independent
@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_runs(installation, name):
    code = EXAMPLES[name]
    if ":8000" in code:
        code = code.replace(":8000", f":{installation.serve().port}")
        code = code.replace("seconds=5", "nodes=500_000")  # Any machine then finds the same.
        installation.shell(
            "from games.challenges import dailies; dailies.create('maze', dailies.today(), '17')"
        )
    environment = {**os.environ, "no_proxy": "*"}
    result = subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT, env=environment, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr


def test_the_example_schedule_can_be_imported(db):
    text = re.search(r"```csv\n(.*?)```", (ROOT / "docs/organising.md").read_text("utf-8"), re.S)[1]
    plan = importing.preview(text.replace("2027", "2087").encode())
    assert (plan.faults, plan.notes, len(plan.needed)) == ([], [], 2)
