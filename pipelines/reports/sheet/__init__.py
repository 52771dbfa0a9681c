"""The rule sheet, which playtesters play from: what it says, and a writer for each format."""
