"""Step 1: from a folder or zip to whose notebook is for which lesson."""
