"""Definition, references, highlights, workspace symbols and rename, over LSP."""

import pytest
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

CART = "package shop;\r\npublic class Cart {\r\n    /* 🛒 */ int total;\r\n}\r\n"
# It lacks a `;`.
TILL = """package shop;
class Till {
    int ring(Cart cart) {
        cart.total++
        return cart.total;
    }
}
"""


@pytest.fixture
def till(editor, tmp_path):
    (tmp_path / "shop").mkdir()
    (tmp_path / "shop/Cart.java").write_bytes(CART.encode())
    buffer = editor.open(TILL, uri=(tmp_path / "shop/Till.java").as_uri())
    yield buffer
    buffer.close()


def at(buffer, word):
    return {"text_document": buffer.id, "position": buffer.position(buffer.text.index(word))}


def places(locations):
    return [
        (one.uri.rpartition("/")[2], one.range.start.line, one.range.start.character) for one in locations
    ]


async def test_definition_leads_to_the_disk_and_then_to_the_open_buffer(editor, till, tmp_path):
    params = lsp.DefinitionParams(**at(till, "total"))
    assert places(await till.client.text_document_definition_async(params)) == [("Cart.java", 2, 17)]
    cart = editor.open("\n" + CART, uri=(tmp_path / "shop/Cart.java").as_uri())
    assert places(await till.client.text_document_definition_async(params)) == [("Cart.java", 3, 17)]
    cart.close()


async def test_references_and_highlights(till):
    params = lsp.ReferenceParams(lsp.ReferenceContext(include_declaration=True), **at(till, "total"))
    found = await till.client.text_document_references_async(params)
    assert places(found) == [("Till.java", 3, 13), ("Till.java", 4, 20), ("Cart.java", 2, 17)]
    marked = await till.client.text_document_document_highlight_async(
        lsp.DocumentHighlightParams(**at(till, "total"))
    )
    assert [one.kind for one in marked] == [lsp.DocumentHighlightKind.Write, lsp.DocumentHighlightKind.Read]


async def test_workspace_symbols(till):
    found = await till.client.workspace_symbol_async(lsp.WorkspaceSymbolParams("totl"))
    assert ("Cart.java", 2, 17) in places(one.location for one in found if one.container_name == "Cart")


async def test_renaming_a_class_renames_its_file(till, tmp_path):
    edit = await till.client.text_document_rename_async(
        lsp.RenameParams(new_name="Basket", **at(till, "Cart"))
    )
    own, other, move = edit.document_changes
    assert [(one.text_document.version, len(one.edits)) for one in (own, other)] == [(1, 1), (None, 1)]
    assert (move.old_uri, move.new_uri) == (other.text_document.uri, (tmp_path / "shop/Basket.java").as_uri())


async def test_an_undeclared_variable_is_renamed_in_an_unsaved_tab(editor):
    tab = editor.open("sum += 1;\nshow(sum);", name=None)
    assert await tab.client.text_document_prepare_rename_async(
        lsp.PrepareRenameParams(**at(tab, "sum"))
    ) == tab.range(0, 3)
    edit = await tab.client.text_document_rename_async(lsp.RenameParams(new_name="total", **at(tab, "sum")))
    tab.apply(lsp.CodeAction("", edit=edit))
    assert tab.text == "total += 1;\nshow(total);"


async def test_a_refusal_is_an_error_with_the_reason(editor):
    tab = editor.open("String s;", name=None)
    with pytest.raises(JsonRpcException, match="comes from a library"):
        await tab.client.text_document_rename_async(lsp.RenameParams(new_name="Text", **at(tab, "String")))


async def test_beside_another_server_only_unsaved_tabs_are_answered(editor, till):
    editor.configure(showErrors=False)
    tab = editor.open("int n = 1;\nn++;", name=None)
    assert await till.client.text_document_definition_async(lsp.DefinitionParams(**at(till, "total"))) is None
    assert await till.client.text_document_completion_async(lsp.CompletionParams(**at(till, "total"))) is None
    assert await till.client.text_document_document_symbol_async(lsp.DocumentSymbolParams(till.id)) is None
    assert not await till.client.workspace_symbol_async(lsp.WorkspaceSymbolParams("total"))
    assert len(await tab.client.text_document_definition_async(lsp.DefinitionParams(**at(tab, "n++")))) == 1


async def test_type_definition_and_implementation(till, tmp_path):
    (trolley := tmp_path / "shop/Trolley.java").write_text("package shop;\nclass Trolley extends Cart {}")
    event = lsp.FileEvent(trolley.as_uri(), lsp.FileChangeType.Created)
    till.client.workspace_did_change_watched_files(lsp.DidChangeWatchedFilesParams([event]))
    found = await till.client.text_document_type_definition_async(
        lsp.TypeDefinitionParams(**at(till, "cart."))
    )
    assert places(found) == [("Cart.java", 1, 13)]
    found = await till.client.text_document_implementation_async(lsp.ImplementationParams(**at(till, "Cart")))
    assert places(found) == [("Trolley.java", 1, 6)]


async def test_the_call_hierarchy_goes_on_through_closed_files(editor, tmp_path):
    (tmp_path / "Shop.java").write_text(
        "class Shop {\n  void sell() { Till.ring(); }\n  void open() { sell(); }\n}"
    )
    till = editor.open("class Till { static void ring() {} }", uri=(tmp_path / "Till.java").as_uri())
    client, names = till.client, []
    [item] = await client.text_document_prepare_call_hierarchy_async(
        lsp.CallHierarchyPrepareParams(**at(till, "ring"))
    )
    while calls := await client.call_hierarchy_incoming_calls_async(
        lsp.CallHierarchyIncomingCallsParams(item)
    ):
        item = calls[0].from_
        names.append((item.name, calls[0].from_ranges[0].start.line))
    assert names == [("sell()", 1), ("open()", 2)]
    [call] = await client.call_hierarchy_outgoing_calls_async(lsp.CallHierarchyOutgoingCallsParams(item))
    assert (call.to.name, call.to.selection_range.start.line) == ("sell()", 1)


async def test_a_missing_method_or_class_is_created_in_its_own_file(till, tmp_path):
    at_end = till.text.index("        return")
    till.edit(at_end - 1, at_end - 1, ";\n        cart.add(1); new Item();")
    actions = {one.title: one.edit.document_changes for one in await till.actions(till.text.index("add"))}
    [change] = actions["Create the method 'add' in 'Cart.java'"]
    assert (change.text_document.uri, change.text_document.version) == (
        (tmp_path / "shop/Cart.java").as_uri(),
        None,
    )
    assert "\r\n    public void add(int value) {\r\n" in change.edits[0].new_text
    made, change = actions["Create the class 'Item' in a new file"]
    assert made.uri == change.text_document.uri == (tmp_path / "shop/Item.java").as_uri()


async def test_organize_imports(editor):
    buffer = editor.open("import java.io.File;\nimport java.util.Set;\n\nclass A { Set<UUID> ids; }\n")
    [action] = await buffer.actions(only=["source.organizeImports"])
    buffer.apply(action)
    assert buffer.text == "import java.util.Set;\nimport java.util.UUID;\n\nclass A { Set<UUID> ids; }\n"
    assert await buffer.actions(only=["source.organizeImports"]) == []
