"""Blood in the Badlands, a file for each phase."""
