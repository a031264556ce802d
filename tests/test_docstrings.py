"""Every module, class and handler of the bot says what it is."""

import ast

from tests.harness.support import ROOT

# The decorators that make a function a slash command, a button's handler or a listener.
HANDLERS = ("app_commands.command", "app_commands.context_menu", "action", "commands.Cog.listener", "writes")


def needs_docstring(node):
    if isinstance(node, ast.AsyncFunctionDef):
        return any(isinstance(each, ast.Call) and ast.unparse(each.func) in HANDLERS for each in node.decorator_list)
    return isinstance(node, ast.Module | ast.ClassDef)


def test_every_module_class_and_handler_has_a_docstring():
    files = [file for package in ("bot", "cogs") for file in (ROOT / package).rglob("*.py")]
    found = [
        (f"{file.relative_to(ROOT)} {getattr(node, 'name', '')}", node)
        for file in files
        for node in ast.walk(ast.parse(file.read_bytes()))
        if needs_docstring(node)
    ]
    assert any(isinstance(node, ast.AsyncFunctionDef) for _, node in found)
    assert [place for place, node in found if not ast.get_docstring(node)] == []
