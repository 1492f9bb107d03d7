"""The games. Nothing here touches a screen, a file, a clock or a global random."""
