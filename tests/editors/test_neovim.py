"""The plugin in a real Neovim. Each test is a Lua script, after the helpers in neovim.lua."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

BROKEN = 'class Cart {\n    String label = "🛒 é"\n}'
MENDED = BROKEN.replace('é"', 'é";')


@pytest.fixture
def nvim(need, editors, program, tmp_path):
    """Runs Lua in a folder that is no project, and gives what it returns."""
    executable = need(shutil.which("nvim"), "Neovim 0.11 on PATH (see docs/editors.md)")
    version = subprocess.run(
        [executable, "--clean", "--headless", "+if !has('nvim-0.11') | cq | endif", "+q"]
    )
    need(version.returncode == 0, "Neovim 0.11 or newer")
    (tmp_path / "Cart.java").write_text(BROKEN, encoding="utf-8")

    def run(lua, path=f"{program.parent}{os.pathsep}{os.environ['PATH']}"):
        (tmp_path / "scenario.lua").write_text(lua, encoding="utf-8")
        plugin = f"lua vim.opt.runtimepath:append([[{editors / 'neovim'}]])"
        driver = Path(__file__).with_name("neovim.lua")
        done = subprocess.run(
            [executable, "--headless", "--clean", "-n", "--cmd", plugin, "-l", driver],
            cwd=tmp_path,
            env={**os.environ, "PATH": path, "XDG_STATE_HOME": str(tmp_path / "state")},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


def test_an_error_is_shown_and_its_quick_fix_applied(nvim):
    found, text = nvim("""
        vim.cmd.edit('Cart.java')
        local found = errors(1)[1]
        keys(']d')
        choose('Insert')
        errors(0)
        return { { found.source, found.code, found.lnum }, text() }
    """)
    assert found == ["lenient-java", "missing-semicolon", 1]
    assert text == MENDED


def test_fix_all_on_write_waits_for_a_starting_server_and_keeps_crlf(nvim, tmp_path):
    (tmp_path / "Cart.java").write_text(BROKEN + "\n", encoding="utf-8", newline="\r\n")
    nvim("""
        vim.api.nvim_create_autocmd('BufWritePre', { pattern = '*.java', command = 'LenientJavaFixAll' })
        vim.cmd.edit('Cart.java')
        wait('a client', function() return vim.lsp.get_clients({ bufnr = 0, _uninitialized = true })[1] end)
        vim.cmd.write()
    """)
    assert (tmp_path / "Cart.java").read_bytes().decode() == (MENDED + "\n").replace("\n", "\r\n")


def test_a_scratch_buffer_takes_a_paste_and_has_hovers_and_errors(nvim):
    pasted, hover, kind = nvim("""
        vim.fn.setreg('"', 'List<String> names = new ArrayList<>()\\nnames.add(userName);')
        vim.cmd('LenientJavaScratch | LenientJavaPaste')
        local pasted, shown = text(), hover('userName')
        keys('Goint count = Math.max(1, 2;<Esc>')
        errors(1)
        return { pasted, shown, vim.bo.buftype }
    """)
    assert pasted == (
        "import java.util.ArrayList;\nimport java.util.List;\n\n"
        "List<String> names = new ArrayList<>();\nnames.add(userName);"
    )
    assert "String" in hover
    assert kind == "nofile"


def test_a_paste_into_a_file_moves_its_imports_up_and_is_one_undo(nvim, tmp_path):
    before = "package shop;\n\nclass Shop {\n    void open() {\n    }\n}"
    (tmp_path / "Shop.java").write_text(before)
    pasted, line, undone = nvim("""
        vim.cmd.edit('Shop.java')
        attached()
        vim.fn.setreg('a', 'import java.time.Instant;\\r\\nList<Instant> times = List.of()\\r\\n')
        vim.bo.shiftwidth = 4
        keys('4G')
        vim.cmd('LenientJavaPaste a')
        local pasted, line = text(), vim.fn.getline('.')
        keys('u')
        return { pasted, line, text() }
    """)
    assert pasted == (
        "package shop;\n\nimport java.time.Instant;\nimport java.util.List;\n\n"
        "class Shop {\n    void open() {\n        List<Instant> times = List.of();\n    }\n}"
    )
    assert line.strip() == "List<Instant> times = List.of();"
    assert undone == before


def test_a_paste_on_an_empty_line_takes_the_files_indentation(nvim, tmp_path):
    before = "class Shop {\n  void open() {\n\n    go();\n  }\n}"
    (tmp_path / "Shop.java").write_text(before)
    pasted = nvim("""
        vim.cmd.edit('Shop.java')
        attached()
        vim.fn.setreg('"', 'for (int n : sizes) {\\nString name = ...;')
        keys('3G')
        vim.cmd('LenientJavaPaste')
        return text()
    """)
    loop = "    for (int n : sizes) {\n      String name = TODO;\n    }\n"
    assert pasted == before.replace("    go", loop + "    go")


def test_jshell_is_served_and_markdown_only_when_asked(nvim, tmp_path):
    (tmp_path / "notes.md").write_text("# Notes\n\n```java\nint total = Math.max(1, 2;\n```\n")
    (tmp_path / "try.jsh").write_text("int total = 1;\nMath.max(total, 2;\n")
    assert nvim("""
        vim.cmd.edit('notes.md')
        local notes = vim.fn.bufnr()
        vim.cmd.edit('try.jsh')
        local in_script = errors(1)[1].lnum
        local unasked = #vim.lsp.get_clients({ bufnr = notes })
        local settings = { lenientJava = { markdown = true } }
        vim.lsp.config('lenient_java', { settings = settings })
        attached():stop(true)
        wait('the stop', function() return #vim.lsp.get_clients() == 0 end)
        vim.cmd('edit notes.md | edit')
        return { in_script, unasked, errors(1)[1].lnum }
    """) == [1, 0, 3]


def test_beside_another_java_server_the_fix_stays_without_the_squiggle(nvim):
    advice, encoding, text = nvim("""
        vim.cmd.edit('Cart.java')
        start_stand_in('jdtls')
        errors(1)
        local client = attached()
        local advice = health()
        vim.cmd.close()
        client.settings = { lenientJava = { showErrors = false } }
        client:notify('workspace/didChangeConfiguration', { settings = client.settings })
        errors(0)
        keys('2G')
        choose('Insert')
        return { advice, client.offset_encoding, text() }
    """)
    assert "OK lenient-java 0." in advice
    assert "running, for 1 buffer" in advice
    assert "shown twice" in advice
    assert "ERROR" not in advice
    assert (encoding, text) == ("utf-16", MENDED)


def test_without_the_program_a_paste_is_plain_and_checkhealth_says_what_to_do(nvim):
    lua = """
        local said = {}
        vim.notify = function(message) table.insert(said, message) end
        vim.fn.setreg('"', 'int total = 0')
        vim.cmd('LenientJavaScratch | LenientJavaPaste')
        return { text(), said, health() }
    """
    text, said, advice = nvim(lua, path="/nowhere")
    assert text == "int total = 0"
    assert [":checkhealth lenient-java" in message for message in said] == [True, True]
    assert "ERROR There is no program" in advice
    assert "pipx install" in advice


def test_each_command_has_help(nvim):
    assert nvim("""
        local found = {}
        for _, name in ipairs(vim.fn.getcompletion('LenientJava', 'command')) do
          vim.cmd.help(':' .. name)
          table.insert(found, vim.trim(vim.fn.getline('.')))
        end
        return found
    """) == [f"*:LenientJava{name}*" for name in ("FixAll", "Paste", "Scratch", "Unchecked")]


def test_definition_and_rename_reach_another_file_from_broken_code(nvim, tmp_path):
    (tmp_path / "Till.java").write_text("class Till {\n    int n = new Bag().size\n}\n")
    (tmp_path / "Bag.java").write_text("class Bag {\n    int size;\n}\n")
    reached = nvim("""
        vim.cmd.edit('Till.java')
        errors(1)
        vim.fn.search('size')
        vim.lsp.buf.rename('count')
        wait('the new name', function() return text():find('count') end)
        vim.lsp.buf.definition()
        wait('the other file', function() return vim.fn.expand('%:t') == 'Bag.java' end)
        return vim.api.nvim_get_current_line()
    """)
    assert reached == "    int count;"


def test_completion_in_a_file_that_does_not_parse(nvim, tmp_path):
    (tmp_path / "Word.java").write_text(
        "class Word {\n    int size(String word) {\n        return word.leng\n"
    )
    offered = nvim("""
        vim.cmd.edit('Word.java')
        attached()
        function await_menu()
            wait('the menu', function() return vim.fn.pumvisible() == 1 end)
            offered = vim.fn.complete_info({ 'items' }).items[1].abbr
        end
        vim.o.completeopt = 'menuone'
        keys('GA<C-x><C-o><Cmd>lua await_menu()<CR><C-y><Esc>')
        return { offered, vim.api.nvim_get_current_line() }
    """)
    assert offered[0] == "length()"
    assert "return word.length" in offered[1]


def test_a_definition_in_the_jdk_is_read_only_and_leads_on(nvim, tmp_path):
    (tmp_path / "Pile.java").write_text("class Pile {\n    java.util.Stack<Pile> below;\n}\n")
    assert nvim("""
        vim.cmd.edit('Pile.java')
        attached()
        local function follow(pattern, file)
            vim.fn.search(pattern, 'we')
            vim.lsp.buf.definition()
            wait(file, function() return vim.fn.expand('%:t') == file end)
            attached()
            return { vim.fn.expand('<cword>'), vim.bo.readonly }
        end
        return { follow('Stack', 'Stack.java'), follow('extends Vector', 'Vector.java') }
    """) == [["Stack", True], ["Vector", True]]


def test_implementation_callers_imports_and_a_new_class(nvim, tmp_path):
    (tmp_path / "Shape.java").write_text("interface Shape {\n    double area();\n}\n")
    (tmp_path / "Dot.java").write_text(
        "class Dot implements Shape {\n    public double area() { return 0; }\n}\n"
    )
    plot = (
        "class Plot {\n    double size(Shape shape) { return shape.area(); }\n    Object pen = new Pen();\n}"
    )
    (tmp_path / "Plot.java").write_text(f"import java.io.File;\n\n{plot}")
    organized, created, reached, caller = nvim("""
        vim.cmd.edit('Plot.java')
        errors(1)
        choose('Organize imports')
        local organized = text()
        vim.fn.search('Pen')
        local function is_new_file(action) return action.title:find('new file') end
        vim.lsp.buf.code_action({ apply = true, filter = is_new_file })
        local created = wait('the class', function() return vim.fn.getbufline('Pen.java', 1)[1] end)
        errors(0)
        vim.fn.search('area', 'w')
        keys('gri')
        wait('the override', function() return vim.fn.expand('%:t') == 'Dot.java' end)
        local reached = vim.api.nvim_get_current_line()
        attached()
        vim.lsp.buf.incoming_calls()
        local caller = wait('a caller', function() return vim.fn.getqflist()[1] end)
        return { organized, created, reached, caller.text }
    """)
    assert (organized, created) == (plot, "public class Pen {")
    assert "double area() {" in reached and caller == "size(Shape)"
