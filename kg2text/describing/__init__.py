"""All that only `describe` needs. `docs/architecture.md` walks a triple through its packages."""
