"""The language server, message by message."""
import json
import os
import pathlib
import subprocess
import tempfile
import unittest

from lsp_client import Client

OVERFLOW = "_Float16 mask = 1e6f;\n"
HIP = "clang++ -nogpuinc --offload-arch=gfx900 --offload-arch=gfx90a"


def span(line, start, end):
    return dict(start=dict(line=line, character=start), end=dict(line=line, character=end))


class ServerTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(suffix=" é")
        self.addCleanup(folder.cleanup)
        self.root = pathlib.Path(folder.name).resolve()
        self.file = self.root / "k.c"
        self.client = Client("clang-f16", "lsp")

    def tearDown(self):
        self.assertEqual(self.client.stop(), 0)

    def set_command(self, command):
        new = self.root / "new.json"
        new.write_text(json.dumps(
            [dict(directory=".", file=self.file.name, command=f"{command} {self.file.name}")]))
        new.rename(self.root / "compile_commands.json")

    def expect(self, *wanted, version=None):
        """The next diagnostics are these pairs of a line and a code."""
        published = self.client.published()
        found = published["diagnostics"]
        self.assertCountEqual(
            [(d["range"]["start"]["line"], d.get("code")) for d in found], wanted, found)
        if version:
            self.assertEqual(published["version"], version)
        return found

    def ask(self, method, **params):
        return self.client.request(
            "textDocument/" + method, textDocument=dict(uri=self.file.as_uri()), **params)["result"]

    def test_columns_count_utf16_units(self):
        self.client.open(self.file, "\r\n/* é😀 */ " + OVERFLOW)
        (found,) = self.expect((1, "f16-overflow"), version=1)
        self.assertEqual(found["range"], span(1, 26, 30))
        self.assertEqual(found["severity"], 2)
        self.assertEqual(found["relatedInformation"][0]["location"]["uri"], self.file.as_uri())

    def test_languages_without_a_database(self):
        for name, language in ("a.cpp", "cpp"), ("b.h", "c"), ("no folder/c.c", "c"):
            self.client.open(self.root / name, OVERFLOW, language)
            self.expect((0, "f16-overflow"))

    def test_shader_without_a_database(self):
        self.file = self.root / "k.hlsl"
        (self.root / "h.hlsli").write_text("static const float Mask = -1e9f;\n")
        start = '#include "h.hlsli"\nRWBuffer<uint> Out;\n'
        self.client.open(self.file, start + "half mask() { return (half)Mask; }", "hlsl")
        self.expect((2, "f16-overflow"))
        self.client.change(self.file, start + "half tenth() { return 0.1h; }\n"
                           "void pack() { Out[0] = f32tof16(1e-9f); }", 2)
        self.expect((3, "f16-underflow"), version=2)
        hover = self.ask("hover", position=dict(line=2, character=23))
        self.assertIn("0x2e66", hover["contents"]["value"])

    def test_stage_is_guessed(self):
        self.file = self.root / "k.hlsl"
        self.client.open(self.file, "float4 main(bool front : SV_IsFrontFace) : SV_Target {\n"
                         "  Texture2D t = ResourceDescriptorHeap[0]; return t[(uint2)0]; }", "hlsl")
        self.expect()
        self.client.change(self.file, "float4 main(\nbool front : SV_IsFrontFace)"
                           " : SV_Position { return 0; }", 2)
        self.expect((1, None), version=2)

    def test_minimum_precision(self):
        self.file = self.root / "k.hlsl"
        self.set_command("dxc -T lib_6_8")
        self.client.open(self.file, "min16float f(min16float x) { return x * 0.1 + 1e6; }", "hlsl")
        self.expect((0, "f16-overflow"))
        hover = self.ask("hover", position=dict(line=0, character=41))
        self.assertIn("min16float", hover["contents"]["value"])
        self.assertIn("0x2e66", hover["contents"]["value"])

    def test_shader_includes_as_visual_studio_saves_them(self):
        self.file = self.root / "k.hlsl"
        (self.root / "Common").mkdir()
        (self.root / "Common/h.hlsli").write_text("static const float Mask = -1e9f;\n", "utf-16")
        self.client.open(self.file, '#include "Common\\h.hlsli"\n'
                         "uint mask() { return f32tof16(Mask); }", "hlsl")
        self.expect((1, "f16-overflow"))

    def test_sides_come_together_with_their_fixes(self):
        self.file = self.root / "k.hip"
        self.set_command(HIP)
        self.client.open(self.file, f"""#ifdef __HIP_DEVICE_COMPILE__
__attribute__((device)) void f(_Float16 *x) {{ *x = *x * 0.1; }}
#else
_Float16 tiny = 1e-9f;
#endif
{OVERFLOW}""", "hip")
        self.expect((1, "f16-double-promotion"), (3, "f16-underflow"), (5, "f16-overflow"))
        (action,) = self.ask("codeAction", range=span(1, 0, 60), context=dict(diagnostics=[]))
        self.assertEqual(action["edit"]["changes"],
                         {self.file.as_uri(): [dict(range=span(1, 56, 59), newText="0.1f")]})
        self.assertEqual(self.client.notifications, [])

    def test_hover(self):
        self.client.open(self.file, "#include <stddef.h>\n/* 😀 */ _Float16 tenth = 0.1f;")
        hover = self.ask("hover", position=dict(line=1, character=27))
        self.assertEqual(hover["range"], span(1, 26, 30))
        self.assertIn("0.0999755859375", hover["contents"]["value"])
        self.assertIn("0x2e66", hover["contents"]["value"].lower())
        self.assertIsNone(self.ask("hover", position=dict(line=1, character=10)))

    def test_stale_work_is_dropped(self):
        self.file = self.root / "k.cpp"
        self.set_command("clang++ -fconstexpr-steps=2000000000")
        self.client.open(self.file, "constexpr int f() { for (;;); } static_assert(f());")
        self.client.change(self.file, OVERFLOW, 2)
        self.expect((0, "f16-overflow"), version=2)
        self.client.notify("textDocument/didClose", textDocument=dict(uri=self.file.as_uri()))
        self.expect()

    def test_preamble_keeps_macros_pragmas_and_literals(self):
        (self.root / "h.h").write_text("#define BIG 1e6f\nstatic const __bf16 One = 1.0bf16;\n")
        start = '#include "h.h"\n#pragma clang diagnostic ignored "-Wf16-underflow"\n#warning w\n'
        self.client.open(self.file, start + "_Float16 a = 1e-9f;")
        self.expect((2, "#warnings"))
        self.client.change(self.file, start + "_Float16 a = BIG; __bf16 b = One * 2.0bf16;", 2)
        self.expect((2, "#warnings"), (3, "f16-overflow"), version=2)

    def test_header_appears_and_changes(self):
        self.client.open(self.file, '#include "h.h"\n_Float16 a = VALUE;')
        self.expect((0, None))
        for value, code in ("1e6f", "f16-overflow"), ("1e-9f", "f16-underflow"):
            (self.root / "h.h").write_text("#define VALUE " + value)
            self.client.notify("textDocument/didSave", textDocument=dict(uri=self.file.as_uri()))
            self.expect((1, code))

    def test_findings_of_a_header_show_where_they_are_caused(self):
        self.file = self.root / "k.cpp"
        header = self.root / "h.h"
        header.write_text("template <class T> T mask() { return T(1e6f); }\nint broken = ;\n")
        self.client.open(self.file, '\n#include "h.h"\nint i;', "cpp")
        self.expect((1, None))
        header.write_text("template <class T> T mask() { return T(1e6f); }\n")
        self.client.change(self.file, '\n#include "h.h"\nauto m = mask<_Float16>();', 2)
        (found,) = self.expect((2, "f16-overflow"))
        self.assertEqual(found["relatedInformation"][0]["location"]["uri"], header.as_uri())

    def test_an_error_does_not_hide_warnings(self):
        self.client.open(self.file, OVERFLOW + "int half_typed = ;")
        self.expect((0, "f16-overflow"), (1, None))

    def test_database_is_reloaded(self):
        self.set_command("cc -DVALUE=1")
        self.client.open(self.file, "_Float16 a = VALUE;")
        self.expect()
        self.set_command("cc -DVALUE=1e6f")
        self.expect((0, "f16-overflow"))
        (self.root / "compile_commands.json").write_text("[{")
        self.assertIn("not valid JSON", self.client.wait_for("window/showMessage")["message"])
        self.expect((0, "f16-overflow"))

    def changed_on_disk(self, path, text):
        path.write_text(text)
        self.client.notify("workspace/didChangeWatchedFiles",
                           changes=[dict(uri=path.as_uri(), type=2)])

    def test_watched_headers(self):
        for start in "", "int past_the_preamble;":
            header = self.root / f"h{len(start)}.h"
            self.client.open(self.file, f'{start}\n#include "{header.name}"\n_Float16 a = VALUE;')
            self.expect((1, None))
            for value, code in ("1e6f", "f16-overflow"), ("1e-9f", "f16-underflow"):
                self.changed_on_disk(header, "#define VALUE " + value)
                self.expect((2, code), version=1)

    def test_another_file_changes(self):
        self.client.open(self.file, "#include <stddef.h>\n" + OVERFLOW)
        self.expect((1, "f16-overflow"))
        self.changed_on_disk(self.root / "other.h", "")
        # A question waits for any reading, whose diagnostics would come first.
        self.ask("hover", position=dict(line=0, character=0))
        self.assertEqual(self.client.notifications, [])

    def test_header_changes_during_the_parse(self):
        header, gate = self.root / "h.h", self.root / "gate.h"
        header.write_text("#define VALUE 1")
        os.mkfifo(gate)
        self.client.open(self.file, '#include "h.h"\n#include "gate.h"\n_Float16 a = VALUE;')
        # The parse is past h.h once it opens the pipe, and waits there until it is closed.
        with gate.open("w"):
            gate.unlink()
            gate.touch()
            self.changed_on_disk(header, "#define VALUE 1e6f")
            self.client.request("no/such")
        self.expect((2, "f16-overflow"))

    def set_settings(self, text):
        new = self.root / "new"
        new.write_text("Version: 1\n" + text)
        new.rename(self.root / ".clang-f16")

    def test_settings_are_reloaded(self):
        self.client.open(self.file, "_Float16 a = VALUE;")
        self.expect((0, None))
        self.set_settings("ExtraArgs: [-DVALUE=1e6f]\nWarnings: [-Werror=f16]")
        self.assertEqual(self.expect((0, "f16-overflow"))[0]["severity"], 1)
        self.set_settings("Nonsense: 1")
        self.assertIn("unknown key", self.client.wait_for("window/showMessage")["message"])
        self.expect((0, "f16-overflow"))
        (self.root / ".clang-f16").unlink()
        self.expect((0, None))

    def test_only_f16(self):
        self.set_settings("OnlyF16: true")
        self.client.open(self.file, '#include "h.h"\nint broken = ;\n' + OVERFLOW)
        self.expect((2, "f16-overflow"))
        self.changed_on_disk(self.root / "h.h", "#define _Float16 float")
        self.expect()

    def test_baseline(self):
        self.set_command("cc")
        self.set_settings("Baseline: known.json")
        self.file.write_text(OVERFLOW)
        write = ["clang-f16", "check", "--write-baseline"]
        subprocess.run(write, cwd=self.root, check=True, capture_output=True)
        text = "_Float16 tiny = 1e-9f;\n" + OVERFLOW
        self.client.open(self.file, text)
        self.expect((0, "f16-underflow"))
        self.file.write_text(text)
        subprocess.run(write, cwd=self.root, check=True, capture_output=True)
        self.expect()

    def test_flags_follow_the_settings(self):
        self.client.stop()
        self.client = Client("clang-f16", "lsp", "-Wf16-overflow", "--extra-arg=-DBIG=1e6f")
        self.set_settings("Warnings: [-Wno-f16]")
        self.client.open(self.file, "_Float16 a = BIG;\n_Float16 b = 1e-9f;")
        self.expect((0, "f16-overflow"))

    def test_a_crash_is_a_diagnostic(self):
        self.client.open(self.file, "int i;\n#pragma clang __debug crash\n")
        self.assertIn("crashed", self.expect((0, None))[0]["message"])
        self.client.change(self.file, OVERFLOW, 2)
        self.expect((0, "f16-overflow"))

    def test_malformed_messages(self):
        for body, code in [(b"{", -32700), (b"", -32700), (b"\xff", -32700), (b"[]", -32600),
                           (b"[" * 100000, -32700), (b'{"jsonrpc": "2.0"}', -32600),
                           (b" " * (33 << 20), -32600)]:
            self.client.write_body(body)
            self.assertEqual(self.client.read()["error"]["code"], code)
        self.client.write(b"noise\r\nContent-Length: -1\r\n\r\nContent-Length: x\r\n\r\n")
        self.client.write_body(b'{"jsonrpc": "2.0", "id": [], "result": 1}')
        self.client.notify("textDocument/didOpen", textDocument=7)
        self.client.change(self.root / "unopened.c", "", 1)
        self.assertEqual(self.client.request("no/such")["error"]["code"], -32601)
        self.assertIn("error", self.client.request("textDocument/hover", position=None))
        self.client.open(self.file, OVERFLOW)
        self.expect((0, "f16-overflow"))


