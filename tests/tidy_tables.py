"""`python -m tests.tidy_tables` checks the files in tables/, and writes them as the program does."""

from campaign_kit.rules.core.system import SYSTEMS
from campaign_kit.storage.table_files import shipped_folder, shipped_tables, write_table

if __name__ == "__main__":
    for system in SYSTEMS:
        for name, table in shipped_tables(system).items():
            own = shipped_folder() / system / f"{name}.csv"
            (own if own.is_file() else shipped_folder() / own.name).write_bytes(write_table(table))
