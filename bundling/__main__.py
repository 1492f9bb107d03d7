import argparse
import sys
from pathlib import Path

from .archive import build
from .gathering import ROOT, NotFetched


def main() -> None:
    parser = argparse.ArgumentParser("python run.py bundle", description="Build the portable Windows zip.")
    parser.add_argument("zip", nargs="?", type=Path, default=ROOT / "dist" / "campaign-kit-windows.zip")
    target = parser.parse_args().zip
    if target.suffix.lower() != ".zip" or target.is_dir():
        parser.error(f"{target} is not the name of a zip file")
    print("Fetching Python for Windows and the libraries. This needs the internet.", flush=True)
    try:
        print(f"Saved {target}: {build(target)}")
    except (NotFetched, OSError) as error:
        sys.exit(f"No zip was made. {error}")


if __name__ == "__main__":
    main()
