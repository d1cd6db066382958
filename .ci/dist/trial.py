"""Unpacks an archive and uses it as a student and a teacher would. A zip is tried under Wine."""

import json
import os
import pty
import re
import select
import shutil
import subprocess
import sys
import tempfile
import tty
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ARCHIVE = Path(sys.argv[1]).resolve()
IS_WINDOWS = ARCHIVE.suffix == ".zip"
PATIENCE_SECONDS = 300
# PHP's default post_max_size.
POST_BYTES = 8 << 20


def marked(source: str, marker: str) -> str:
    """The rest of each line that starts with `marker`, as in tests/suite/support.rs."""
    lines = [line for line in source.split("\n") if line.startswith(marker)]
    return "".join(line.removeprefix(marker).removeprefix(" ") + "\n" for line in lines)


class Download(unittest.TestCase):
    def setUp(self) -> None:
        place = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="Área de Trabalho ")))
        shutil.unpack_archive(ARCHIVE, place)
        [self.folder] = place.iterdir()
        self.peteqs = ["wine", "peteqs.exe"] if IS_WINDOWS else ["./peteqs"]

    def call(self, command: list[str], typed: bytes = b"", status: int = 0) -> tuple[str, str]:
        # Wine's services would keep a pipe open long after the command ends.
        with tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
            ending = subprocess.run(
                command,
                cwd=self.folder,
                input=typed,
                stdout=stdout,
                stderr=stderr,
                timeout=PATIENCE_SECONDS,
                check=False,
            )
            stdout.seek(0)
            stderr.seek(0)
            output, errors = stdout.read().decode(), stderr.read().decode()
        self.assertEqual(ending.returncode, status, output + errors)
        return output, errors

    def use(self, arguments: str, typed: str = "", status: int = 0) -> tuple[str, str]:
        return self.call([*self.peteqs, *arguments.split()], typed.encode(), status)

    def write(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text, "utf-8")


class OnEverySystem(Download):
    def test_it_has_the_pages_and_the_licences(self) -> None:
        for name in ["peteqs.html", "professor.html", "LEIAME.txt", "LICENCA.txt"]:
            self.assertGreater((self.folder / name).stat().st_size, 1_000, name)
        licences = (self.folder / "licencas/bibliotecas.txt").read_text("utf-8")
        for name in ["chumsky", "clap", "@codemirror/view", "PDFium", "Apache License"]:
            self.assertTrue(name in licences, name)

    def test_the_language(self) -> None:
        paths = sorted((ROOT / "tests/language").glob("*.peteqs"))
        self.assertTrue(paths)
        for path in paths:
            source = path.read_bytes().decode()
            shutil.copy(path, self.folder / "teste.peteqs")
            with self.subTest(path.name):
                options, typed = marked(source, "// opções:"), marked(source, "// digite:")
                ran = self.use(f"teste.peteqs {options}", typed)
                self.assertEqual(ran, (marked(source, "//>"), ""))

    def test_the_dice_game(self) -> None:
        sample = (ROOT / "tests/data/dados-execucao.txt").read_text("utf-8")
        typed = "1\n11\n1\n1\n1\n1\n0\n"
        played, _ = self.use("programs/dados.peteqs --eco --sorteios 1,3,4,3,3,2", typed)
        self.assertEqual(played.splitlines(), [line for line in sample.splitlines() if line])
        self.assertIn("Valor das faces", self.use("exemplos dados", "1\n1\n0\n")[0])

    def test_the_deepest_recursion_is_an_error_and_no_crash(self) -> None:
        self.write("p", "procedimento f\ninício\nf\nfim\ninício\nf\nfim")
        self.write("caso", "1")
        self.assertIn("P711", self.use("p", status=1)[1])
        self.assertIn("P711", self.use("corrigir p --com caso", status=1)[0])

    def test_a_class_gets_its_labels(self) -> None:
        hand_ins = ROOT / "tests/handins"
        shutil.copytree(hand_ins / "ad", self.folder / "ad")
        shutil.make_archive(str(self.folder / "turma"), "zip", hand_ins / "class")
        self.use("gerar ad")
        self.use("corrigir turma.zip --com ad --json --saida n.json --html n.html", status=1)
        rows = (hand_ins / "labels.csv").read_text("utf-8").splitlines()[1:]
        labels = {name: own for name, *own in (row.split(";") for row in rows)}
        graded = json.loads((self.folder / "n.json").read_text("utf-8"))["entregas"]
        self.assertEqual([entry["aluno"] for entry in graded], list(labels))
        verdicts = {"right": "aprovado", "wrong": "reprovado", "missing": "reprovado"}
        differences = [
            question["veredito"]
            for entry in graded
            for label, question in zip(labels[entry["aluno"]], entry["questoes"], strict=True)
            if question["veredito"] != verdicts.get(label, "conferir")
        ]
        # The one that docs/architecture.md counts.
        self.assertEqual(differences, ["conferir"])

    def test_the_vpl_kit_fits_in_a_post_and_grades(self) -> None:
        _, warnings = self.use("vpl programs/exercicios/dados --saida kit")
        self.assertNotIn("Aviso", warnings)
        kit = self.folder / "kit"
        self.assertLess(sum(path.stat().st_size for path in kit.iterdir()) * 4 / 3, POST_BYTES)
        if sys.platform == "linux":
            shutil.copy(self.folder / "programs/dados.peteqs", kit)
            self.write("kit/vpl_environment.sh", "export VPL_SUBFILE0='dados.peteqs'\n")
            output, _ = self.call(["sh", "-c", "cd kit && bash vpl_evaluate.sh && ./vpl_execution"])
            self.assertRegex(output, r"Grade :=>>10\n$")


