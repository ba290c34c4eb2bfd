"""feature.py FEATURE FILE ARGUMENT...: uses one feature from Python, and prints the result."""

import sys
from typing import Any

import symprob


def used(feature: str, file: str, *arguments: str) -> Any:
    """An importer takes its scale, if any. The others take a budget first."""
    if importer := getattr(symprob, f"import_{feature.replace('-', '_')}", None):
        return importer(file, **({"scale": arguments[0]} if arguments else {})).text
    base = symprob.KnowledgeBase.load(file, budget=float(arguments[0]))
    if feature == "compare":
        return symprob.compare(base, arguments[1])
    result = getattr(base, feature)(*arguments[1:])
    return result.to_html() if feature == "report" else result


if __name__ == "__main__":
    print(used(*sys.argv[1:]))
