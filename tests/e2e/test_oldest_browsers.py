"""The linter refuses what the oldest browsers lack."""

import json
import subprocess

import pytest

from tests.support.site import ROOT

pytestmark = pytest.mark.no_database

TOO_NEW = {
    "static/sample.css": [
        "a { --ink: light-dark(red, blue) }",
        "a { color: color-mix(in srgb, red, blue) }",
        "a { color: rgb(from red r g b) }",
        "a { b { color: red } }",
        "a:popover-open { color: red }",
        "a { height: 2lh }",
        "a { user-select: none }",
        "@media (width < 40rem) {}",
        "@starting-style {}",
    ],
    "static/sample.js": [
        "menu.togglePopover();",
        "Object.groupBy([], String);",
        "Promise.withResolvers();",
        "new Set().union(other);",
        "/(?<=a)b/.test(text);",
        "class Early { static {} }",
        "requestIdleCallback(work);",
    ],
    "templates/sample.html": ["<div popover></div>", '<script type="importmap"></script>', "<search></search>"],
    "static/sample.svg": ['<path fill="light-dark(red, blue)"/>', "<style></style>"],
}
LINT = """
const eslint = new (require("eslint").ESLint)();
for (const [filePath, lines] of Object.entries(JSON.parse(process.argv[1]))) {
    eslint.lintText(lines.join("\\n"), { filePath }).then(([{ messages }]) => {
        for (const { line, fatal } of messages) if (!fatal) console.log(lines[line - 1]);
    });
}
"""


def test_each_kind_of_new_feature_is_refused():
    if not (ROOT / "node_modules/eslint").exists():
        pytest.skip("ESLint is missing. Run `npm install`.")
    refused = subprocess.check_output(["node", "--eval", LINT, json.dumps(TOO_NEW)], cwd=ROOT, text=True)
    assert set(refused.splitlines()) == {line for lines in TOO_NEW.values() for line in lines}
