"""Test results as JUnit XML."""

from dps.ci_logs import defused
from dps.reports.repository import in_repository, place_in, with_short_paths
from mcf_lang.terminal import printable
from serve_client.protocol import TestRun
from serve_client.test_summaries import describe_test, outcome_of


def to_junit(run: TestRun) -> bytes:
    from xml.etree.ElementTree import Element, SubElement, indent, tostring

    def add(parent: Element, tag: str, text: str = "", **attributes: object) -> Element:
        element = SubElement(parent, tag, {key: _shown(str(value)) for key, value in attributes.items()})
        element.text = _shown(text) or None
        return element

    root = Element("testsuites")
    suite = add(root, "testsuite", name="dps test", time=f"{sum(test.seconds for test in run.tests):.3f}")
    for test in run.tests:
        case = add(suite, "testcase", name=test.id, classname=test.id.partition(":")[0], file=in_repository(test.file))
        case.set("time", f"{test.seconds:.3f}")
        if tag := {"failed": "failure", "error": "error", "optional": "skipped"}.get(outcome_of(test)):
            add(case, tag, describe_test(test), message=test.message or test.status)
        if test.line:
            case.set("line", str(test.line))
        if test.log:
            add(case, "system-out", "\n".join(test.log))
    for error in run.errors:  # CI servers merge cases that have one name.
        case = add(suite, "testcase", name=f"load the packs: {error}", classname="dps", **place_in(error))
        add(case, "error", error, message=error)
    if not run.passed and suite.find("*/failure") is None and suite.find("*/error") is None:
        # A report with no failure in it would be shown as a success.
        reason = "\n".join(run.problems) or "There are no tests"
        add(add(suite, "testcase", name="load the packs", classname="dps"), "error", reason, message=reason)
    elif run.problems:
        add(suite, "system-err", "\n".join(run.problems))
    for name, path in (
        ("tests", "testcase"),
        ("failures", "*/failure"),
        ("errors", "*/error"),
        ("skipped", "*/skipped"),
    ):
        suite.set(name, str(len(suite.findall(path))))
    root.attrib.update(suite.attrib)
    indent(root)
    xml = tostring(root, encoding="utf-8", xml_declaration=True).decode()
    return f"{defused(xml, '&#{};')}\n".encode()  # It may go to a log.


def _shown(text: str) -> str:
    return printable(with_short_paths(text))
