"""What any game is played with: dice, hexes, records, the agenda, tables and battles."""
