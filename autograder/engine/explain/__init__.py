"""Says why an answer failed: findings, and a small example."""
