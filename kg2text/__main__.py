"""`python -m kg2text`, which launchers such as torchrun need."""

from kg2text.cli import main

main()
