"""Params that many watch, of whom one may fail. By itself param would then tell none of the rest."""

from typing import Any

import param
from param.parameterized import Parameters


class _EachInTurn(Parameters):
    # `param.batch` also goes on after a failure, but puts off every other object's watchers meanwhile.
    def _run_watchers(self, calls: Any, *args: Any, **options: Any) -> None:
        failures = []
        for call in calls:
            try:
                super()._run_watchers([call], *args, **options)
            except Exception as error:
                failures.append(error)
        if failures:
            first, *others = failures
            for other in others:
                first.add_note(f"Another watcher failed too: {other!r}")
            raise first


class _Namespace:
    def __get__(self, instance: Any, owner: Any) -> Parameters:
        if instance is None:  # under IPython this is asked while the class is still being made
            return vars(param.Parameterized)["param"].__get__(None, owner)
        return _EachInTurn(owner, self=instance)


class Watched(param.Parameterized):
    """Every watcher hears of a change, and only then is the first failure raised."""

    param: Any = _Namespace()
