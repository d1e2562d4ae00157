"""The measuring half of .ci/ratchet, which builds the DLLs and sets up Wine first."""

import argparse
import json
import math
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SHARED = Path(os.environ.get("DECANT_SHARED", ROOT.parent / "shared")).resolve()
FLOORS = ROOT / ".ci/floors.tsv"
DLLS = {name: ROOT / f"build/{name}-windows/d3dcompiler_47.dll" for name in ("i386", "x86_64")}
HEADER = "# Written by .ci/ratchet --raise. Accepted and passed counts may not fall; the others may not rise.\n"

Figures = dict[str, float]


def run_tool(name: str, *arguments: str | Path) -> str:
    command = [sys.executable, "-B", str(SHARED / "tools" / name), *map(str, arguments)]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, errors="replace", check=False).stdout


def read_count(name: str, output: str) -> int:
    found = re.search(r"^(\d+) passed, \d+ failed$", output, re.MULTILINE)
    if not found:
        raise SystemExit(f"{name} gave no count")
    return int(found[1])


def count_passed(name: str, *arguments: str | Path) -> int:
    return read_count(name, run_tool(name, *arguments))


def measure_corpus(out: Path) -> Figures:
    corpus = SHARED / "corpus"
    run_tool("compare_compilers.py", corpus / "jobs.tsv", f"fxc={corpus / 'reference.tsv'}",
             *(f"{name}={dll}" for name, dll in DLLS.items()), "--repeats=1", "--limit=20", f"--out={out}")
    summary = json.loads((out / "summary.json").read_text())
    figures: Figures = {}
    for family, row in summary["i386"].items():
        figures[f"corpus/{family}/accepted"] = row["accepted"]
        if "size" in row:
            figures[f"corpus/{family}/size"] = math.ceil(row["size"] * 1000) / 1000
    figures["corpus/faults"] = sum(table["all"]["faults"] for table in summary.values())

    first, second = ({blob.name: blob.read_bytes() for blob in (out / name).glob("*.bin")} for name in DLLS)
    differing = sorted(name for name in first.keys() | second.keys() if first.get(name) != second.get(name))
    if differing:
        print("The two DLLs differ on:", *differing[:20])
    figures["corpus/differing-between-dlls"] = len(differing)
    return figures


def find_valid_routes(job: list[str]) -> tuple[bool, bool]:
    """Whether spirv-val accepts what is made from the source, and what is made from its bytecode."""
    def output_of(command: list[str], given: bytes = b"") -> bytes | None:
        done = subprocess.run(command, cwd=SHARED / "corpus", input=given, capture_output=True, check=False)
        return None if done.returncode else done.stdout

    def is_valid(module: bytes | None) -> bool:
        return module is not None and output_of(["spirv-val", "--target-env", "vulkan1.1", "-"], module) is not None

    _, source, entry, profile, flags, defines, folders = job
    decant = str(ROOT / "build/bin/decant")
    command = [decant, source, "-e", entry, "-p", profile, "--flags", flags,
               *(f"-D{define}" for define in defines.split(";") if define),
               *(f"-I{folder}" for folder in folders.split(";") if folder)]
    return (is_valid(output_of([*command, "-b", "spirv"])),
            is_valid(output_of([decant, "-x", "dxbc", "-b", "spirv", "-"], output_of(command) or b"")))


def measure_spirv() -> Figures:
    jobs = (line.split("\t") for line in (SHARED / "corpus/jobs.tsv").read_text().splitlines())
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(find_valid_routes, (job for job in jobs if re.fullmatch(r".s_[45]_[01]", job[3]))))
    figures: Figures = {}
    for route, column in zip(("hlsl", "dxbc"), zip(*results)):
        figures[f"spirv/{route}/accepted"] = sum(column)
        figures[f"shader-tests/vulkan-{route}/passed"] = count_shader_tests("--vulkan", route)
    return figures


def count_shader_tests(*compiler: str) -> int:
    command = [str(ROOT / "tools/shader-tests"), "--sm4", *compiler, str(SHARED / "shader-tests")]
    return read_count("shader-tests", subprocess.run(command, stdout=subprocess.PIPE, text=True, errors="replace",
                                                     check=False).stdout)


def measure() -> Figures:
    with tempfile.TemporaryDirectory() as out:
        figures = measure_corpus(Path(out))
    for name, dll in DLLS.items():
        figures[f"cases/{name}/passed"] = count_passed("check_cases.py", dll, SHARED / "cases")
        figures[f"api/{name}/passed"] = count_passed("check_api.py", dll)
    figures["shader-tests/i386/passed"] = count_shader_tests("--dll", str(DLLS["i386"]))
    return figures | measure_spirv()


def is_count_of_successes(name: str) -> bool:
    return name.endswith(("/accepted", "/passed"))


def meets(name: str, value: float, floor: float) -> bool:
    return value >= floor if is_count_of_successes(name) else value <= floor


def raised(floors: Figures, figures: Figures) -> Figures:
    """A size is a mean over the accepted jobs, so it starts afresh when there are more of them."""
    def is_taken(name: str) -> bool:
        accepted = name.removesuffix("size") + "accepted"
        return (name not in floors or meets(name, figures[name], floors[name])
                or figures.get(accepted, 0) > floors.get(accepted, 0))

    def can_fail(name: str) -> bool:
        return figures[name] > 0 or not is_count_of_successes(name)

    return floors | {name: value for name, value in figures.items() if is_taken(name) and can_fail(name)}


def main() -> int:
    parser = argparse.ArgumentParser(prog=".ci/ratchet")
    parser.add_argument("--raise", dest="write", action="store_true")
    options = parser.parse_args()
    if not SHARED.is_dir():
        raise SystemExit(f"there is no {SHARED}")

    rows = (line.split("\t") for line in FLOORS.read_text().splitlines() if not line.startswith("#"))
    floors = {name: float(value) for name, value in rows}
    figures = measure()
    if options.write:
        floors = raised(floors, figures)
        FLOORS.write_text(HEADER + "".join(f"{name}\t{value:g}\n" for name, value in sorted(floors.items())))

    failed = 0
    for name, floor in sorted(floors.items()):
        value = figures.get(name, math.nan)
        holds = meets(name, value, floor)
        failed += not holds
        print(f"{name:<34}{value:>8g}   floor {floor:<8g}{'' if holds else 'FAILED'}".rstrip())
    print(f"{len(floors) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
