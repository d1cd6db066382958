"""Prints the licences of all that is in the pages, and in the command for the given Rust targets."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LICENCE_NAME = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)
NOT_SHIPPED = {"benches", "tests", "examples", "node_modules"}
# The texts of these come with many other packages, so one that brings none is still covered.
COMMON_LICENCES = {"MIT", "Apache-2.0"}


@dataclass(frozen=True, order=True)
class Package:
    name: str
    licence: str
    authors: str
    folder: Path

    def texts(self) -> list[str]:
        files = [
            path
            for path in sorted(self.folder.rglob("*"))
            if path.is_file()
            and LICENCE_NAME.search(path.stem)
            and path.suffix not in {".a", ".rs", ".js"}
            and NOT_SHIPPED.isdisjoint(path.relative_to(self.folder).parts)
        ]
        if not files and COMMON_LICENCES.isdisjoint(re.split(r"[ /]", self.licence)):
            sys.exit(f"{self.name} has no text of its licence, {self.licence}")
        return [path.read_text("utf-8", errors="replace").strip() for path in files]


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=ROOT, encoding="utf-8")


def crates(builds: list[tuple[str, str]]) -> set[Package]:
    """Each build is a package of ours and a target."""
    linked: set[str] = set()
    for package, target in builds:
        options = ["--package", package, "--target", target, "--edges", "normal,no-proc-macro"]
        for line in cargo("tree", *options, "--prefix", "none").splitlines():
            linked.add(" ".join(line.split()[:2]))
    found = set()
    for crate in json.loads(cargo("metadata", "--format-version", "1"))["packages"]:
        name = f"{crate['name']} v{crate['version']}"
        if name in linked and crate["source"]:
            folder = Path(crate["manifest_path"]).parent
            found.add(Package(name, crate["license"], ", ".join(crate["authors"]), folder))
    return found


def bundled_modules() -> set[Package]:
    found = set()
    for name in json.loads((ROOT / "web/generated/bundled.json").read_text("utf-8")):
        folder = ROOT / "web/node_modules" / name
        about = json.loads((folder / "package.json").read_text("utf-8"))
        found.add(Package(f"{name} v{about['version']}", about["license"], "", folder))
    return found


def main(targets: list[str]) -> None:
    builds = [("peteqs-pages", "wasm32-unknown-unknown"), *(("peteqs", own) for own in targets)]
    print("O peteqs e as suas páginas contêm estas bibliotecas. As licenças vêm em seguida.\n")
    users: defaultdict[str, list[str]] = defaultdict(list)
    for package in sorted(crates(builds) | bundled_modules()):
        print(". ".join(filter(None, [f"{package.name}: {package.licence}", package.authors])))
        for text in package.texts():
            users[text].append(package.name)
    for text, names in users.items():
        print(f"\n{'=' * 80}\n{', '.join(names)}\n\n{text}")


if __name__ == "__main__":
    main(sys.argv[1:])
