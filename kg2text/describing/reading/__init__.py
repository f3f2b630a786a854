"""From statements to facts."""