@unittest.skipUnless(IS_WINDOWS, "only for the zip")
class OnWindows(Download):
    def in_cmd(self, line: str, status: int = 0) -> tuple[str, str]:
        (self.folder / "linha.bat").write_bytes(f"@{line}\r\n".encode("cp850"))
        return self.call(["wine", "cmd", "/c", "linha.bat"], status=status)

    def in_own_window(self, arguments: list[str], turns: list[tuple[str, str]]) -> None:
        """With a terminal and no Windows shell in it, as after a double click."""
        screen, terminal = pty.openpty()
        tty.setraw(terminal)
        self.addCleanup(os.close, screen)
        command = [*self.peteqs, *arguments]
        window = subprocess.Popen(
            command, cwd=self.folder, stdin=terminal, stdout=terminal, stderr=terminal
        )
        self.addCleanup(window.kill)
        self.addCleanup(os.close, terminal)
        for awaited, reply in turns:
            shown = b""
            # Wine draws some spaces by moving the cursor.
            while awaited.replace(" ", "").encode() not in re.sub(rb"\x1b\[.*?[a-zA-Z]|\s", b"", shown):
                self.assertTrue(select.select([screen], [], [], 60)[0], (awaited, shown))
                shown += os.read(screen, 4096)
            self.assertIsNone(window.poll())
            os.write(screen, f"{reply}\r".encode())
        self.assertEqual(window.wait(PATIENCE_SECONDS), 0)

    def test_a_double_click_opens_the_menu(self) -> None:
        menu = "Digite um número e aperte Enter:"
        self.in_own_window([], [(menu, "2"), ("apostar?", "0"), ("ao menu.", ""), (menu, "0")])

    def test_a_dropped_program_runs_and_waits(self) -> None:
        self.write("meu q1.txt", "imprima 'Nome? '\nleia nome\nimprimaln tamanho(nome), nome")
        turns = [("Nome?", "João"), ("4João Digite D para executar de novo", "")]
        self.in_own_window(["meu q1.txt"], turns)

    def test_cmd_expands_no_wildcard_and_pipes_cp850(self) -> None:
        self.assertEqual(self.in_cmd(r"peteqs verificar programs\*.peteqs")[1].count("nenhum"), 3)
        self.write("p", "leia nome\nimprima nome")
        self.assertEqual(self.call([*self.peteqs, "p"], "João\r\n".encode("cp850"))[0], "João")

    def test_the_replay_command_works_in_cmd(self) -> None:
        typed = ["Oi, d'agua!", "R$5 & mais", "", 'diz "oi"', "c:\\", "-2.5"]
        self.write("meu q1.txt", "leia a, b, c, d, f, g\nimprimaln 'errado'")
        self.write("caso.in", "".join(f"{line}\n" for line in typed))
        self.write("caso.out", "certo\n")
        report, _ = self.in_cmd('peteqs corrigir "meu q1.txt" --com caso.out', status=1)
        replay = report.split("Para repetir esta execução, no Prompt")[1].splitlines()[1].strip()
        self.assertEqual(self.in_cmd(replay)[0].splitlines(), [*typed, "errado"])

    def test_a_file_that_another_program_holds_is_named_so(self) -> None:
        self.write("notas.csv", "")
        line = r"corrigir programs\dados.peteqs --com programs\exercicios\dados --csv notas.csv"
        self.assertIn("aberto em outro programa, como", self.in_cmd(f"peteqs {line} <notas.csv", 2)[1])


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
