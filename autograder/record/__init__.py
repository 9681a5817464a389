"""Step 5: the stored results, with the instructor's marks and policy applied. Every output derives from them."""
