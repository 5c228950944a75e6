"""The methods that tell which lines have run."""

from serve_client import protocol as p
from serve_engine.interpreter.coverage import clear_coverage, coverage_of
from serve_engine.session.inputs import BadInput
from serve_engine.session.session import Session


def coverage(session: Session, params: p.CoverageParams) -> p.CoverageReport:
    try:
        wanted = params.select(session.engine.sim.index.ids("function"))
    except ValueError as error:
        raise BadInput(str(error)) from error
    functions = coverage_of(session.engine.functions, wanted.__contains__)
    return p.CoverageReport.of(functions, params.minimum_line, params.minimum_function)


def reset_coverage(session: Session, _: p.NoParams) -> p.CoverageReset:
    clear_coverage(session.engine.functions)
    return p.CoverageReset(True)
