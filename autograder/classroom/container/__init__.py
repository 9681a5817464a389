"""`svmlab grade --container`: confined grading for macOS and Windows, inside Docker or Podman."""
