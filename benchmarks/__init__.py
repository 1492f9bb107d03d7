"""Speed and memory, as ratios taken side by side in one run: `python run.py bench`."""
