"""Stands in for Windows' module of sounds. Every function is silent, and every flag is 0."""


def __getattr__(name):
    if name.startswith("_"):
        raise AttributeError(name)
    return 0 if name.isupper() else lambda *arguments, **named: None
