"""All that a user's program can depend on, as sets of facts, and the questions whose answers are kept."""

import argparse
import inspect

import medline_mm
from medline_mm.cli.main import COMMANDS, _parser

QUERIES = [
    "top-names",
    "trend chloroquine",
    "citations chloroquine",
    "together chloroquine",
    "meanings 5-HT",
    "variants 5-hydroxytryptamine",
    "similar chloroquin",
    "new-names 2002",
    "unlinked-names",
]
ROUTES = [
    *("/api/citations/3", "/api/citations/5", "/api/names?q=chloro", "/api/names/chloroquine"),
    *("/api/trend/chloroquine", "/api/sentences/chloroquine", "/api/together/chloroquine"),
    *("/api/acronyms/5-hydroxytryptamine", "/api/variants/5-hydroxytryptamine"),
]
MODEL_KINDS = ["markov", "markov-plus", "crf", "crf-with-helpers", "hmm"]
TRAINED_TEXT = "We gave demikazol daily. We saw a grey heron fly. We gave 7-methylmikazol daily."
SHIPPED_TEXT = (
    "Rats got γ-aminobutyric acid (GABA) and chloroquine sulfate. GABA raised interleukin-2 in T cells. "
    "Un cancer du foie chez l'enfant."
)


def interface():
    """A later release may add facts. It may add to what is `required` only for what is itself new."""
    facts, required = [], []
    for owner, fact, is_required in (*_python(), *_commands(), *_routes(), *_columns()):
        facts += [owner, f"{owner}: {fact}"]
        required += [f"{owner}: {fact}"] * is_required
    return {"facts": sorted(set(facts)), "required": sorted(set(required))}


def _python():
    model = medline_mm.load_model("markov")
    callables = {name: getattr(medline_mm, name) for name in medline_mm.__all__}
    for name, value in (callables | {"model.tag": model.tag, "model.tag_batch": model.tag_batch}).items():
        yield name, "exported", False
        parameters = [] if name == "InputError" else inspect.signature(value).parameters.values()
        for place, parameter in enumerate(parameters):
            position = "keyword" if parameter.kind == parameter.KEYWORD_ONLY else place
            yield name, f"{parameter.name} ({position})", parameter.default is parameter.empty


def _commands():
    for command in COMMANDS:
        parser = _parser(command.split())
        for word in command.split():
            [choice] = (
                action for action in parser._actions if isinstance(action, argparse._SubParsersAction)
            )
            parser = choice.choices[word]
        for place, action in enumerate(a for a in parser._actions if not a.option_strings):
            yield command, f"argument {place}", action.required and action.nargs != "*"
        for action in parser._actions:
            for flag in action.option_strings:
                yield command, flag, action.required
                yield from ((command, f"{flag} {choice}", False) for choice in action.choices or ())


def _routes():
    from medline_mm.web.app import create_app
    from medline_mm.web.service import Service
    from medline_mm.web.tagging.taggers import Models

    specification = create_app(Service(Models())).openapi()

    def fields(schema, path):
        if "$ref" in schema:
            schema = specification["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
        for inner in (*schema.get("anyOf", ()), *filter(None, [schema.get("items")])):
            yield from fields(inner, path)
        for name, inner in schema.get("properties", {}).items():
            yield f"{path}.{name}", name in schema.get("required", ())
            yield from fields(inner, f"{path}.{name}")

    def json_of(part):
        return part.get("content", {}).get("application/json", {}).get("schema", {})

    for path, methods in specification["paths"].items():
        for method, operation in methods.items():
            route = f"{method.upper()} {path}"
            for parameter in operation.get("parameters", ()):
                yield route, parameter["name"], parameter["required"]
            for name, is_required in fields(json_of(operation.get("requestBody", {})), "body"):
                yield route, name, is_required
            for name, _ in fields(json_of(operation["responses"]["200"]), "answer"):
                yield route, name, False


def _columns():
    from medline_mm.store.tables import TABLES

    for table, schema in TABLES.items():
        for place, column in enumerate(schema):
            yield f"table {table}", f"{place} {column.name} {column.type}", False
