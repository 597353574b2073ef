"""The candidates of a game that has too many codes to list, found from constraints."""
