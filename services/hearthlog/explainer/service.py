from hearthlog.runtime.context import Context
from hearthlog.runtime.loops import Loop


def loops(context: Context) -> list[Loop]:
    return []
