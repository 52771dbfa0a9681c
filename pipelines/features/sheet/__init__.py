"""The rule sheet, which playtesters play from, and what changed since other rules."""
