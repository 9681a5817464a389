"""From a folder or a download to each student's own cells."""