class LifecycleTest(unittest.TestCase):
    def setUp(self):
        self.client = Client("clang-f16", "lsp", initialize=False)

    def assert_refuses(self, methods, code):
        for method in methods:
            self.assertEqual(self.client.request(method)["error"]["code"], code, method)

    def test_before_initialize(self):
        self.client.open(pathlib.Path("/k.c"), OVERFLOW)
        self.assert_refuses(["shutdown", "textDocument/hover", "no/such"], -32002)
        self.assertEqual(self.client.notifications, [])
        self.assertEqual(self.client.exit(), 1)

    def test_initialize_twice(self):
        self.client.initialize()
        self.assert_refuses(["initialize"], -32600)
        self.assertEqual(self.client.exit(), 1)

    def test_after_shutdown(self):
        self.client.initialize()
        self.assertIsNone(self.client.request("shutdown")["result"])
        self.client.open(pathlib.Path("/k.c"), OVERFLOW)
        self.assert_refuses(["shutdown", "initialize", "textDocument/hover", "no/such"], -32600)
        self.assertEqual(self.client.notifications, [])
        self.assertEqual(self.client.exit(), 0)

    def register(self, **answer):
        self.client.initialize(workspace=dict(didChangeWatchedFiles=dict(dynamicRegistration=True)))
        request = self.client.read()
        self.assertEqual(request["method"], "client/registerCapability")
        self.client.write_body(json.dumps(dict(jsonrpc="2.0", id=request["id"], **answer)).encode())
        self.assertEqual(self.client.stop(), 0)
        self.assertEqual(self.client.notifications, [])
        return request["params"]["registrations"]

    def test_registers_to_watch(self):
        (wanted,) = self.register(result=None)
        self.assertEqual(wanted["method"], "workspace/didChangeWatchedFiles")
        patterns = " ".join(w["globPattern"] for w in wanted["registerOptions"]["watchers"])
        for part in "{h,", ",cuh,", ",hlsli,", "**/compile_commands.json", "**/.clang-f16":
            self.assertIn(part, patterns)

    def test_the_editor_may_refuse(self):
        self.assertEqual(len(self.register(error=dict(code=-32601, message="no"))), 1)


unittest.main()
