"""Mutants of lowerings, and a second opinion on each that shares no code with ulpgate."""
