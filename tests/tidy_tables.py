"""`python -m tests.tidy_tables` checks the files in tables/, and writes them as the program does."""

from campaign_kit.storage.table_files import shipped_folder, shipped_tables, write_table

if __name__ == "__main__":
    for name, table in shipped_tables().items():
        (shipped_folder() / f"{name}.csv").write_bytes(write_table(table))
