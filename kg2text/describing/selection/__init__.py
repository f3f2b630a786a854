"""Which topics and facts are said. Only this package drops a fact, and its ledger counts each one."""
