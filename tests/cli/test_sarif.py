import json
import os
from pathlib import Path

import jsonschema
import pytest


@pytest.fixture
def log(cli, tmp_path):
    (tmp_path / "A.java").write_text("class A {\n    void f() {\n        g(1;\n        retrun x;\n}\n")
    (tmp_path / "b é.jsh").write_text("int a = 1;\n...\n")
    return json.loads(cli("check", "--format", "sarif", ".", "Lost.java").stdout)


def test_it_follows_the_schema(log, need):
    schema = need(os.environ.get("SARIF_SCHEMA"), "the SARIF 2.1.0 schema's file in SARIF_SCHEMA")
    jsonschema.validate(log, json.loads(Path(schema).read_text("utf-8")))


def test_each_result_has_a_rule_and_braces_are_doubled(log):
    [run] = log["runs"]
    assert {result["level"] for result in run["results"]} == {"error", "warning", "note"}
    assert {result["ruleId"] for result in run["results"]} <= {
        rule["id"] for rule in run["tool"]["driver"]["rules"]
    }
    [brace] = [result for result in run["results"] if result["ruleId"] == "missing-brace"]
    assert "`{{`" in brace["message"]["text"]
    assert "`}}`" in brace["fixes"][0]["description"]["text"]
    assert "}}" not in brace["fixes"][0]["artifactChanges"][0]["replacements"][0]["insertedContent"]["text"]


def test_an_input_that_could_not_be_read_is_named(log):
    [invocation] = log["runs"][0]["invocations"]
    [notification] = invocation["toolExecutionNotifications"]
    assert not invocation["executionSuccessful"]
    assert notification["locations"][0]["physicalLocation"]["artifactLocation"] == {"uri": "Lost.java"}
