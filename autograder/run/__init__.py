"""Step 3: call the answers, in a confined process that holds no solution."""
