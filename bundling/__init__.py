"""`python run.py bundle`: the portable Windows zip. It can be built on any system."""
